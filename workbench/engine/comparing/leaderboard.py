"""Learners in order of a score, and which of them really differ."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.comparing.entrants import BASELINE, Entrant, sensible_learners
from workbench.engine.comparing.measures import Measure, measure_named
from workbench.engine.comparing.running import run_all
from workbench.engine.comparing.significance import corrected_t_test, holm, margin_of_error
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.methods import CrossValidation, Method
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, Scores
from workbench.engine.evaluation.waiting import wait_advice
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS

_LEVEL = 1 - CONFIDENCE_LEVEL
_LOPSIDED = 0.9
_READABLE_UNITS = ("leaf", "leaves", "rule", "rules")


@dataclass(frozen=True, eq=False)
class Standing:
    entrant: Entrant
    score: float = math.nan
    interval: tuple[float, float] = (math.nan, math.nan)
    # From 1; equal scores share the mean of their places.
    rank: float = math.nan
    # Adjusted for the number of pairs. NaN where the way to test has too few folds to tell.
    p_against_best: float = math.nan
    beats_baseline: bool = False
    wins: int = 0
    losses: int = 0

    @property
    def is_worse_than_best(self) -> bool:
        return self.p_against_best < _LEVEL


@dataclass(frozen=True, eq=False)
class Leaderboard:
    measure: Measure
    # The best first, and those without a score last.
    standings: tuple[Standing, ...]

    @property
    def scored(self) -> list[Standing]:
        return [standing for standing in self.standings if not math.isnan(standing.score)]

    def conclusion(self) -> str:
        verdict, result = self._verdict(), first_result(standing.entrant for standing in self.standings)
        if verdict and self.measure.name == "accuracy" and is_lopsided(result):
            return f"{verdict} Nearly all rows are of one class, so accuracy says little: rank by ROC area."
        return verdict

    def _verdict(self) -> str:
        learners = [standing for standing in self.scored if standing.entrant.learner != BASELINE]
        if not learners or len(self.scored) < 2:
            return ""
        best = learners[0]
        opening = f"{best.entrant.name} did best, with {self.measure.text(best.score)}."
        if math.isnan(best.p_against_best):
            return f"{opening} Whether the differences are real takes cross-validation to tell."
        if not any(standing.beats_baseline for standing in learners) and len(learners) < len(self.scored):
            return "No learner is measurably better than the baseline, which always gives the same answer."
        rivals = [standing for standing in learners[1:] if not standing.is_worse_than_best]
        if not rivals:
            return f"{opening} It is measurably better than {'all the others' if learners[1:] else 'the baseline'}."
        return f"{opening} {_simplest(rivals, best)}"


def first_result(entrants: Iterable[Entrant]) -> Result | None:
    return next((entrant.result for entrant in entrants if entrant.result), None)


def is_lopsided(result: Result | None) -> bool:
    """Whether always giving the commonest class is nearly always right."""
    return result is not None and isinstance(result.scores, Scores) and result.scores.baseline_accuracy >= _LOPSIDED


def _simplest(rivals: Sequence[Standing], best: Standing) -> str:
    results = {rival.entrant.name: rival.entrant.result for rival in rivals if rival.entrant.result}
    sizes = {name: size for name, r in results.items() if (size := r.model.size()) and size[1] in _READABLE_UNITS}
    name = min(sizes, key=lambda name: sizes[name]) if sizes else min(results, key=lambda n: results[n].fit_seconds)
    merit = f" {name} has {sizes[name][0]:,} {sizes[name][1]}." if sizes else ""
    more = len(rivals) - 1
    others = f", nor {'is one other' if more == 1 else f'are {more} others'}" if more else ""
    return f"{name} is not measurably worse than {best.entrant.name}{others}.{merit}"


def rank(entrants: Sequence[Entrant], measure_name: str = "") -> Leaderboard:
    """Every pair is tested and Holm's adjustment covers them all, because the best is known only afterwards."""
    first = first_result(entrants)
    measure = measure_named(measure_name if first else "", bool(first.classes) if first else True)
    found = [(e, *e.scores[measure.name]) for e in entrants if e.scores and not math.isnan(e.scores[measure.name][0])]
    found.sort(key=lambda item: (-measure.direction * item[1], item[0].learner != BASELINE))
    scores = measure.direction * np.array([score for _, score, _ in found])
    ratio = len(first.folds[0].test_rows) / len(first.folds[0].training_rows) if first else math.nan

    pairs = list(combinations(range(len(found)), 2))
    p_values = np.full((len(found), len(found)), np.nan)
    raw = np.array([corrected_t_test(found[a][2] - found[b][2], ratio)[1] for a, b in pairs])
    for (a, b), p in zip(pairs, holm(raw), strict=True):
        p_values[a, b] = p_values[b, a] = p
    beats = (p_values < _LEVEL) & (scores[:, None] > scores)
    baseline = [entrant.learner == BASELINE for entrant, _, _ in found]

    standings = []
    for place, (entrant, score, folds) in enumerate(found):
        margin = margin_of_error(folds, ratio)
        low, high = np.clip([score - margin, score + margin], measure.low, measure.high).tolist()
        is_level = np.isclose(scores, scores[place], rtol=1e-12, atol=0)
        standings.append(
            Standing(
                entrant,
                score,
                (low, high),
                rank=float(np.flatnonzero(is_level).mean() + 1),
                p_against_best=float(p_values[0, place]) if place else 1.0 if not math.isnan(margin) else math.nan,
                beats_baseline=bool(beats[place, baseline].any()),
                wins=int(beats[place].sum()),
                losses=int(beats[:, place].sum()),
            )
        )
    ranked = {id(standing.entrant) for standing in standings}
    return Leaderboard(measure, (*standings, *(Standing(e) for e in entrants if id(e) not in ranked)))


def line_up(experiment: Experiment, learners: Iterable[Spec]) -> list[Experiment]:
    """The same job for each learner, and first for the baseline."""
    return [replace(experiment, learner=learner) for learner in dict.fromkeys((BASELINE, *learners))]


def long_waits(experiment: Experiment, learners: Iterable[Spec], table: Dataset, threads: int) -> str:
    """A sentence on each learner that will keep the user waiting."""
    jobs = line_up(experiment, learners)
    waits = (wait_advice(job.learner, job.estimated_seconds(table, threads), table)[0] for job in jobs)
    return " ".join(filter(None, waits))


def compare(
    data: Dataset,
    learners: Iterable[str] = (),
    *,
    test: Method | None = None,
    filters: Iterable[str] = (),
    seed: int = 1,
    by: str = "",
    scheduler: str = "",
    context: Context | None = None,
) -> Leaderboard:
    """Run learners on the same folds: a sensible set unless named, by 10-fold cross-validation unless told."""
    context = context or Context()
    experiment = Experiment(data, BASELINE, test or CrossValidation(), seed, tuple(map(FILTERS.parse, filters)))
    # What is wrong with the table or the folds is said once, not for every learner.
    divided = experiment.divide(context).data
    LEARNERS[BASELINE.name].check(divided)
    measure_named(by, divided.target.is_nominal)
    experiments = line_up(experiment, list(map(LEARNERS.parse, learners)) or sensible_learners(divided))
    return rank([entrant for _, entrant in sorted(run_all(experiments, context, scheduler))], by)
