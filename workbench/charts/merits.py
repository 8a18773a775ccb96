"""The best attributes as bars."""

from typing import TYPE_CHECKING, Any

from workbench.charts.figures import TEXT_POINTS, Chart
from workbench.engine.wording import shortened
from workbench.style import Theme, blend

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from workbench.engine.selection.assessing import Assessment

# In lines of text: the room for each bar, and for the title, the scale and the legend.
_BAR_ROOM, _OTHER_ROOM = 1.5, 8
_LEAST_SLOTS = 8


def merits_chart(found: "Assessment") -> Chart:
    """As many as there is room for. A ranking shows merits and their spread; a search, how many folds agree."""

    def draw(figure: "Figure", theme: Theme) -> None:
        lines = 72 / TEXT_POINTS * figure.get_size_inches()
        room, is_search = max(1, int((lines[1] - _OTHER_ROOM) / _BAR_ROOM)), found.measure.is_search
        shown, axes = found.standings()[:room], figure.subplots()
        for kept, colour, name in (
            (True, theme.accent, "kept"),
            (False, blend(theme.surface, theme.muted, 0.4), "left out"),
        ):
            if some := [s for s in shown if s.kept == kept]:
                lengths = [s.folds_kept if is_search and found.folds else s.merit for s in some]
                axes.barh([s.rank for s in some], lengths, 0.66, color=colour, label=name)
        if found.folds and not is_search:
            means, ranks, spreads = zip(*((s.mean, s.rank, s.deviation) for s in shown), strict=True)
            look: dict[str, Any] = {"color": theme.text, "markersize": 3, "elinewidth": 1, "capsize": 2}
            axes.errorbar(means, ranks, xerr=spreads, fmt="o", label="folds: mean ± deviation", **look)
        if is_search:
            axes.set(xlabel="Folds that keep it" if found.folds else "Kept", xlim=(0, found.folds or 1))
        else:
            axes.set_xlabel(found.measure.unit)
            if not any(s.merit < 0 or s.mean < s.deviation for s in shown):
                axes.set_xlim(left=0)
        axes.locator_params(axis="x", nbins=5, integer=is_search)
        axes.set_yticks([s.rank for s in shown], [_ends(s.name, max(8, int(0.6 * lines[0]))) for s in shown])
        axes.tick_params(axis="y", length=0, labelcolor=theme.text)
        axes.set_ylim(max(len(shown), min(room, _LEAST_SLOTS)) + 0.6, 0.4)
        axes.grid(axis="x")
        if len(shown) < len(found.names):
            axes.set_title(f"The first {len(shown)} of {len(found.names):,}", color=theme.muted)
        columns = 3 if lines[0] > 28 else 2
        figure.legend(loc="outside lower center", ncols=columns, columnspacing=1, handlelength=1, handletextpad=0.5)

    return draw


def _ends(name: str, letters: int) -> str:
    """Long names, such as a survey's questions, often differ only at the end."""
    line = " ".join(name.split())
    return line if len(line) <= letters else shortened(line, letters - letters // 2) + line[-(letters // 2) :]
