"""The merit of each input, and the inputs to keep, judged on one table."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.engine.catalogue import Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.sampling import rows_by_class
from workbench.engine.filters.select import MEASURES, SELECT, USUAL_FOLDS, WITH_A_LEARNER
from workbench.engine.learners import LEARNERS
from workbench.engine.selection import wrappers
from workbench.engine.selection.bins import Bins
from workbench.engine.selection.cfs import cfs
from workbench.engine.selection.kernels.tables import CHI_SQUARED, GAIN, GAIN_RATIO
from workbench.engine.selection.relief import relief

_FROM_BINS = {"info-gain": GAIN, "gain-ratio": GAIN_RATIO, "chi-squared": CHI_SQUARED}


class Choice(NamedTuple):
    # For each of the `input_attributes`. A search gives 1 to those that it chose, and 0 to the rest.
    merits: np.ndarray
    # Their places: the best first, or in the order that a search found them.
    chosen: list[int]


def merits(data: Dataset, measure: str, context: Context) -> np.ndarray:
    """A merit for each of the `input_attributes` by one of the `MEASURES`, with the usual settings. High is good."""
    return choose(data, SELECT.defaults | {"by": SELECT.parameter("by").read(measure)}, context).merits


def choose(data: Dataset, settings: Settings, context: Context) -> Choice:
    """`settings` are those of the `select` filter."""
    check(data, settings)
    data, count = scorable(data), len(data.input_attributes)
    # One fold of a sound table may hold a single class.
    has_signal = len(data) > 0 and (data.labels != data.labels[0]).any()
    if not MEASURES[settings["by"]].is_search:
        found = _rank(data, settings, context) if has_signal else np.zeros(count)
        return Choice(found, best_first(found)[: settings["top"]])
    # No learner can do without inputs, so a search that finds nothing keeps one.
    chosen = (_search(data, settings, context) if has_signal else []) or [0]
    return Choice(np.isin(np.arange(count), chosen).astype(float), chosen)


def check(data: Dataset, settings: Settings) -> None:
    measure, target = MEASURES[settings["by"]], data.target
    if not (target.is_nominal or measure.takes_numeric_class):
        raise InputError(
            f"{measure.title} needs a class of categories, but “{target.name}” is {target.kind}. "
            "Use ReliefF, permutation importance, CFS or forward selection."
        )
    if not data.input_attributes:
        raise InputError(f"There is no usable attribute beside the class “{target.name}” to choose from.")
    if settings["by"] in WITH_A_LEARNER:
        learner = LEARNERS[LEARNERS.parse(settings["learner"]).name]
        if not (learner.classifies if target.is_nominal else learner.regresses):
            raise InputError(
                f"{learner.short_title} cannot predict the {target.kind} class “{target.name}”. "
                f"Select the attributes with another learner, such as {learner.counterpart or 'cart'}."
            )


def best_first(found: np.ndarray) -> list[int]:
    return np.argsort(-found, kind="stable").tolist()


def scorable(data: Dataset, most: int = 0, seed: int = 1) -> Dataset:
    """The rows that have a class and some weight, or a sample of them."""
    rows = np.flatnonzero(data.labelled & (data.weights > 0))
    if 0 < most < len(rows):
        rows = np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))
    return data if len(rows) == len(data) else data.take(rows)


def held_out_merits(training: Dataset, test: Dataset, settings: Settings, context: Context) -> np.ndarray:
    """Permutation importance in one fold. It is NaN if no test row has a class."""
    test = scorable(test, settings["rows"], context.seed)
    if not len(test):
        return np.full(len(training.input_attributes), np.nan)
    return wrappers.importances(wrappers.fit(LEARNERS.parse(settings["learner"]), training, context), test, context)


def _rank(data: Dataset, settings: Settings, context: Context) -> np.ndarray:
    if settings["by"] in _FROM_BINS:
        return Bins.of(data, context).relate(data.labels, _FROM_BINS[settings["by"]], context)
    if settings["by"] == "relieff":
        return relief(_sample(data, settings["rows"], context.seed), settings["neighbours"], context)
    found = [
        held_out_merits(data.take(fold.training_rows), data.take(fold.test_rows), settings, context)
        for fold in wrappers.inner_folds(data, USUAL_FOLDS, context.seed)
    ]
    return np.mean(found, axis=0) if found else np.zeros(len(data.input_attributes))


def _search(data: Dataset, settings: Settings, context: Context) -> list[int]:
    if settings["by"] == "cfs":
        return cfs(data, settings["locally_predictive"], context)
    sample, learner = _sample(data, settings["rows"], context.seed), LEARNERS.parse(settings["learner"])
    ranked = best_first(merits(sample, "info-gain" if data.target.is_nominal else "relieff", context))
    return wrappers.forward(sample, learner, ranked[: settings["candidates"] or None], context) or ranked[:1]


def _sample(data: Dataset, most: int, seed: int) -> Dataset:
    """About so many rows. Rare classes get more than their share of them, at less weight."""
    if not (0 < most < len(data) and data.target.is_nominal):
        return scorable(data, most and max(most, 2), seed)
    rng, groups = np.random.default_rng(seed), [rows for rows in rows_by_class(data) if len(rows)]
    least = max(1, most // (10 * len(groups)))
    parts = [rng.permutation(rows)[: max(least, most * len(rows) // len(data))] for rows in groups]
    sample = data.take(np.sort(np.concatenate(parts)))
    shares = data.class_counts()[sample.labels] / sample.class_counts()[sample.labels]
    return replace(sample, weights=sample.weights * shares * len(sample) / len(data))
