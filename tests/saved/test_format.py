"""Released files must open whole. If one of these fails, undo the change or add a migration: docs/saved-files.md."""

import dataclasses
import inspect
import json
import zipfile
from importlib import import_module
from pathlib import Path

import pytest

from tests.saved.facts import PROJECTS, catalogue_facts, project_facts
from workbench.engine.selection.assessing import Assessment
from workbench.engine.storage.projects import load_project

SAVED = Path(__file__).parent
KEPT_RECORDS = {
    entry["record"]: set(entry["fields"])
    for path in SAVED.glob("*/*.wb*")
    for entry in json.loads(zipfile.Path(path, "content.json").read_bytes())["objects"]
    if "record" in entry
}


@pytest.mark.parametrize("name", sorted(KEPT_RECORDS))
def test_a_saved_record_keeps_its_module_name_and_fields(name):
    module, _, short_name = f"workbench.engine.{name}".rpartition(".")
    kind = getattr(import_module(module), short_name)
    assert (kind.__module__, kind.__name__) == (module, short_name)
    fields = inspect.signature(kind).parameters
    assert {field for field, own in fields.items() if own.default is own.empty} <= KEPT_RECORDS[name] <= set(fields)


def test_released_learners_and_steps_keep_their_options_choices_and_defaults():
    """A file names only the settings that differ from the defaults, so a new default would change its meaning."""
    now = catalogue_facts()
    for entry, options in json.loads((SAVED / "format-1" / "catalogue.json").read_text("utf-8")).items():
        for option, (default, *choices) in options.items():
            assert now[entry][option][0] == default and set(now[entry][option]) >= set(choices), (entry, option)


@pytest.mark.parametrize("path", sorted(PROJECTS.glob("*.wbproject")), ids=lambda path: path.stem)
def test_a_kept_project_opens_with_the_same_answers(path):
    assert project_facts(load_project(path)) == json.loads(path.with_suffix(".json").read_text("utf-8"))


def test_a_kept_ranking_has_the_fields_of_an_assessment():
    kept = load_project(PROJECTS / "format-1-every-record.wbproject").kept["selection"]
    assert set(kept["assessment"]) == {field.name for field in dataclasses.fields(Assessment)}
