import sys
import threading
import time

import numba
import numpy as np
import pyarrow as pa
import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from workbench.engine import workers
from workbench.engine.errors import OUT_OF_MEMORY
from workbench.gui import jobs
from workbench.gui.jobs import Lane, jobs_running

VAST = 2**58


@pytest.fixture
def lane(qtbot):
    owner = QObject()
    yield Lane(owner)
    qtbot.waitUntil(lambda: not jobs_running())


def refusal(qtbot, lane, work):
    with qtbot.waitSignal(lane.refused, timeout=120_000) as refused:
        lane.start(work, pytest.fail)
    assert not lane.busy
    return str(refused.args[0])


def no_more_threads():
    """No system can give a thread this much."""
    threading.stack_size(2**56)


@pytest.mark.parametrize(
    "work",
    [
        lambda context: np.empty(VAST),
        lambda context: pa.allocate_buffer(VAST),
        lambda context: numba.njit(lambda size: np.empty(size))(VAST),
        lambda context: workers.call(context, np.empty, VAST),
    ],
    ids=["numpy", "arrow", "numba", "worker"],
)
def test_want_of_memory_is_put_plainly(qtbot, lane, work):
    assert refusal(qtbot, lane, work) == OUT_OF_MEMORY


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses the size itself.")
def test_a_thread_that_cannot_start_is_put_plainly_and_the_lane_carries_on(qtbot, lane):
    try:
        in_job = refusal(qtbot, lane, lambda job: no_more_threads() or job.with_threads(2).map(abs, [1, 2]))
        assert in_job == refusal(qtbot, lane, lambda job: 1) == OUT_OF_MEMORY
    finally:
        threading.stack_size(0)
    answers = []
    lane.start(lambda job: 1, answers.append)
    qtbot.waitUntil(lambda: answers == [1])


def test_want_of_memory_that_no_one_listens_for_reaches_the_window(app, lane):
    with app.qtbot.captureExceptions() as faults:
        lane.start(lambda job: np.empty(VAST), pytest.fail)
        app.settle()
    app.window.report_fault(faults[0][1])
    assert app.window.banner.message.text() == OUT_OF_MEMORY


def test_a_job_stops_when_its_widget_is_deleted(qtbot, lane):
    def work(context):
        while not context.stopped:
            time.sleep(0.001)

    lane.start(work, pytest.fail)
    delete(lane.parent())
    qtbot.waitUntil(lambda: not jobs_running())


def test_work_begins_once_the_window_has_painted(qtbot, lane, monkeypatch):
    monkeypatch.setattr(jobs, "_MOST_SECONDS_FOR_PAINTING", 60)
    happened = []

    class Slow(QWidget):
        def paintEvent(self, _):
            time.sleep(0.05)
            happened.append("painted")

    qtbot.addWidget(widget := Slow())
    widget.show()
    qtbot.waitUntil(lambda: bool(happened))
    happened.clear()
    lane.start(lambda _: happened.append("worked"), lambda _: None)
    widget.update()
    qtbot.waitUntil(lambda: not lane.busy)
    assert happened == ["painted", "worked"]
