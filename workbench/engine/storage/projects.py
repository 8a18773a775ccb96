"""Project files: a table, its steps and the runs, complete without the file that the table came from.

The window needs this module before its first paint, so the archive is imported where it is used.
"""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.errors import InputError

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset
    from workbench.engine.evaluation.result import Result


@dataclass(frozen=True, eq=False)
class Project:
    # As it was read, with how it was read.
    source: "Dataset"
    # Where the table came from: one of these is empty.
    file: str = ""
    pasted: str = ""
    steps: tuple[Spec, ...] = ()
    results: tuple["Result", ...] = ()
    run_names: tuple[str, ...] = ()
    # The place of the result that is showing.
    current_run: int | None = None
    # A HiddenRows, if some rows are kept out of sight.
    hidden_rows: Callable[["Dataset"], Any] | None = None
    # The records of the other tabs, each under a name of its own.
    kept: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.results) != len(self.run_names) or self.current_run not in (None, *range(len(self.results))):
            raise ValueError("the runs do not match their names")

    def validate(self) -> None:
        from workbench.engine.storage.soundness import check_table

        tables = (table for run in self.results for table in (run.experiment.data, run.data, run.test_data))
        for table in {self.source, *tables}:
            check_table(table)

    def keeps_the_same(self, other: "Project") -> bool:
        """Whether both hold the very same results and records."""
        same_records = self.kept.keys() == other.kept.keys() and all(v is other.kept[k] for k, v in self.kept.items())
        return same_records and self.results == other.results


def save_project(project: Project, path: str | os.PathLike[str], context: Context | None = None) -> None:
    from workbench.engine.storage.archive import write_archive

    write_archive(path, "project", project, context or Context())


def load_project(path: str | os.PathLike[str], context: Context | None = None) -> Project:
    from workbench.engine.storage.archive import read_archive

    context = context or Context()
    project = read_archive(path, "project", context)
    if not isinstance(project, Project):
        raise InputError(f"{Path(path).name} is damaged: it holds no project.")
    for result in project.results:
        context.check()
        result.scored()
    return project
