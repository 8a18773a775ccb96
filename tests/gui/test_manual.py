import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QTabWidget

from workbench import engine
from workbench.gui.appearance import appearance, theme
from workbench.gui.help_menu import PAGES_OF_TABS, HelpMenu
from workbench.gui.manual.pages import FOLDER, Place, all_pages, place_of, search, sections
from workbench.gui.manual.typesetting import heading_at, pieces
from workbench.gui.scoring.actions import score_with_run
from workbench.gui.workspace import TABS

Key = Qt.Key


def activate(app, window):
    window.activateWindow()
    app.qtbot.waitUntil(window.isActiveWindow)


def press_f1(app, window=None):
    activate(app, window or app.window)
    app.qtbot.keyClick(window or app.window, Key.Key_F1)
    manual = app.window.findChild(HelpMenu).manual
    assert manual.isVisible()
    activate(app, manual)
    return manual


@pytest.fixture
def manual(app):
    return press_f1(app)


def click_link(app, reader, text):
    link = next(p for p in pieces(reader.document()) if p.charFormat().isAnchor() and p.selectedText() == text)
    link.setPosition(link.selectionStart() + 1)
    reader.setTextCursor(link)
    spot = reader.cursorRect().center()
    app.qtbot.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def top_line(reader):
    return reader.cursorForPosition(QPoint(0, reader.fontMetrics().height())).block().text()


def test_f1_opens_the_page_for_what_is_in_front(app):
    assert press_f1(app).reader.place == place_of("tutorial")
    app.open_sample("iris.csv")
    app.train()
    assert list(PAGES_OF_TABS) == list(TABS)
    for tab, (page, inner_pages) in PAGES_OF_TABS.items():
        shown = app.tab(tab)
        assert press_f1(app).reader.place == place_of(page)
        for title in inner_pages.keys() - {"Model"}:
            app.go_to(shown if isinstance(shown, QTabWidget) else shown.result.tabs, title)
            assert press_f1(app).reader.place == place_of(inner_pages[title])


def test_f1_in_a_models_window_opens_the_page_on_scoring(app):
    window = score_with_run(app.window, engine.classify(engine.load_sample("play-tennis"), "zeror"))
    app.settle()
    assert press_f1(app, window).reader.place == place_of("scoring")
    window.close()


def test_the_start_screen_leads_to_the_guides(app):
    app.click(app.window.start_screen.weka_button)
    manual = app.window.findChild(HelpMenu).manual
    assert manual.windowTitle().startswith("Coming from Weka")
    app.click(app.window.start_screen.tutorial_button)
    assert manual.reader.place == place_of("tutorial")


def test_a_link_leads_to_its_heading_and_back_to_where_it_was(app, manual):
    reader = manual.reader
    manual.resize(800, 400)
    manual.open_at(place_of("api"))
    click_link(app, reader, "reading options")
    assert (reader.place, top_line(reader)) == (place_of("files", "options"), "Options")
    assert manual.entries.currentItem().text() == "Opening files"
    reader.verticalScrollBar().setValue(300)
    left_at = top_line(reader)
    app.qtbot.keyClick(reader, Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    assert reader.place == place_of("api")
    app.click(manual.forward_button)
    assert top_line(reader) == left_at and not manual.forward_button.isEnabled()
    app.qtbot.mouseClick(reader.viewport(), Qt.MouseButton.BackButton)
    assert reader.place == place_of("api")


def test_a_web_link_goes_to_the_browser(app, manual, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda link: opened.append(link.scheme()))
    manual.open_at(place_of("compare"))
    click_link(app, manual.reader, "Dask")
    assert opened == ["https"] and manual.reader.place == place_of("compare")


def test_the_contents_hold_every_page(app, manual):
    assert set(FOLDER.glob("*.md")) <= set(all_pages())
    manual.entries.setFocus()
    seen = [manual.reader.place.page]
    for _ in all_pages()[1:]:
        app.qtbot.keyClick(manual.entries, Key.Key_Down)
        seen.append(manual.reader.place.page)
    assert seen == all_pages()


def test_every_link_and_picture_is_within_the_manual_and_every_page_fits(manual):
    reader, links = manual.reader, 0
    manual.resize(900, 600)
    for page in all_pages():
        manual.open_at(Place(page))
        QApplication.processEvents()
        assert reader.horizontalScrollBar().maximum() == 0, page.name
        assert all(heading_at(reader.document(), section.place.anchor) for section in sections(page))
        for form in [piece.charFormat() for piece in pieces(reader.document())]:
            if form.isImageFormat():
                assert reader.place.follow(form.toImageFormat().name()).page in set(FOLDER.glob("pictures/*.png"))
            elif form.isAnchor() and not form.anchorHref().startswith("https:"):
                target, links = reader.place.follow(form.anchorHref()), links + 1
                assert target.page in all_pages(), f"{page.name}: {form.anchorHref()}"
                assert not target.anchor or target in [section.place for section in sections(target.page)], page.name
    assert links > 50


def test_search_lists_sections_and_shows_the_word(app, manual):
    app.qtbot.keyClick(manual, Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    app.qtbot.keyClicks(QApplication.focusWidget(), "KAPPA")
    found = search(["kappa"])
    assert manual.entries.count() == len(found) + 1 > 3
    for section in [*found, found[0]]:
        app.qtbot.keyClick(manual.search_box, Key.Key_Return)
        assert manual.reader.place == section.place
        marks = manual.reader.extraSelections()
        assert {mark.cursor.selectedText().lower() for mark in marks} == {"kappa"}
        assert any(manual.reader.viewport().rect().contains(manual.reader.cursorRect(m.cursor)) for m in marks)
    app.qtbot.keyClicks(manual.search_box, " <b>(*")
    app.qtbot.keyClick(manual.search_box, Key.Key_Return)
    assert [manual.entries.item(i).text() for i in range(manual.entries.count())] == ["Not found"]
    app.qtbot.keyClick(manual.search_box, Key.Key_Escape)
    assert manual.isVisible() and manual.entries.count() > len(all_pages())
    app.qtbot.keyClick(manual.search_box, Key.Key_Escape)
    assert not manual.isVisible()


def test_a_heading_ranks_above_a_mention():
    assert search(["specs"])[0].place == place_of("command-line", "specs")


def test_the_page_follows_the_theme_and_text_size_and_keeps_its_place(app, manual):
    reader = manual.reader
    manual.open_at(place_of("files", "values"))
    height = reader.document().size().height()
    for _ in range(3):
        app.qtbot.keyClick(reader, Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
    appearance().set_scheme("dark")
    QApplication.processEvents()
    assert top_line(reader) == "Values" and reader.document().size().height() > 1.4 * height
    manual.open_at(place_of("window"))
    links = [piece for piece in pieces(reader.document()) if piece.charFormat().isAnchor()]
    assert {link.charFormat().foreground().color().name() for link in links} == {theme().accent}


def test_the_launch_imports_none_of_it():
    program = "import sys, workbench.gui.main_window; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "workbench.gui.help_menu" in modules
    assert not {"workbench.gui.manual", "workbench.gui.desktop.shortcuts"} & set(modules)
