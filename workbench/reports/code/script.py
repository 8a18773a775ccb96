"""A run as a Python script that gives its numbers again."""

import itertools
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.methods import SuppliedTest
from workbench.engine.evaluation.result import Result, main_score
from workbench.engine.filters.steps import divide_steps, fit_steps
from workbench.engine.saving import replacing
from workbench.engine.wording import listed
from workbench.reports.code.comments import comment

_CLASS_SCORES = """print("Accuracy", scores.accuracy)
print("Kappa", scores.kappa)
print("Classes", result.classes)
print(scores.confusion)
"""
_NUMBER_SCORES = """print("RMSE", scores.rmse)
print("MAE", scores.mae)
print("Correlation", scores.correlation)
"""


class _Found(NamedTuple):
    """A file that gives a table, when it is read with these options and without the rows at these positions."""

    path: Path
    options: ReadOptions
    left_out: list[int]
    is_copy: bool


def check_script_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() != ".py":
        raise InputError(f"A script is saved as .py, not as “{Path(path).name}”.")


def copies_text(copies: list[Path]) -> str:
    names = listed([f"“{copy.name}”" for copy in copies])
    return f"No file holds the rows as this run had them, so they were saved as {names}. Keep that beside the script."


def save_script(result: Result, path: str | os.PathLike[str], context: Context) -> list[Path]:
    """A table that no file gives any longer is copied beside the script. Returns such copies."""
    check_script_path(path)
    job, path = result.experiment, Path(path)
    class_name = None if job.data.class_index is None else job.data.target.name

    def read(file: Path, options: ReadOptions) -> Dataset:
        return engine.load(file, options, class_name=class_name, context=context)

    def read_test(file: Path, options: ReadOptions) -> Dataset:
        return engine.load_test(file, job.data, filters=job.steps, options=options, context=context).table

    def is_same_after_edits(table: Dataset) -> bool:
        # Whether a type was declared matters only to the steps that choose the class.
        edited = (fit_steps(own, divide_steps(job.steps)[0], context)[0] for own in (table, job.data))
        return _is_same(table, job.data) and _is_same(*edited)

    with TemporaryDirectory() as scratch:
        tables = {"data": _find(job.data, read, is_same_after_edits, Path(scratch, "data"), context)}
        if isinstance(test := job.test, SuppliedTest):
            table = test.table
            tables["test"] = _find(table, read_test, lambda own: _is_same(own, table), Path(scratch, "test"), context)
        for role, found in tables.items():
            if found.is_copy:
                tables[role] = found._replace(path=_copy_beside(found.path, path))
    with replacing(path) as draft:
        draft.write_bytes(_script(result, class_name, tables).encode())
    return [found.path for found in tables.values() if found.is_copy]


def _find(
    table: Dataset,
    read: Callable[[Path, ReadOptions], Dataset],
    is_right: Callable[[Dataset], bool],
    scratch: Path,
    context: Context,
) -> _Found:
    """The table's own file or else a copy, but only after reading it has given the table back."""
    roles = tuple((a.name, a.role.value) for a in table.attributes if a.role is not Role.INPUT)
    own = [(Path(table.source.path), table.source.asked)] if table.source.path else []
    copies = [(scratch.with_suffix(ending), ReadOptions(roles=roles)) for ending in (".csv", ".arff")]
    for file, options in own + copies:
        is_copy = file.parent == scratch.parent
        if is_copy:
            # Steps name rows by their numbers, so a row that is gone keeps its place.
            places = np.searchsorted(table.row_numbers, np.arange(1, table.row_numbers[-1] + 1))
            engine.save(table.take(places), file, context)
        with suppress(InputError):
            whole = read(file, options)
            left_out = np.flatnonzero(~np.isin(whole.row_numbers, table.row_numbers))
            if (table.has_rows_set_aside or is_copy or not len(left_out)) and is_right(whole.without(left_out)):
                return _Found(file, options, left_out.tolist(), is_copy)
    raise InputError(
        f"No file gives {table.name} as this run had it, so a script could not repeat the run. Save the table, open "
        "that file, and train again."
    )


def _is_same(one: Dataset, other: Dataset) -> bool:
    def outline(table: Dataset) -> object:
        return table.class_index, [(a.name, a.kind, a.values, a.role) for a in table.attributes]

    return (
        outline(one) == outline(other)
        and np.array_equal(one.row_numbers, other.row_numbers)
        and np.array_equal(one.weights, other.weights)
        and all(
            a.equals(b) if attribute.kind is Kind.TEXT else np.array_equal(a, b, equal_nan=True)
            for attribute, a, b in zip(one.attributes, one.columns, other.columns, strict=True)
        )
    )


def _copy_beside(file: Path, script: Path) -> Path:
    """It never takes the place of a different file."""
    content = file.read_bytes()
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = (script.with_name(f"{script.stem}-{file.stem}{ending}{file.suffix}") for ending in endings)
    target = next(name for name in names if not name.exists() or (name.is_file() and name.read_bytes() == content))
    with replacing(target) as draft:
        draft.write_bytes(content)
    return target


def _script(result: Result, class_name: str | None, tables: dict[str, _Found]) -> str:
    job, data = result.experiment, tables["data"]
    found_then = f"{'accuracy' if result.classes else 'RMSE'} {main_score(result.scores):.6g}"
    lines = [
        '"""Repeats a run that was made in Workbench."""\n',
        comment("#", f"{job}: {found_then}.") + "\n",
        *(["from pathlib import Path\n"] if any(found.is_copy for found in tables.values()) else []),
        "from workbench import engine\n",
        *_copy_note(job.data, data),
        f"data = engine.load({_file(data)}{_options(data)}, class_name={class_name!r})",
    ]
    if data.left_out:
        lines += ["# These rows were kept out of the run.", f"data = data.without({data.left_out})"]
    lines.append("steps = [" + "".join(f"\n    {str(step)!r}," for step in job.steps) + ("\n]" if job.steps else "]"))
    lines += _test_lines(job, tables.get("test"))
    decision = f", decision={_code(job.decision)}" if job.decision else ""
    tuning = f", tuning={_code(job.tuning)}" if job.tuning else ""
    call = f"engine.classify(data, {str(job.learner)!r}, filters=steps, test=test, seed={job.seed}{decision}{tuning})"
    lines += [f"result = {call}\n", "scores = result.scores", _CLASS_SCORES if result.classes else _NUMBER_SCORES]
    return "\n".join(lines)


def _test_lines(job: Experiment, found: _Found | None) -> list[str]:
    if not (found and isinstance(job.test, SuppliedTest)):
        return [f"test = {_code(job.test)}"]
    test = f"engine.load_test({_file(found)}, data, filters=steps{_options(found)})"
    grouped = f"engine.SuppliedTest({test}.table, group={job.test.group!r})"
    return [*_copy_note(job.test.table, found), f"test = {grouped if job.test.group else test}"]


def _copy_note(table: Dataset, found: _Found) -> list[str]:
    why = "has changed or gone since the run" if table.source.path else "did not come from a file"
    return [comment("#", f"“{table.name}” {why}, so this reads a copy. Keep it beside the script.")] * found.is_copy


def _file(found: _Found) -> str:
    return f"Path(__file__).with_name({found.path.name!r})" if found.is_copy else repr(str(found.path))


def _options(found: _Found) -> str:
    return "" if found.options == ReadOptions() else f", options={_code(found.options)}"


def _code(value: Any) -> str:
    """The expression for a value, or for one of the API's dataclasses with its numbers and its changed fields."""
    if is_dataclass(value):
        given = (f for f in fields(value) if type(f.default) is int or getattr(value, f.name) != f.default)
        return f"engine.{type(value).__name__}({', '.join(f'{f.name}={_code(getattr(value, f.name))}' for f in given)})"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_code, value))}{',' * (len(value) == 1)})"
    return repr(value.value if isinstance(value, Enum) else value.item() if isinstance(value, np.generic) else value)
