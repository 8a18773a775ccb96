"""Keeping and removing rows."""

import re
from collections.abc import Iterable
from functools import partial

import numpy as np

from workbench.engine.catalogue import Holds, Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import attributes_parameter, find_all, named
from workbench.engine.filters.duplicates import repeated_rows
from workbench.engine.filters.filter import Filter, Group, Timing
from workbench.engine.filters.formula import rows_where
from workbench.engine.filters.sampling import drawn, rows_by_class
from workbench.engine.wording import counted

_ROW_RANGE = re.compile(r"\s*([0-9]{1,18})\s*(?:[-–]\s*([0-9]{1,18})\s*)?")
_IN_USE = "any input or the class"


def row_list_text(row_numbers: Iterable[int]) -> str:
    """Row numbers as `pick-rows` takes them: `1-5;9`."""
    numbers = np.unique(np.fromiter(row_numbers, np.int64))
    firsts, lasts = numbers[np.diff(numbers, prepend=-1) != 1], numbers[np.diff(numbers, append=-1) != 1]
    return ";".join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(firsts.tolist(), lasts.tolist(), strict=True))


def _row_ranges(text: str) -> np.ndarray:
    """The first numbers and the last numbers of the ranges."""
    ranges = []
    for part in filter(str.strip, re.split("[;,]", text)):
        found = _ROW_RANGE.fullmatch(part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise InputError(f"“{part.strip()}” is not a row number or a range. Write rows as 1-5;9.")
        ranges.append((int(found[1]), int(found[2] or found[1])))
    return np.array(ranges, np.int64).reshape(-1, 2).T


def _kept(data: Dataset, rows: np.ndarray) -> Dataset:
    return data if rows.all() else data.take(np.flatnonzero(rows))


def _pick(data: Dataset, settings: Settings, context: Context) -> Dataset:
    firsts, lasts = np.sort(_row_ranges(settings["rows"]))
    is_listed = np.searchsorted(firsts, data.row_numbers, "right") > np.searchsorted(lasts, data.row_numbers)
    return _kept(data, is_listed == (settings["action"] == "keep"))


def _describe_pick(settings: Settings) -> str:
    rows = settings["rows"]
    shown = rows if len(rows) <= 40 else rows[:40].rpartition(";")[0] + ";…"
    noun = "row" if rows.strip().isdigit() else "rows"
    return f"{'Keep only' if settings['action'] == 'keep' else 'Remove'} {noun} {shown.replace(';', ', ')}"


def _drop_duplicates(data: Dataset, settings: Settings, context: Context) -> Dataset:
    return _kept(data, ~repeated_rows(data, find_all(data, settings), context))


def _drop_missing(data: Dataset, settings: Settings, context: Context) -> Dataset:
    in_use = [i for i, a in enumerate(data.attributes) if a.role is Role.INPUT or i == data.class_index]
    has_gap = np.zeros(len(data), bool)
    for index in find_all(data, settings) or in_use:
        context.check()
        has_gap |= data.missing(index)
    return _kept(data, ~has_gap)


def _sample(data: Dataset, settings: Settings, context: Context) -> Dataset:
    count = settings["rows"] or max(1, round(len(data) * settings["percent"] / 100))
    if count >= len(data):
        return data
    groups = rows_by_class(data) if settings["stratified"] else [np.arange(len(data))]
    sizes, remainders = np.divmod(np.array([len(rows) for rows in groups]) * count, len(data))
    sizes[np.argsort(-remainders, kind="stable")[: count - sizes.sum()]] += 1
    rng = np.random.default_rng(settings["seed"])
    chosen = [drawn(rows, size, rng) for rows, size in zip(groups, sizes, strict=True) if size]
    return data.take(np.sort(np.concatenate(chosen)))


def _describe_sample(settings: Settings) -> str:
    size = counted(settings["rows"], "row") if settings["rows"] else f"{settings['percent']:g}% of the rows"
    return f"Keep a random sample of {size}"


_CONDITION = Parameter(
    "condition", "Condition", "", "Such as: age >= 18 and country in ('UK', 'IE')", holds=Holds.FORMULA
)
_edit = partial(Filter, timing=Timing.EDIT, group=Group.ROWS)
FILTERS = (
    _edit(
        name="keep-rows",
        title="Keep rows by a condition",
        summary="Keeps the rows that are known to meet a condition.",
        parameters=(_CONDITION,),
        describe=lambda settings: f"Keep rows where {settings['condition']}",
        change_rows=lambda data, settings, context: _kept(data, rows_where(data, settings["condition"])),
    ),
    _edit(
        name="remove-rows",
        title="Remove rows by a condition",
        summary="Removes the rows that are known to meet a condition.",
        parameters=(_CONDITION,),
        describe=lambda settings: f"Remove rows where {settings['condition']}",
        change_rows=lambda data, settings, context: _kept(data, ~rows_where(data, settings["condition"])),
    ),
    _edit(
        name="pick-rows",
        title="Keep or remove rows by number",
        summary="Keeps or removes rows by their numbers in the file.",
        parameters=(
            Parameter("rows", "Rows", "", "Numbers and ranges, such as 1-5;9."),
            Parameter("action", "Action", "keep", "What happens to these rows.", choices=("keep", "remove")),
        ),
        describe=_describe_pick,
        change_rows=_pick,
    ),
    _edit(
        name="drop-duplicates",
        title="Drop duplicate rows",
        summary="Keeps the first of each set of identical rows.",
        parameters=(attributes_parameter("The attributes in which rows must agree.", blank_means="all attributes"),),
        describe=lambda s: f"Drop rows that repeat {named(s)}" if s["attributes"] else "Drop duplicate rows",
        change_rows=_drop_duplicates,
    ),
    _edit(
        name="drop-missing",
        title="Drop rows with missing values",
        summary="Removes each row that has a gap.",
        parameters=(
            attributes_parameter("The attributes that a row must have.", blank_means="all inputs and the class"),
        ),
        describe=lambda s: f"Drop rows with a missing value in {named(s, _IN_USE)}",
        change_rows=_drop_missing,
    ),
    _edit(
        name="sample",
        title="Sample",
        summary="Keeps some of the rows, chosen at random.",
        parameters=(
            Parameter(
                "percent",
                "Share (%)",
                10.0,
                "How much of the table to keep.",
                low=0.001,
                high=100,
                only_if=("rows", (0,)),
            ),
            Parameter(
                "rows",
                "Rows",
                0,
                "A number of rows to keep instead.",
                low=0,
                high=2**31 - 1,
                step=100,
                lowest_means="by share",
            ),
            Parameter("stratified", "Keep the class shares", True, "Draws from each class in proportion to its size."),
            Parameter("seed", "Seed", 1, "Another seed gives another sample.", low=0, high=2**31 - 1),
        ),
        describe=_describe_sample,
        change_rows=_sample,
    ),
)
