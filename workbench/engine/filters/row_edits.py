"""Keeping and removing rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from workbench.engine.catalogue import Holds, Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Role
from workbench.engine.data.blocks import blocks, by_kind, stacked
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import attributes_parameter, find_all, named
from workbench.engine.filters.duplicates import repeated_rows
from workbench.engine.filters.filter import Filter, Group, Timing
from workbench.engine.filters.formula import rows_where
from workbench.engine.filters.sampling import drawn, rows_by_class
from workbench.engine.wording import counted

_ROW_RANGE = r"^(?P<first>[0-9]{1,18})(?:\s*[-–]\s*(?P<last>[0-9]{1,18}))?$"
_IN_USE = "any input or the class"


def row_list_text(row_numbers: Sequence[int] | np.ndarray) -> str:
    """Row numbers as `pick-rows` takes them: `1-5;9`. A lasso can make a list of megabytes, so Arrow writes it."""
    import pyarrow.compute as pc

    from workbench.engine.data.reading import arrays

    numbers = np.sort(np.asarray(row_numbers, np.int64))
    is_first, is_last = np.diff(numbers, prepend=-2) > 1, np.diff(numbers, append=2**62) > 1
    shown = np.flatnonzero(is_first | is_last)
    marks = arrays.taken(arrays.strings(["-", ";"]), is_last[shown].astype(int))
    parts = pc.binary_join_element_wise(arrays.from_numpy(numbers[shown]).cast(arrays.STRING), marks, arrays.scalar(""))
    offsets, content = arrays.text_bytes(parts)
    return content[: offsets[-1]].tobytes().decode("ascii").removesuffix(";")


def _row_ranges(text: str) -> np.ndarray:
    """The first numbers and the last numbers of the ranges."""
    import pyarrow as pa
    import pyarrow.compute as pc

    from workbench.engine.data.reading import arrays

    parts = pc.utf8_trim_whitespace(pc.split_pattern(arrays.strings([text.replace(",", ";")]), ";").flatten())
    parts = arrays.kept(parts, arrays.lengths(parts) > 0)
    found = pc.extract_regex(parts, _ROW_RANGE)
    firsts, lasts = (
        arrays.to_numpy(pc.utf8_lpad(end, 1, "0").cast(pa.int64()), np.int64, -1) for end in found.flatten()
    )
    lasts = np.where(arrays.lengths(found.field("last")) > 0, lasts, firsts)
    if len(wrong := np.flatnonzero((firsts < 0) | (lasts < firsts))):
        raise InputError(f"“{parts[wrong[0]].as_py():.40}” is not a row number or a range. Write rows as 1-5;9.")
    return np.array([firsts, lasts])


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
    chosen, has_gap = find_all(data, settings) or in_use, np.zeros(len(data), bool)
    ordered, nominal = by_kind(data, chosen)
    for block in blocks(len(ordered), len(data)):
        context.check()
        has_gap |= np.isnan(stacked(data, ordered[block])).any(axis=0)
    for block in blocks(len(nominal), len(data)):
        has_gap |= (stacked(data, nominal[block]) == MISSING_CODE).any(axis=0)
    for index in set(chosen).difference(ordered, nominal):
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
        aliases=("RemoveDuplicates",),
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
