"""The tree view, with every node unfolded"""

from dataclasses import replace
from time import perf_counter

import numpy as np
from PySide6.QtCore import QPointF

from benchmarks.made_trees import bushy, chain, fan, made_tree
from benchmarks.tables import Tables
from benchmarks.timing import print_heading
from benchmarks.window import open_window, watch
from workbench import engine
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import seconds_text
from workbench.gui.tree.view import TreeView

ZOOMS = (0.003, 0.03, 0.15, 0.4, 0.45, 1.0, 4.0)
FRAMES, PIXELS_A_FRAME = 40, 20


def run(tables: Tables) -> None:
    trees = {
        name: engine.classify(engine.load(file), "j48", test=engine.TrainingSet()).model.tree
        for name, file in tables.public("letter").items()
    }
    trees |= {"bushy": made_tree(bushy(100_000)), "2,000 levels": made_tree(chain(2_000))}
    trees |= {"10,000 branches": made_tree(fan(10_000))}
    print_heading(
        "tree",
        "nodes",
        "opens folded",
        "opens unfolded",
        "longest stall",
        "frames a second, at the worst zoom",
        "slowest frame",
    )
    with open_window():
        for name, tree in trees.items():
            time_tree(name, tree)


def time_tree(name: str, tree: Tree) -> None:
    view = TreeView()
    view.resize(1280, 720)
    view.show()
    folded, _ = watch(lambda: view.show_tree(replace(tree)))

    def open_unfolded() -> None:
        # A copy has worked nothing out yet.
        view.show_tree(replace(tree))
        view.canvas.explorer.show_every_node(True)

    unfolded, stall = watch(open_unfolded)
    assert len(view.canvas.scene) == len(tree)
    frames = np.array([frame_seconds(view, zoom) for zoom in ZOOMS])
    times = " | ".join(map(seconds_text, (folded, unfolded, stall)))
    rate, slowest = 1 / frames.mean(axis=1).max(), seconds_text(frames.max())
    print(f"| {name} | {len(tree):,} | {times} | {rate:.0f} | {slowest} |", flush=True)
    view.close()


def frame_seconds(view: TreeView, zoom: float) -> np.ndarray:
    """While dragging across the tree's most crowded level."""
    canvas, scene = view.canvas, view.canvas.scene
    crowded = (scene.depths == np.bincount(scene.depths).argmax()).nonzero()[0]
    canvas.camera.pin(scene.box(crowded[len(crowded) // 2]).center(), QPointF(canvas.rect().center()), zoom)
    step = QPointF(0, PIXELS_A_FRAME) if scene.sideways else QPointF(PIXELS_A_FRAME, 0)
    canvas.repaint()
    ticks = [perf_counter()]
    for _ in range(FRAMES):
        canvas.camera.pan_by(step)
        canvas.repaint()
        ticks.append(perf_counter())
    return np.diff(ticks)
