"""The sections of charts."""

from collections.abc import Iterator
from typing import Any

from workbench.charts.curves import calibration_chart, precision_recall_chart, roc_chart
from workbench.charts.figures import Chart, chart_bytes
from workbench.charts.residuals import predicted_chart, residual_chart
from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.wording import shortened
from workbench.reports.document.blocks import PAGE_WIDTH, Block, Heading, Paragraph, Picture, left_out
from workbench.reports.document.findings import largest_classes
from workbench.reports.explanations import EXPLANATIONS
from workbench.style import Theme

_MOST_CLASSES = 3
_WIDTH_INCHES = 7.5
# The curves' axes always have the same labels, and measuring those would take longer than drawing.
_CURVE_MARGINS = {"left": 0.2, "right": 0.95, "bottom": 0.2, "top": 0.89}
_CURVES = {"ROC": "roc", "Precision-recall": "precision_recall", "Calibration": "calibration"}


def curves_sections(result: Result) -> Iterator[Block]:
    scores, predictions, name = result.scores, result.predictions, result.data.target.name
    if not isinstance(scores, Scores):
        charts = [predicted_chart(predictions, name), residual_chart(predictions, name)]
        yield Heading("Predictions")
        yield _side_by_side("Predicted against actual numbers, and the residuals", charts)
        yield Paragraph("Each dot is a tested row. A perfect prediction lies on the dashed line.", "note")
        return
    # With two classes, the curves of one say all that there is to say.
    has_two = len(result.classes) == 2
    chosen = [scores.rarest_class] if has_two else largest_classes(scores, _MOST_CLASSES)
    rankings = {code: own for code in chosen if (own := Ranking.for_class(predictions, code)).has_both_kinds}
    for code, ranking in rankings.items():
        charts = [roc_chart(ranking), precision_recall_chart(ranking), calibration_chart(ranking)]
        yield Heading(f"Curves for “{shortened(result.classes[code], 50)}”")
        yield _side_by_side("ROC, precision-recall and calibration curves", charts, _CURVE_MARGINS)
    if rankings:
        yield Paragraph("\n".join(f"{title}: {EXPLANATIONS[key]}" for title, key in _CURVES.items()), "note")
        if not has_two:
            yield left_out(len(result.classes), len(rankings), "classes' curves", "the largest")
    else:
        yield Paragraph("There are no curves, because the tested rows are all of one class.", "note")


def _side_by_side(description: str, charts: list[Chart], margins: dict[str, float] | None = None) -> Picture:
    def draw(figure: Any, theme: Theme) -> None:
        if margins:
            figure.set_layout_engine(None)
            figure.subplots_adjust(**margins)
        for chart, part in zip(charts, figure.subfigures(1, len(charts)), strict=True):
            chart(part, theme)

    shape = 0.9 / len(charts)
    content = chart_bytes(draw, "png", inches=(_WIDTH_INCHES, _WIDTH_INCHES * shape))
    return Picture(description, "png", content, PAGE_WIDTH, PAGE_WIDTH * shape)
