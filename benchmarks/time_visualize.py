"""The Visualize tab"""

from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.time_preprocess import on_long_and_wide
from benchmarks.window import report
from workbench.gui.main_window import MainWindow


def look(window: MainWindow, path: Path, size: str) -> None:
    report(f"open {size}", partial(window.session.open, path))
    workspace = window.workspace
    report("scatter matrix", lambda: workspace.open("Visualize"))
    tab = workspace.page("Visualize")
    plot = tab.page("Scatter plot")

    def lasso() -> None:
        ends, angles = np.array(plot.cloud.whole), np.linspace(0, 2 * np.pi, 300)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        plot.picture.outlined.emit(ends.mean(axis=1) + circle * np.ptp(ends, axis=1) / 8, False)

    actions = {
        "matrix of eight attributes": lambda: tab.currentWidget().attributes.first.click(),
        "box plots": partial(tab.open, "Box plots"),
        "correlations": partial(tab.open, "Correlations"),
        "correlations of up to 40 attributes": lambda: tab.currentWidget().attributes.first.click(),
        "principal components": partial(tab.open, "Principal components"),
        "boundaries": partial(tab.open, "Boundaries"),
        "scatter plot": partial(tab.setCurrentWidget, plot),
        "jitter": plot.jitter.click,
        "zoom in": plot.zoom_in.click,
        "lasso": lasso,
        "remove those rows": plot.selection.remove.click,
    }
    for name, action in actions.items():
        report(name, action)


run = partial(on_long_and_wide, look)
