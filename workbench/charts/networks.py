"""A neural network's layers and its loss curve."""

from typing import TYPE_CHECKING

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.learners.mlp import NetworkModel
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_UNITS = 16
_LINES_A_UNIT = 1.7
# Of the chart's width, on each side.
_SHARE_FOR_NAMES = 0.24


def _fitted(parts: tuple[str, ...], letters: int) -> str:
    """An attribute's name, which gives way to its value."""
    values = [shortened(value, max(letters // 2, letters - 3 - len(parts[0]))) for value in parts[1:]]
    return " = ".join([shortened(parts[0], max(letters - sum(len(value) + 3 for value in values), 3)), *values])


def _output_names(model: NetworkModel) -> list[tuple[str, int | None]]:
    """With each class's code. Two classes need one output, which speaks for the second."""
    outcome = model.outcome
    if outcome.is_numeric:
        return [(outcome.target.name, None)]
    return list(zip(outcome.class_names, outcome.classes.tolist(), strict=True))[-model.layer_sizes[-1] :]


def layers_chart(model: NetworkModel) -> Chart:
    """Of a large layer, the units with the strongest weights."""

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib import rcParams
        from matplotlib.collections import LineCollection
        from matplotlib.colors import to_rgba_array

        points = rcParams["font.size"]
        room = int(np.clip((72 * figure.get_figheight() / points - 5) / _LINES_A_UNIT, 2, _MOST_UNITS))
        strengths = [np.abs(w).sum(axis=1) for w in model.weights] + [np.abs(model.weights[-1]).sum(axis=0)]
        shown = [np.sort(np.argsort(-strength, kind="stable")[:room]) for strength in strengths]
        heights = [0.5 - (np.arange(len(units)) + 0.5) / len(units) for units in shown]
        axes, last = figure.add_subplot(), len(shown) - 1
        for layer, all_weights in enumerate(model.weights):
            weights = all_weights[np.ix_(shown[layer], shown[layer + 1])].ravel()
            sizes = np.abs(weights) / (np.abs(weights).max() or 1)
            lines = [((layer, start), (layer + 1, end)) for start in heights[layer] for end in heights[layer + 1]]
            colours = to_rgba_array([theme.accent, theme.bad])[(weights < 0).astype(int)]
            colours[:, 3] = 0.04 + 0.8 * sizes**1.5
            dashes = ["--" if weight < 0 else "-" for weight in weights]
            axes.add_collection(LineCollection(lines, colors=colours, linewidths=0.4 + 1.6 * sizes, linestyles=dashes))
        outputs = [_output_names(model)[unit] for unit in shown[-1]]
        for layer, places in enumerate(heights):
            fills = [theme.surface if code is None else class_colour(code) for _, code in outputs]
            fill = fills if layer == last else theme.surface
            axes.scatter(
                [layer] * len(places), places, points**2, fill, edgecolors=theme.muted, zorder=3, clip_on=False
            )
        letters = max(int(_SHARE_FOR_NAMES * 72 * figure.get_figwidth() / (points / 2)), 8)
        inputs = [_fitted(model.encoding.column_name(column), letters) for column in shown[0]]
        classes = [shortened(name, letters) for name, _ in outputs]
        for layer, names, side, offset in ((0, inputs, "right", -points), (last, classes, "left", points)):
            for name, height in zip(names, heights[layer], strict=True):
                axes.annotate(name, (layer, height), (offset, 0), textcoords="offset points", ha=side, va="center")
        axes.set(xlim=(-0.06, last + 0.06), ylim=(-0.52, 0.52), yticks=[], frame_on=False, xlabel="Units in each layer")
        axes.set_xticks(range(last + 1), [f"{size:,}" for size in model.layer_sizes])
        axes.tick_params(length=0)

    return draw


def loss_chart(model: NetworkModel) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes = figure.add_subplot()
        epochs = np.arange(1, len(model.losses) + 1)
        axes.plot(epochs, model.losses, color=theme.accent, marker="o", markersize=4, markevery=[-1])
        axes.set(xlabel="Epoch", ylabel="Loss on the training rows", ylim=0)
        axes.locator_params(axis="x", integer=True, min_n_ticks=1)
        axes.grid(axis="y")

    return draw
