"""Reading a file, a sample or pasted cells into the first state of some work."""

from dataclasses import replace
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.data.reading.files import load, load_text
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.samples import Sample
from workbench.gui.history import Work
from workbench.gui.preparing import prepare


def read(origin: Path | str, options: ReadOptions | None, context: Context) -> Work:
    if isinstance(origin, str):
        return Work(load_text(origin, options, context=context), origin, action="Paste cells")
    return Work(load(origin, options, context=context), origin, action=f"Open {origin.name}")


def read_sample(sample: Sample, context: Context) -> Work:
    return replace(read(sample.path, None, context), steps=tuple(map(FILTERS.parse, sample.steps)))


def read_again(old: Work, options: ReadOptions, context: Context) -> Work:
    """The steps stay if they all still run, and if the rows that they name by number are still the same ones."""
    new = replace(read(old.origin, options, context), action="Change the import settings")
    before, after = old.source.source.found, new.source.source.found
    if len(new.source) != len(old.source) or (before.table, before.query) != (after.table, after.query):
        return new
    try:
        return prepare(replace(new, steps=old.steps), None, context).work
    except InputError:
        return new
