"""A tree's size against its errors."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.charts.figures import Chart
from workbench.style import Theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LEAST_SPAN_FOR_LOGARITHMS = 12


def pruning_chart(
    leaves: Sequence[int], training: Sequence[float], tested: Sequence[float], marked: int, are_shares: bool
) -> Chart:
    """Errors are shares of wrong rows, or RMSEs. One of the settings is marked."""

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib import ticker

        axes, order = figure.subplots(), sorted(range(len(leaves)), key=leaves.__getitem__)
        lines = ((tested, "cross-validated", theme.accent, "-"), (training, "training", theme.muted, "--"))
        axes.axvline(leaves[marked], color=theme.border, linewidth=1)
        for errors, name, colour, dashes in lines:
            points = [leaves[i] for i in order], [errors[i] for i in order]
            axes.plot(*points, dashes, color=colour, marker="o", markersize=3, linewidth=1.4, label=name, clip_on=False)
            axes.plot(leaves[marked], errors[marked], "o", color=colour, markersize=8, clip_on=False)
        if max(leaves) >= _LEAST_SPAN_FOR_LOGARITHMS * min(leaves):
            axes.set_xscale("log")
            axes.minorticks_off()
            axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 3) if max(leaves) < 1000 else (1,)))
        else:
            axes.xaxis.set_major_locator(ticker.MaxNLocator(4, integer=True, min_n_ticks=1))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5, 10]))
        if are_shares:
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
        axes.set(xlabel="Leaves", ylabel="Error" if are_shares else "RMSE", ylim=(0, None))
        axes.grid(axis="y")
        figure.legend(
            loc="outside upper center", ncols=2, columnspacing=1, handletextpad=0.4, borderpad=0, handlelength=1.2
        )

    return draw
