"""Training and validation error along a curve."""

import math
from typing import TYPE_CHECKING

from workbench.charts.figures import Chart, letters_in
from workbench.engine.evaluation.error_curves import ROWS, CurvePoint, ErrorCurve
from workbench.engine.wording import shortened
from workbench.style import Theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def places_of(curve: ErrorCurve) -> list[float]:
    """Settings stand evenly apart, because their values are often names, or grow tenfold."""
    return [float(place if curve.follows_setting else point.value) for place, point in enumerate(curve.points)]


def error_chart(curve: ErrorCurve, marked: CurvePoint | None) -> Chart:
    def draw(figure: "Figure", theme: Theme) -> None:
        axes, places = figure.subplots(), places_of(curve)
        lines = (
            ([point.validation_error for point in curve.points], "validation", theme.accent, "-"),
            ([point.training_error for point in curve.points], "training", theme.muted, "--"),
        )
        for errors, name, colour, dashes in lines:
            style = "" if curve.along.choices else dashes
            axes.plot(places, errors, linestyle=style, color=colour, marker="o", ms=4, label=name, clip_on=False)
            if marked:
                at = curve.points.index(marked)
                axes.axvline(places[at], color=theme.border, linewidth=1, zorder=1)
                axes.plot(places[at], errors[at], "o", color=colour, markersize=9, clip_on=False)
        if curve.follows_setting:
            texts = [shortened(curve.value_text(point.value), 12) for point in curve.points]
            every = math.ceil(len(texts) * (max(map(len, texts)) + 0.5) / max(letters_in(figure)[0] - 7, 1))
            axes.set_xticks(places[::every], texts[::every])
        else:
            axes.xaxis.set_major_formatter("{x:,.0f}" if curve.along == ROWS else "{x:g}%")
        if not curve.is_number:
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.set(xlabel=curve.along.label, ylabel="RMSE" if curve.is_number else "Error", ylim=(0, None))
        axes.grid(axis="y")
        figure.legend(loc="outside upper center", ncols=2, borderpad=0)

    return draw
