"""A student repeats a Weka lesson on the credit data, and hands in a report."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from tests.gui.driver import cells
from workbench.gui.exporting.run_chooser import RunChooser

# What Weka's Explorer prints for these, with a 70% split.
LESSON = {"J48": "86.0%", "ZeroR": "52.7%", "OneR": "85.5%", "kNN": "79.2%", "SVM": "85.5%"}


def hand_in(app, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])
    app.click(app.classify.result.run_actions.buttons["Save report…"])
    chooser = next(each for each in app.window.findChildren(RunChooser) if each.isVisible())
    assert chooser.save_button.text() == "Report on 5 runs…"
    app.click(chooser.save_button)
    app.settle()
    assert any(path.name in line.text() for line in app.window.findChildren(QLabel) if line.isVisible())
    return path.read_bytes()


def test_a_weka_lesson_from_the_sample_to_the_report(app, qtbot, qtlog, monkeypatch, tmp_path):
    app.window.resize(1366, 768)
    app.open_sample("credit.csv")
    tab = app.tab("Classify")
    qtbot.keyClicks(tab.method.chooser, "Per")
    app.train()
    overview, headline = app.page("Overview"), tab.result.headline
    assert not tab.banner.isVisible() and not tab.table_banner.isVisible()
    assert headline.tested.figure.text() == "86.0% correct" and "178 of 207" in headline.tested.caption.text()
    assert cells(overview.matrix) == [["76", "22", "98"], ["7", "102", "109"], ["83", "124", "207"]]
    assert overview.tree.isVisible() and overview.tree.view.root_title == "no prior default"
    assert list(tab.result.tabs.built) == ["Overview"]

    app.click_cell(overview.matrix, 1, 0)
    assert overview.rows.model().rowCount() == 7
    app.click(overview.tree.enlarge_button)
    app.settle()
    assert "29 leaves" in tab.result.tabs.currentWidget().view.caption.text()

    for name in ("zeror", "OneR", "weka.classifiers.lazy.IBk", "SMO"):
        app.type_into(tab.learner.finder, name)
        if popup := QApplication.activePopupWidget():
            qtbot.keyClick(popup, Qt.Key.Key_Escape)
        app.train()
    assert cells(tab.runs.table)[::-1] == [[name, "70% split", score] for name, score in LESSON.items()]

    page = html.unescape(hand_in(app, monkeypatch, tmp_path / "lesson.html").decode())
    text = re.sub(r"(<[^>]*>\s*)+", "|", page)
    for place, (name, score) in enumerate(LESSON.items(), 1):
        assert f"|{place}. {name}|{score}|" in text and f"<h1>{place}. {name}</h1>" in page
    assert [text.count(f"|{heading}|") for heading in ("Data", "Confusion matrix", "Tree")] == [1, 5, 1]
    assert "|+|76|22|98|" in text

    pdf = hand_in(app, monkeypatch, tmp_path / "lesson.pdf")
    assert 6 <= len(re.findall(rb"/Type /Page\b", pdf)) <= 16
    assert not [record.message for record in qtlog.records if "imer" in record.message]
