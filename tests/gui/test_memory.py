"""Long use does not fill the memory."""

import gc
import sys
import weakref
from abc import ABCMeta
from collections import Counter
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
import psutil
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import run
from workbench.engine.evaluation.methods import Split
from workbench.engine.learners import LEARNERS
from workbench.gui.history import MOST_EARLIER_TABLES
from workbench.gui.workspace import TABS

MIXED = ("j48", "naive-bayes", "oner", "knn", "cart", "ripper", "random-forest:trees=3", "zeror")
RUNS = 200


class Use(NamedTuple):
    # Of Python's objects, arrays included.
    bytes: int
    objects: Counter
    qt_objects: Counter
    # Of the process. This sees pictures too, but only roughly.
    resident_bytes: int


def collect(app):
    app.settle()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()


def in_use(app):
    # Each abstract class remembers every type that it has been asked about.
    for each in gc.get_objects():
        if issubclass(type(each), ABCMeta):
            each._abc_caches_clear()
    collect(app)
    resident = psutil.Process().memory_info().rss
    qt = Counter(type(each).__name__ for each in {*app.window.findChildren(QObject), *QApplication.allWidgets()})
    tracked = gc.get_objects()
    # Counting Qt's objects has made wrappers for them, which PySide keeps for as long as the window.
    kinds = (kind for kind in map(type, tracked) if not str(kind.__module__).startswith("PySide6"))
    return Use(bytes_of(tracked), Counter(kind.__name__ for kind in kinds), qt, resident)


def bytes_of(tracked):
    """The collector does not list arrays, strings, or containers of nothing else."""
    found, unopened = {id(each): each for each in tracked}, tracked
    while unopened:
        parts = gc.get_referents(*unopened) + [each.base for each in unopened if type(each) is np.ndarray]
        new = {id(each): each for each in parts if id(each) not in found}
        found.update(new)
        unopened = list(new.values())
    return sum(map(sys.getsizeof, found.values()))


def train(app, learner):
    """Returns the pages that the run has."""
    app.classify.learner.set_spec(LEARNERS.parse(learner))
    app.click(app.classify.train_button)
    app.settle()
    tabs = app.classify.result.tabs
    return [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]


def delete_run(app):
    app.classify.runs.delete_action.trigger()


def look_at_everything(app):
    """This leaves every page and cache as it did the last time."""
    for learner in MIXED:
        for title in reversed(train(app, learner)):
            app.page(title)


def assert_flat(before, after):
    """Whatever each run left behind would be here dozens of times."""
    assert not after.qt_objects - before.qt_objects
    assert not {kind: count for kind, count in (after.objects - before.objects).items() if count >= RUNS / 4}
    assert after.bytes - before.bytes < 2000 * RUNS


def test_two_hundred_runs_take_no_more_than_their_results(app):
    app.open_sample("iris.csv")
    app.tab("Classify").method.set_method(Split(70), 1)
    look_at_everything(app)
    before = in_use(app)

    results = [run(app.session.experiment(LEARNERS.parse(learner), Split(70)), Context()) for learner in MIXED]
    bytes_a_result = (in_use(app).bytes - before.bytes) / len(results)
    del results
    # Garbage is collected as in the real application, but without looking at everything each time.
    gc.freeze()
    for number, learner in enumerate(islice(cycle(MIXED), RUNS)):
        pages = train(app, learner)
        app.page(pages[number // len(MIXED) % len(pages)])
        # The runs of the first half are deleted one by one, and the others are kept.
        if number < RUNS // 2:
            delete_run(app)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    gc.unfreeze()
    look_at_everything(app)
    full = in_use(app)
    assert len(app.session.runs) == RUNS // 2 + 2 * len(MIXED)
    assert full.bytes - before.bytes < 1.5 * bytes_a_result * len(app.session.runs)
    assert full.resident_bytes - before.resident_bytes < 100 * 2**20

    del full
    while app.session.runs:
        delete_run(app)
    look_at_everything(app)
    assert_flat(before, in_use(app))
    while app.session.runs:
        delete_run(app)
    assert not in_use(app).objects["Result"]


def test_only_a_few_of_many_opened_tables_stay_in_memory(app, write):
    tables, rows = [], "".join(f"{row % 7},{row % 11},{'ab'[row % 2]}\n" for row in range(40))
    for number, title in enumerate(islice(cycle(TABS), 20)):
        app.open(write(f"{number}.csv", f"x,y,kind\n{rows}"))
        app.session.add_step(Spec("normalize"))
        app.tab(title)
        tables.append(weakref.ref(app.session.source))
    collect(app)
    alive = [number for number, table in enumerate(tables) if table() is not None]
    assert alive == list(range(len(tables)))[-1 - MOST_EARLIER_TABLES :]
