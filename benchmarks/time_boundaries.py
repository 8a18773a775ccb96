"""Decision boundaries on iris, while a slider is dragged"""

from functools import partial
from itertools import cycle
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.tables import Tables
from benchmarks.timing import print_heading
from benchmarks.window import open_window, watch
from workbench.engine.learners import LEARNERS
from workbench.engine.samples import SAMPLES
from workbench.gui.visualize.boundaries.page import BoundaryPage
from workbench.gui.visualize.boundaries.pane import BoundaryPane

_DRAG_MS = 2000


def frames_a_second(pane: BoundaryPane, parameter: str) -> float:
    slider, frames = pane.knobs.knobs[parameter].slider, []
    notches, loop, hand = cycle(range(slider.maximum() + 1)), QEventLoop(), QTimer()
    hand.timeout.connect(lambda: slider.setValue(next(notches)))
    counting = pane.picture.redrawn.connect(lambda: frames.append(perf_counter()))
    hand.start(15)
    QTimer.singleShot(_DRAG_MS, loop.quit)
    loop.exec()
    hand.stop()
    pane.picture.redrawn.disconnect(counting)
    return len(frames) / (_DRAG_MS / 1000)


def run(tables: Tables) -> None:
    print_heading("slider", "frames a second")
    with open_window() as window:
        watch(partial(window.session.open, next(sample.path for sample in SAMPLES if sample.file == "iris.csv")))
        page = BoundaryPage(window.session)
        page.resize(1260, 620)
        watch(page.show)
        pane = page.panes[0]
        for learner, parameter in (("knn", "k"), ("j48", "confidence"), ("svm", "cost")):
            watch(partial(pane.knobs.chooser.setCurrentText, LEARNERS[learner].title))
            print(f"| {learner}, {parameter} | {frames_a_second(pane, parameter):.0f} |", flush=True)
        page.close()
