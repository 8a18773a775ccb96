"""Giving every class the same weight among the training rows."""

from dataclasses import replace

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.columns import check_room
from workbench.engine.filters.filter import Filter, Group, Timing
from workbench.engine.filters.sampling import drawn, rows_by_class
from workbench.engine.filters.smote import with_made_rows

_METHODS = {
    "oversample": "repeating rows of the smaller ones",
    "undersample": "dropping rows of the larger ones",
    "smote": "making up rows for the smaller ones (SMOTE)",
    "weights": "weighting the rows",
}


def _balance(data: Dataset, settings: Settings, context: Context) -> Dataset:
    if not data.target.is_nominal:
        raise InputError(f"Only a nominal class can be balanced, and “{data.target.name}” is numeric. Remove the step.")
    method, counts, rng = settings["method"], data.class_counts(), np.random.default_rng(context.seed)
    present = counts[counts > 0]
    if len(present) < 2:
        return data
    if method == "weights":
        factors = present.mean() / np.where(counts > 0, counts, present.mean())
        return replace(data, weights=data.weights * np.append(factors, 1)[data.labels])
    unlabelled, *classes = rows_by_class(data)
    classes = [rows for rows, count in zip(classes, counts, strict=True) if count > 0]
    goal = present.min() if method == "undersample" else present.max()
    sizes = [max(1, round(len(rows) * goal / count)) for rows, count in zip(classes, present, strict=True)]
    if method == "undersample":
        kept = [drawn(rows, size, rng) for rows, size in zip(classes, sizes, strict=True)]
        return data.take(np.sort(np.concatenate([unlabelled, *kept])))
    check_room(sum(sizes), len(data.attributes), "Balance by weights or by undersampling instead.")
    extra = [drawn(rows, size - len(rows), rng) for rows, size in zip(classes, sizes, strict=True)]
    if method == "smote":
        return with_made_rows(data, classes, extra, settings["neighbours"], rng, context)
    return data.take(np.concatenate([np.arange(len(data)), *extra]))


FILTERS = (
    Filter(
        name="balance",
        title="Balance the classes",
        summary="Makes every class count the same in training, so that a rare one is not overlooked.",
        parameters=(
            Parameter(
                "method",
                "Method",
                "oversample",
                "Repeat rare rows, drop common ones, make up rows between rare neighbours, or weight the rows.",
                choices=tuple(_METHODS),
            ),
            Parameter(
                "neighbours",
                "Neighbours",
                5,
                "A made-up row lies between a row and one of this many nearest in its class.",
                low=1,
                high=100,
                only_if=("method", ("smote",)),
            ),
        ),
        timing=Timing.TRAINING_ONLY,
        group=Group.TRAINING_ONLY,
        describe=lambda settings: f"Balance the classes by {_METHODS[settings['method']]}",
        change_rows=_balance,
    ),
)
