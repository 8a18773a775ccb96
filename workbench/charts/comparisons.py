"""A leaderboard in pictures."""

from typing import TYPE_CHECKING

from workbench.charts.curves import curve_axes, thinned
from workbench.charts.figures import Chart, letters_in
from workbench.engine.comparing.entrants import BASELINE
from workbench.engine.comparing.leaderboard import Leaderboard
from workbench.engine.context import Context
from workbench.engine.evaluation.curves import Ranking
from workbench.engine.evaluation.scores import Scores
from workbench.engine.wording import shortened
from workbench.style import Theme, class_colour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_CURVES = 6
_LINE_STYLES = ("-", "--", "-.", ":")


def score_intervals(board: Leaderboard) -> Chart:
    """Hollow dots are measurably worse than the best."""

    def draw(figure: "Figure", theme: Theme) -> None:
        axes, standings = figure.subplots(), board.scored
        for place, standing in enumerate(standings):
            colour = theme.muted if standing.is_worse_than_best else theme.accent
            axes.plot(standing.interval, (place, place), color=colour)
            axes.plot(
                standing.score, place, "o", color=colour, mfc=theme.surface if standing.is_worse_than_best else colour
            )
        axes.set_yticks(range(len(standings)), [shortened(standing.entrant.name) for standing in standings])
        axes.set(ylim=(len(standings) - 0.5, -0.5), title=f"{board.measure.title}, with 95% intervals")
        axes.xaxis.set_major_formatter(lambda value, _: board.measure.text(value))
        axes.locator_params(axis="x", nbins=min(5, max(int(letters_in(figure)[0] / 14), 2)))
        axes.grid(axis="x")

    return draw


def roc_overlay(board: Leaderboard, context: Context) -> Chart | None:
    """The best learners' curves for the rarest class. Call this in the background: it sorts the predictions."""
    curves, positive = [], ""
    for standing in [s for s in board.scored if s.entrant.learner != BASELINE][:_MOST_CURVES]:
        context.check()
        result = standing.entrant.result
        if result and isinstance(result.scores, Scores):
            ranking = Ranking.for_class(result.predictions, result.scores.rarest_class)
            positive = result.classes[result.scores.rarest_class]
            curves += [(shortened(standing.entrant.name), thinned(ranking.roc()))] if ranking.has_both_kinds else []

    def draw(figure: "Figure", theme: Theme) -> None:
        title = f"ROC for “{shortened(positive)}”"
        axes = curve_axes(figure, theme, title, "False positive rate", "True positive rate", guessing=(0, 1))
        for place, (_, curve) in enumerate(curves):
            axes.plot(
                *curve, linestyle=_LINE_STYLES[place % len(_LINE_STYLES)], color=class_colour(place), linewidth=1.3
            )
        axes.legend(
            axes.lines[1:],
            [name for name, _ in curves],
            loc="lower right",
            labelspacing=0.1,
            handlelength=1.6,
            borderpad=0,
        )

    return draw if curves else None
