"""The section that sets several runs side by side."""

from collections.abc import Iterator, Mapping

import numpy as np

from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, Scores
from workbench.engine.wording import number_text, percent_text, score_text, shortened
from workbench.reports.document.blocks import Block, Heading, Paragraph, Table
from workbench.reports.verdicts import flattery, tested_rows_text

_FLATTERED = "*"


def overview_section(runs: Mapping[str, Result]) -> Iterator[Block]:
    """Only runs that were scored on the same rows share a table."""
    groups: list[dict[str, Result]] = []
    for name, result in runs.items():
        alike = next((group for group in groups if _tested_alike(result, next(iter(group.values())))), None)
        if alike is None:
            groups.append(alike := {})
        alike[name] = result
    yield Heading("The runs side by side")
    for group in groups:
        first = next(iter(group.values()))
        what = f"{shortened(first.data.target.name, 60)} in {shortened(first.data.name, 60)}"
        job = first.experiment
        yield Paragraph(f"Predicting {what} · {job.test.title} · seed {job.seed} · {tested_rows_text(first)}")
        lines = [
            {"Run": shortened(name, 50) + _FLATTERED * bool(flattery(result))} | _figures(result)
            for name, result in group.items()
        ]
        yield Table(list(lines[0]), [list(line.values()) for line in lines])
    if any(map(flattery, runs.values())):
        yield Paragraph(f"{_FLATTERED} These scores flatter the run. Its own part says why.", "caution")
    if len(groups) > 1:
        yield Paragraph("Scores in different tables come from different tests, so compare them with care.", "note")
    averages = "F1 and ROC area are weighted averages over the classes. " * any(run.classes for run in runs.values())
    yield Paragraph(f"{averages}A small lead may be chance. Workbench's Compare tab tests whether it is.", "note")


def _tested_alike(one: Result, other: Result) -> bool:
    def outline(result: Result) -> tuple[object, ...]:
        return result.data.name, result.data.target, result.experiment.test.title, result.experiment.seed

    def rows(result: Result) -> np.ndarray:
        return result.test_data.row_numbers[result.predictions.rows]

    return outline(one) == outline(other) and np.array_equal(rows(one), rows(other))


def _figures(result: Result) -> dict[str, str]:
    scores = result.scores
    if not isinstance(scores, Scores):
        errors = {"RMSE": scores.rmse, "Baseline": scores.baseline_rmse, "MAE": scores.mae}
        return {name: number_text(error, 4) for name, error in errors.items()} | {"R²": score_text(scores.r2)}
    return {
        "Correct": percent_text(scores.accuracy),
        f"At {CONFIDENCE_LEVEL:.0%} confidence": " to ".join(map(percent_text, scores.accuracy_interval)),
        "Baseline": percent_text(scores.baseline_accuracy),
        "Kappa": score_text(scores.kappa),
        "F1": score_text(scores.by_class.weighted(scores.by_class.f1)),
        "ROC area": score_text(scores.weighted_roc_auc),
    }
