"""Predicted numbers against the true ones."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.wording import shortened
from workbench.style import Theme

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_POINTS = 5000


def predicted_chart(predictions: Predictions, class_name: str) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = _scatter(figure, theme, "Predicted against actual", predictions.actual, predictions.predicted)
        middle = float(predictions.actual.mean())
        axes.axline((middle, middle), slope=1, linestyle="--", color=theme.muted, linewidth=0.8)
        axes.set(xlabel=f"Actual {shortened(class_name)}", ylabel="Predicted")

    return draw


def residual_chart(predictions: Predictions, class_name: str) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = _scatter(figure, theme, "Residuals", predictions.predicted, predictions.actual - predictions.predicted)
        axes.axhline(0, linestyle="--", color=theme.muted, linewidth=0.8)
        axes.set(xlabel=f"Predicted {shortened(class_name)}", ylabel="Actual − predicted")

    return draw


def _scatter(figure: "Figure", theme: Theme, title: str, across: np.ndarray, up: np.ndarray) -> "Axes":
    if len(up) > _MOST_POINTS:
        kept = np.random.default_rng(0).choice(len(up), _MOST_POINTS, replace=False)
        title, across, up = f"{title} (a sample of {_MOST_POINTS:,})", across[kept], up[kept]
    axes = figure.subplots()
    axes.scatter(across, up, 14 if len(up) < 1000 else 6, color=theme.accent, alpha=0.5, linewidths=0)
    axes.set_title(title)
    axes.locator_params(nbins=5)
    axes.grid()
    return axes
