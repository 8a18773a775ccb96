"""How well one class is told from the rest. Each chart needs a ranking that `has_both_kinds`."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.evaluation.curves import Curve, Ranking
from workbench.engine.wording import score_text
from workbench.style import Theme

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_POINTS = 4000
_WHOLE = (-0.02, 1.02)


def roc_chart(ranking: Ranking, confusion: np.ndarray | None = None) -> Chart:
    """In each chart, a dot marks where `confusion`, which is [[TP, FN], [FP, TN]], lies."""

    def draw(figure: "Figure", theme: Theme) -> None:
        title = f"ROC · area {score_text(ranking.roc_area)}"
        axes = curve_axes(figure, theme, title, "False positive rate", "True positive rate", guessing=(0, 1))
        axes.plot(*thinned(ranking.roc()), color=theme.accent)
        if confusion is not None:
            axes.plot(confusion[1, 0] / ranking.negatives, confusion[0, 0] / ranking.positives, "o", color=theme.text)

    return draw


def precision_recall_chart(ranking: Ranking, confusion: np.ndarray | None = None) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        title, share = f"Precision-recall · area {score_text(ranking.prc_area)}", ranking.positive_share
        axes = curve_axes(figure, theme, title, "Recall", "Precision", guessing=(share, share))
        recall, precision = thinned(ranking.precision_recall())
        # Steps, as the area is counted: a straight line between two points would flatter.
        axes.step(np.append(0, recall), np.append(precision[0], precision), where="pre", color=theme.accent)
        if confusion is not None and (picked := confusion[:, 0].sum()):
            axes.plot(confusion[0, 0] / ranking.positives, confusion[0, 0] / picked, "o", color=theme.text)

    return draw


def lift_chart(ranking: Ranking, confusion: np.ndarray | None = None) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = curve_axes(figure, theme, "Lift", "Share of rows picked", "Times chance", guessing=(1, 1))
        shares, lifts = thinned(ranking.lift())
        axes.plot(np.append(0, shares), np.append(lifts[0], lifts), color=theme.accent)
        axes.set_ylim(0, 1.08 * lifts.max())
        if confusion is not None and (picked := confusion[:, 0].sum()):
            lift = confusion[0, 0] / picked / ranking.positive_share
            axes.plot(picked / confusion.sum(), lift, "o", color=theme.text)

    return draw


def calibration_chart(ranking: Ranking) -> Chart:
    """A dot's area shows how many rows it stands for."""

    def draw(figure: "Figure", theme: Theme) -> None:
        axes = curve_axes(figure, theme, "Calibration", "Predicted probability", "Actual share", guessing=(0, 1))
        said, found, counts = ranking.calibration()
        axes.plot(said, found, color=theme.accent, linewidth=1)
        axes.scatter(said, found, 8 + 90 * counts / counts.max(), color=theme.accent, clip_on=False)

    return draw


def curve_axes(
    figure: "Figure", theme: Theme, title: str, across: str, up: str, guessing: tuple[float, float]
) -> "Axes":
    axes = figure.subplots()
    axes.plot((0, 1), guessing, "--", color=theme.muted, linewidth=0.8)
    axes.set(title=title, xlabel=across, ylabel=up, xlim=_WHOLE, ylim=_WHOLE)
    axes.locator_params(nbins=4, steps=[1, 2, 5, 10])
    axes.grid()
    return axes


def thinned(curve: Curve) -> Curve:
    """Points at even distances along the curve, so that a short, steep stretch keeps its shape."""
    across, up = curve
    if len(across) <= _MOST_POINTS:
        return curve
    travelled = np.append(0, np.cumsum(np.abs(np.diff(across)) + np.abs(np.diff(up)) / up.max()))
    kept = np.searchsorted(travelled, np.linspace(0, travelled[-1], _MOST_POINTS))
    return across[kept], up[kept]
