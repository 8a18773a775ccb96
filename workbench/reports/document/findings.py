"""The sections that say how well the model did."""

from collections.abc import Iterator

import numpy as np

from workbench.engine.evaluation.decisions import Costs
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.wording import count_text, number_text, percent_text, score_text, shortened
from workbench.reports.document.blocks import PAGE_WIDTH, TABLE_STYLES, Block, Heading, Paragraph, Table, left_out
from workbench.reports.explanations import EXPLANATIONS
from workbench.reports.text import summary_sentences
from workbench.reports.verdicts import tested_rows_text, verdict
from workbench.style import LIGHT, blend

_MOST_CLASSES, _MOST_NAMED_COLUMNS, _MOST_CONFUSIONS = 30, 6, 20
# In multiples of the font's size.
_DIGIT_WIDTH = 0.64


def headline(result: Result) -> Iterator[Block]:
    scores, warning = result.scores, verdict(result)
    figure = (
        f"{percent_text(scores.accuracy)} correct"
        if isinstance(scores, Scores)
        else f"An RMSE of {number_text(scores.rmse, 4)}"
    )
    yield Paragraph(f"{figure} on {tested_rows_text(result)}", "headline")
    yield Paragraph(" ".join(sentence for sentence in summary_sentences(result) if sentence != warning))
    yield Paragraph(warning, "caution")


def scores_section(result: Result) -> Iterator[Block]:
    scores = result.scores
    if isinstance(scores, Scores):
        low, high = map(percent_text, scores.accuracy_interval)
        rows = [
            ("Accuracy", f"{percent_text(scores.accuracy, 2)} ({low} to {high})", "accuracy"),
            ("Baseline", percent_text(scores.baseline_accuracy, 2), "baseline"),
            ("Balanced accuracy", percent_text(scores.balanced_accuracy, 2), "balanced_accuracy"),
            ("Kappa", score_text(scores.kappa, 4), "kappa"),
            ("MAE", score_text(scores.mae, 4), "mae"),
            ("RMSE", score_text(scores.rmse, 4), "rmse"),
        ]
        if isinstance(costs := result.pipeline.decision, Costs):
            rows.append(("Total cost", count_text(costs.total(scores.confusion)), "cost"))
    else:
        rows = [
            ("RMSE", number_text(scores.rmse), "number_rmse"),
            ("Baseline", number_text(scores.baseline_rmse), "number_baseline"),
            ("MAE", number_text(scores.mae), "number_mae"),
            ("Correlation", score_text(scores.correlation, 4), "correlation"),
            ("R²", score_text(scores.r2, 4), "r2"),
        ]
    rows += [("RAE", percent_text(scores.rae, 2), "rae"), ("RRSE", percent_text(scores.rrse, 2), "rrse")]
    yield Heading("Scores")
    yield Table(
        ["Score", "Value", "Meaning"],
        [(name, value, EXPLANATIONS[key]) for name, value, key in rows],
        left=(0, 2),
    )
    if isinstance(scores, Scores):
        yield Heading("Confusion matrix")
        yield from _matrix(scores, result.classes)
        yield Heading("Scores for each class")
        yield from _class_scores(scores, result.classes)


def largest_classes(scores: Scores, most: int) -> list[int]:
    """In their own order."""
    return sorted(np.argsort(-scores.by_class.counts, kind="stable")[:most].tolist())


def _matrix(scores: Scores, classes: tuple[str, ...]) -> Iterator[Block]:
    if len(classes) <= _MOST_CLASSES and (table := _matrix_table(scores.confusion, classes)):
        yield Paragraph("A row for each actual class, and a column for each predicted class.", "note")
        yield table
        return
    yield Paragraph(f"The matrix of {len(classes):,} classes does not fit on a page, and is left out.", "note")
    if confusions := scores.commonest_confusions(_MOST_CONFUSIONS):
        rows = [[shortened(classes[a], 40), shortened(classes[p], 40), count_text(n)] for a, p, n in confusions]
        yield Paragraph("These are the commonest errors:")
        yield Table(["Actual", "Predicted", "Rows"], rows, left=(0, 1), is_full_width=False)


def _matrix_table(confusion: np.ndarray, classes: tuple[str, ...]) -> Table | None:
    header, names = [shortened(name, 12) for name in classes], [shortened(name, 16) for name in classes]
    is_wide = len(classes) > _MOST_NAMED_COLUMNS and max(map(len, classes)) > 2
    if is_wide or len(set(header)) < len(header):
        header = [str(number + 1) for number in range(len(classes))]
        names = [f"{number}. {name}" for number, name in zip(header, names, strict=True)]
    totals, header = confusion.sum(axis=1), ["", *header, "Total"]
    rows = [[name, *map(count_text, (*line, line.sum()))] for name, line in zip(names, confusion, strict=True)]
    rows.append(["Total", *map(count_text, (*confusion.sum(axis=0), totals.sum()))])
    width = _DIGIT_WIDTH * sum(max(map(len, column)) for column in zip(header, *rows, strict=True))
    fitting = (name for name, (size, gap) in TABLE_STYLES.items() if size * width + 2 * gap * len(header) <= PAGE_WIDTH)
    if not (style := next(fitting, None)):
        return None
    shades = {
        (i, j + 1): blend(
            LIGHT.surface, LIGHT.good if i == j else LIGHT.bad, 0.5 * (confusion[i, j] / totals[i]) ** 0.75
        )
        for i, j in np.argwhere(confusion).tolist()
    }
    return Table(header, rows, shades=shades, style=style, is_full_width=False)


def _class_scores(scores: Scores, classes: tuple[str, ...]) -> Iterator[Block]:
    by_class = scores.by_class
    columns = {
        "Precision": by_class.precision,
        "Recall": by_class.recall,
        "Specificity": by_class.specificity,
        "F1": by_class.f1,
        "ROC area": by_class.roc_auc,
        "PRC area": by_class.prc_auc,
    }
    rows = [
        [shortened(classes[i], 30), count_text(by_class.counts[i]), *(score_text(c[i]) for c in columns.values())]
        for i in largest_classes(scores, _MOST_CLASSES)
    ]
    averages = [score_text(by_class.weighted(column)) for column in columns.values()]
    yield Table(["Class", "Rows", *columns], [*rows, ["Weighted average", count_text(scores.total), *averages]])
    yield left_out(len(classes), _MOST_CLASSES, "classes", "the largest")
