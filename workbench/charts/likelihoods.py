"""What Naive Bayes learned about one attribute, or about the words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.data.attribute import Kind
from workbench.engine.learners.bayes.evidence import WordTable
from workbench.engine.learners.bayes.naive import NormalCurves, ValueTable
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# With more classes than dashes, curves get a line each, and bars give way to the shaded table.
_DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)))
_MOST_RIDGES = 40
_MOST_VALUES = 16
_MOST_WORDS = 10
_REACH = np.linspace(-3.5, 3.5, 141)


def _legend(figure: "Figure", handles: Sequence[Any], names: Sequence[str]) -> None:
    figure.legend(handles, [shortened(name) for name in names], loc="outside upper left", ncols=3)


def _lines_of_room(figure: "Figure") -> float:
    from matplotlib import rcParams

    return 72 * figure.get_figheight() / rcParams["font.size"] - 4


def _date_ticks(axes: "Axes", curves: NormalCurves) -> None:
    axes.locator_params(axis="x", nbins=4)
    span = np.ptp(axes.get_xlim())
    axes.xaxis.set_major_formatter(lambda x, _: curves.value_text(x - x % 86400 if span > 10 * 86400 else x))


def curves_chart(classes: Sequence[str], curves: NormalCurves) -> Chart | None:
    """Classes without a value are left out."""
    shown = np.flatnonzero((curves.counts > 0) & (np.abs(curves.means) + curves.deviations < 1e300))[:_MOST_RIDGES]
    overlaid, bell = len(shown) <= len(_DASHES), np.exp(-(_REACH**2) / 2)

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib import rcParams

        axes, lines = figure.add_subplot(), []
        for place, label in enumerate(shown):
            x, colour = curves.means[label] + curves.deviations[label] * _REACH, class_colour(label)
            base = 0 if overlaid else -place
            y = bell / (curves.deviations[label] * np.sqrt(2 * np.pi)) if overlaid else base + 0.9 * bell
            axes.fill_between(x, base, y, color=colour, alpha=0.15 if overlaid else 0.5, linewidth=0)
            lines += axes.plot(x, y, color=colour, ls=_DASHES[place] if overlaid else "-", lw=1.8 if overlaid else 0.8)
        names = [classes[label] for label in shown]
        axes.set_xlabel(shortened(curves.attribute.name, 60))
        if overlaid:
            axes.set(ylabel="Density", ylim=0)
            _legend(figure, lines, names)
        else:
            size = rcParams["font.size"] * min(1, max(_lines_of_room(figure), 1) / len(shown))
            axes.set_yticks(0.35 - np.arange(len(shown)), [shortened(name) for name in names], size=size)
            axes.set_ylim(0.9 - len(shown), 1)
            axes.tick_params(axis="y", length=0)
            axes.spines["left"].set_visible(False)
        if curves.attribute.kind is Kind.DATE:
            _date_ticks(axes, curves)

    return draw if len(shown) else None


def values_chart(classes: Sequence[str], table: ValueTable) -> Chart | None:
    values = table.attribute.values

    def draw(figure: "Figure", theme: Theme) -> None:
        axes, places, width = figure.add_subplot(), np.arange(len(values)), 0.8 / len(classes)
        bars = [
            axes.bar(places + (label + 0.5) * width - 0.4, shares, 0.92 * width, color=class_colour(label))
            for label, shares in enumerate(table.probabilities.T)
        ]
        axes.set_xticks(places, [shortened(value, max(60 // len(values), 4)) for value in values])
        axes.set(xlabel=shortened(table.attribute.name, 60), ylabel="Probability")
        axes.grid(axis="y")
        _legend(figure, bars, classes)

    return draw if len(classes) <= len(_DASHES) and 0 < len(values) <= _MOST_VALUES else None


def words_chart(classes: Sequence[str], words: WordTable) -> Chart | None:
    def draw(figure: "Figure", theme: Theme) -> None:
        tellingness, room = words.tellingness(), int(np.clip(_lines_of_room(figure) / 1.3, 1, _MOST_WORDS))
        for label, axes in enumerate(figure.subplots(1, len(classes), squeeze=False)[0]):
            best = words.telling_words(room)[label]
            axes.barh(-np.arange(len(best)), tellingness[best, label], 0.7, color=class_colour(label))
            axes.set_yticks(
                -np.arange(len(best)), [shortened(words.words[word], 14) for word in best], color=theme.text
            )
            axes.set(title=f"Speak for {shortened(classes[label], 44 // len(classes))}", xticks=[], frame_on=False)
            axes.tick_params(length=0)

    return draw if len(classes) <= 4 else None
