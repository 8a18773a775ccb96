"""The graph of a Bayesian network: the class in the middle, and the attributes around it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from workbench.charts.figures import Chart
from workbench.engine.learners.bayes.network import NO_PARENT, NetworkModel
from workbench.engine.wording import counted, shortened
from workbench.style import Theme, blend

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Besides the attributes' nodes, which go by their places in the model.
CLASS, WORDS = -1, -2
MOST_DRAWN = 36


@dataclass(frozen=True, eq=False)
class Graph:
    """Some of a network's nodes, with their places."""

    model: NetworkModel
    places: dict[int, tuple[float, float]]

    def name(self, node: int) -> str:
        if node == WORDS and self.model.words:
            return counted(len(self.model.words.words), "word")
        return self.model.class_attribute.name if node == CLASS else self.model.nodes[node].attribute.name

    def node_near(self, x: float, y: float) -> int:
        """A name counts as part of its node, so beyond the ring only the height matters."""
        if np.hypot(x, y) < 0.3:
            return CLASS
        same_side = [node for node, place in self.places.items() if place[0] * x > 0]
        return min(same_side, key=lambda node: abs(self.places[node][1] - y), default=CLASS)


def _walk(links: Sequence[Sequence[int]], starts: Sequence[int], deep_first: bool) -> list[int]:
    seen: dict[int, None] = {}
    for start in starts:
        waiting = [start]
        while waiting:
            node = waiting.pop(-1 if deep_first else 0)
            if node not in seen:
                seen[node] = None
                waiting += links[node]
    return list(seen)


def graph_around(model: NetworkModel, centre: int) -> Graph:
    """Linked nodes stand next to each other. Of a large network, those nearest to one node are taken."""
    links: list[list[int]] = [[] for _ in model.nodes]
    for place, node in enumerate(model.nodes):
        if node.parent != NO_PARENT:
            links[place].append(node.parent)
            links[node.parent].append(place)
    roots = sorted((p for p, node in enumerate(model.nodes) if node.parent == NO_PARENT), key=lambda p: not links[p])
    taken = set(_walk(links, [centre, *roots] if centre >= 0 else roots, deep_first=False)[:MOST_DRAWN])
    ring = [node for node in _walk(links, roots, deep_first=True) if node in taken] + [WORDS] * bool(model.words)
    places, half = {CLASS: (0.0, 0.0)}, (len(ring) + 1) // 2
    # Down one side and up the other, at even heights, so that no two names collide.
    for side, nodes in ((1, ring[:half]), (-1, ring[half:])):
        for step, member in enumerate(nodes):
            height = 1 - (2 * step + 1) / len(nodes)
            places[member] = (side * float(np.sqrt(1 - 0.92 * height**2)), side * height)
    return Graph(model, places)


def _bend(start: tuple[float, float], end: tuple[float, float]) -> float:
    """A link curves inwards, away from the names, unless it would then run into the class."""
    clearance = (start[1] * end[0] - start[0] * end[1]) / math.dist(start, end)
    return math.copysign(1, clearance) * (0.25 if abs(clearance) > 0.5 else -0.3 * (1 - 2 * abs(clearance)))


def graph_chart(graph: Graph, chosen: int) -> Chart:
    places = graph.places

    def draw(figure: "Figure", theme: Theme) -> None:
        from matplotlib import rcParams
        from matplotlib.patches import FancyArrowPatch

        width, height = 72 * figure.get_size_inches()
        points = min(rcParams["font.size"], height / (0.7 * len(places) + 1))
        # Each side keeps room for its names.
        names = {node: shortened(graph.name(node), max(int(0.29 * width / (0.6 * points)) - 2, 4)) for node in places}
        margin = min(0.6 * points * (max(map(len, names.values())) + 3), 0.3 * width)
        figure.set_layout_engine("none")
        axes, reach = figure.add_axes((0, 0, 1, 1)), max(1 / (1 - 2 * margin / width), width / height)
        axes.set(xlim=(-reach, reach), ylim=(-1.03, 1.03))
        axes.set_axis_off()
        box = {"boxstyle": "round,pad=0.5", "fc": theme.raised, "ec": theme.accent if chosen == CLASS else theme.muted}
        axes.text(
            0, 0, shortened(graph.name(CLASS), 14), ha="center", va="center", size=points, weight="bold", bbox=box
        )

        def arrow(start: int, end: int, colour: str, thickness: float, bend: float = 0) -> None:
            ends = {"shrinkA": 0.5 * points, "shrinkB": 0.55 * points, "mutation_scale": 1.1 * points}
            style = {"arrowstyle": "-|>", "connectionstyle": f"arc3,rad={bend}", "color": colour, "lw": thickness}
            axes.add_patch(FancyArrowPatch(places[start], places[end], zorder=thickness, **ends, **style))  # type: ignore[arg-type]

        for node, (x, y) in places.items():
            if node == CLASS:
                continue
            is_chosen, parent = node == chosen, graph.model.nodes[node].parent if node >= 0 else NO_PARENT
            arrow(CLASS, node, theme.accent if is_chosen else blend(theme.surface, theme.muted, 0.35), 0.8 + is_chosen)
            if parent != NO_PARENT and parent in places:
                bend = _bend(places[parent], places[node])
                arrow(parent, node, theme.accent if is_chosen else theme.text, 1.1 + 0.8 * is_chosen, bend)
            colour = theme.accent if is_chosen else theme.text
            axes.plot(x, y, "o", ms=0.8 * points, mec=colour, mfc=theme.accent if is_chosen else theme.surface)
            axes.annotate(
                names[node],
                (x, y),
                (np.sign(x) * points, 0),
                textcoords="offset points",
                ha="left" if x > 0 else "right",
                va="center",
                size=points,
                color=colour,
                weight="bold" if is_chosen else "normal",
            )

    return draw
