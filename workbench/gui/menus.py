"""The menu bar."""

import textwrap
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from workbench.engine.samples import SAMPLES
from workbench.gui.appearance import appearance
from workbench.gui.classify.run_actions import run_actions
from workbench.gui.help_menu import HelpMenu
from workbench.gui.history import Work
from workbench.gui.preferences import recent_files
from workbench.gui.session import Session
from workbench.gui.widgets.basics import add_action, literal

if TYPE_CHECKING:
    from workbench.gui.main_window import MainWindow

_Key = QKeySequence.StandardKey
_MOST_LETTERS = 60


def add_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    _fill_file_menu(bar.addMenu("&File"), window)
    _fill_edit_menu(bar.addMenu("&Edit"), window)
    _fill_model_menu(bar.addMenu("&Model"), window)
    view = bar.addMenu("&View")
    _fill_view_menu(view)
    bar.addMenu(HelpMenu(window, view.actions()))


def _fill_file_menu(menu: QMenu, window: "MainWindow") -> None:
    add_action(menu, "&Open…", window.browse, _Key.Open)
    add_action(menu, "Open a &folder…", window.browse_folders)
    recent, samples = menu.addMenu("Open &recent"), menu.addMenu("Open s&ample")

    def list_recent_files() -> None:
        recent.clear()
        for path in recent_files():
            add_action(recent, literal(str(path)), partial(window.open_path, path))
        if recent.isEmpty():
            recent.addAction("No files yet").setEnabled(False)

    recent.aboutToShow.connect(list_recent_files)
    for sample in SAMPLES:
        add_action(samples, sample.title, partial(window.session.open_sample, sample))
    menu.addSeparator()
    for action in (
        add_action(menu, "&Save project", window.project.save, _Key.Save),
        # Qt has no standard key for this on Windows.
        add_action(menu, "Save &project as…", window.project.save_as, "Ctrl+Shift+S"),
        add_action(menu, "Save &table as…", window.save_table, "Ctrl+E"),
        add_action(menu, "&Import settings…", window.change_reading),
    ):
        action.setEnabled(False)
        window.session.source_changed.connect(partial(action.setEnabled, True))
    menu.addSeparator()
    add_action(menu, "&Quit", window.close, "Ctrl+Q")


def _fill_edit_menu(menu: QMenu, window: "MainWindow") -> None:
    def in_focused_widget(method: str) -> None:
        getattr(QApplication.focusWidget(), method, lambda: None)()

    _add_undo_and_redo(menu, window.session)
    menu.addSeparator()
    add_action(menu, "&Copy", partial(in_focused_widget, "copy"), _Key.Copy)
    add_action(menu, "&Paste cells as a table", window.paste_table, _Key.Paste)
    add_action(menu, "Select &all", partial(in_focused_widget, "selectAll"), _Key.SelectAll)


def _add_undo_and_redo(menu: QMenu, session: Session) -> None:
    undo, redo = add_action(menu, "", session.undo, _Key.Undo), add_action(menu, "", session.redo)
    redo.setShortcuts(_Key.Redo)

    def offer(action: QAction, verb: str, work: Work | None) -> None:
        what = textwrap.shorten(work.action, _MOST_LETTERS, placeholder="…") if work else ""
        action.setText(f"{verb}: {literal(what)}" if work else verb)
        action.setEnabled(work is not None)

    def refresh() -> None:
        history = session.history
        offer(undo, "&Undo", history.present if history.can_undo else None)
        offer(redo, "&Redo", history.undone[-1] if history.undone else None)

    session.data_changed.connect(refresh)
    refresh()


def _fill_model_menu(menu: QMenu, window: "MainWindow") -> None:
    def open_model() -> None:
        # This loads the engine, which must not hold up the launch.
        from workbench.gui.scoring.actions import choose_model

        choose_model(window)

    session = window.session
    add_action(menu, "&Open model…", open_model)
    menu.addSeparator()
    hint = menu.addAction("Train a model to use these:")
    hint.setEnabled(False)
    menu.addActions(run_actions(window, session))
    session.current_run_changed.connect(lambda: hint.setVisible(session.current_run is None))


def _fill_view_menu(menu: QMenu) -> None:
    add_action(menu, "&Larger text", partial(appearance().step_text_size, 1), "Ctrl++", "Ctrl+=")
    add_action(menu, "&Smaller text", partial(appearance().step_text_size, -1), "Ctrl+-")
    add_action(menu, "&Usual text size", partial(appearance().step_text_size, 0), "Ctrl+0")
    menu.addSeparator()
    schemes = QActionGroup(menu)
    for scheme, title in (("system", "S&ystem theme"), ("light", "L&ight theme"), ("dark", "&Dark theme")):
        action = schemes.addAction(add_action(menu, title, partial(appearance().set_scheme, scheme)))
        action.setCheckable(True)
        action.setChecked(scheme == appearance().scheme)
