"""What holds for every page at 1280 × 720 with large text: see `page_faults`."""

import pytest
from PySide6.QtWidgets import QApplication, QTabWidget

from tests.gui.keys import Keys, page_faults
from workbench.engine.catalogue import Spec
from workbench.engine.evaluation.methods import Split
from workbench.gui.appearance import appearance


@pytest.fixture
def large(app):
    appearance().text_scale = 1.5
    appearance().apply()
    Keys(app)
    return app


def pages_in(app, widget, path):
    """Opens each page in turn, and the pages within it."""
    tabs = next(
        (t for t in (widget, *widget.findChildren(QTabWidget)) if isinstance(t, QTabWidget) and t.isVisible()), None
    )
    if tabs is None:
        yield path, widget
        return
    for title in [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]:
        tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))
        app.settle()
        yield from pages_in(app, tabs.currentWidget(), f"{path} > {title}")


def test_the_start_screen(large):
    large.settle()
    assert not page_faults(large.window)


@pytest.mark.parametrize("title", ["Preprocess", "Classify", "Compare", "Select attributes", "Visualize"])
def test_each_tab_when_empty_and_when_filled(large, title):
    large.open_sample("credit.csv")
    tab = large.tab(title)
    faults = page_faults(large.window)
    if title == "Classify":
        large.train()
    for path, page in pages_in(large, tab, title):
        if title in ("Compare", "Select attributes"):
            if path.endswith("Tune"):
                page.method.set_method(Split(), 1)
            large.click(page.start_button)
            large.settle()
        faults += [f"{path}: {fault}" for fault in page_faults(large.window)]
    assert not faults


def test_the_views_of_models(large):
    large.open_sample("iris.csv")
    large.tab("Classify").method.set_method(Split(), 1)
    faults = []
    for name in ("oner", "knn", "naive-bayes", "bayes-net", "logistic", "svm", "mlp", "bagging"):
        large.classify.learner.set_spec(Spec(name))
        large.train()
        faults += [
            f"{path}: {fault}"
            for path, _ in pages_in(large, large.page("Model"), name)
            for fault in page_faults(large.window)
        ]
    assert not faults


def test_the_largest_text_scrolls_and_does_not_push_the_window_off_the_screen(app):
    app.open_sample("iris.csv")
    app.window.resize(800, 500)
    for _ in range(6):
        appearance().step_text_size(1)
    app.go_to(app.tab("Visualize"), "Scatter plot")
    assert app.window.size().toTuple() == (800, 500)
    assert app.window.centralWidget().horizontalScrollBar().maximum() > 0


def test_icons_and_the_text_of_charts_grow_with_the_rest(app):
    app.open_sample("iris.csv")
    page = app.go_to(app.tab("Visualize"), "Scatter plot")
    for _ in range(2):
        appearance().step_text_size(2)
        app.settle()
        figure, font = page.picture.figure, page.font()
        pixels = figure.axes[0].xaxis.label.get_fontsize() * figure.dpi / page.devicePixelRatioF()
        assert pixels == pytest.approx(font.pointSizeF() * page.logicalDpiX())
        assert page.zoom_in.iconSize().height() == page.fontMetrics().height()


@pytest.mark.parametrize(
    "keys", [["Alt+F", "I"], ["Alt+M", "N"], ["F1"], []], ids=["import", "score", "manual", "step"]
)
def test_the_other_windows(large, keys):
    large.open_sample("credit.csv")
    if "N" in keys:
        large.train()
    if keys:
        Keys(large).press(*keys)
    else:
        large.preprocess.ask_for_step()
    large.settle()
    (other,) = (w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not large.window)
    Keys(large, other)
    faults = [f"{path}: {fault}" for path, _ in pages_in(large, other, "") for fault in page_faults(other)]
    other.close()
    assert not faults
