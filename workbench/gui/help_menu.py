"""The Help menu. What lies behind its entries is imported on a click, to keep the launch quick."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QTabWidget

from workbench import __version__
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import add_action

if TYPE_CHECKING:
    from workbench.gui.main_window import MainWindow
    from workbench.gui.manual.window import ManualWindow

# The manual's page for each tab, and for those tabs within it that have their own.
PAGES_OF_TABS = {
    "Preprocess": ("preprocess", {}),
    "Classify": ("results", {"Tree": "tree-view", "Rules": "trees", "Model": "learners"}),
    "Compare": ("compare", {"Curves": "tuning", "Tune": "tuning"}),
    "Select attributes": ("select-attributes", {}),
    "Visualize": ("visualize", {}),
}


class HelpMenu(QMenu):
    def __init__(self, window: "MainWindow", view_actions: list[QAction]) -> None:
        super().__init__("&Help", window)
        self._window, self._view_actions = window, view_actions
        self.manual: ManualWindow | None = None
        self._changing_shortcut = Lane(self)
        self._changing_shortcut.refused.connect(window.banner.show_error)
        manual_action = add_action(self, "&Manual", self._open_page_in_front, "F1")
        manual_action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        add_action(self, "&Tutorial", partial(self.open_manual, "tutorial"))
        add_action(self, "Coming from &Weka", partial(self.open_manual, "from-weka"))
        self.addSeparator()
        self._shortcut_action = add_action(self, "", self._add_or_remove_shortcut)
        self.addSeparator()
        add_action(self, "&About Workbench", self._show_about)
        self.aboutToShow.connect(self._name_shortcut_action)
        window.start_screen.page_wanted.connect(self.open_manual)

    def open_manual(self, page: str) -> None:
        from workbench.gui.manual.pages import place_of
        from workbench.gui.manual.window import ManualWindow

        if self.manual is None:
            self.manual = ManualWindow(place_of(page))
            self.manual.addActions(self._view_actions)
            self.destroyed.connect(self.manual.close)
            self.destroyed.connect(self.manual.deleteLater)
        self.manual.open_at(place_of(page))

    def _open_page_in_front(self) -> None:
        active = QApplication.activeWindow() or self._window
        if active is not self.manual:
            self.open_manual("scoring" if active.inherits("ScoringWindow") else self._page_for_tab())

    def _page_for_tab(self) -> str:
        workspace = self._window.workspace
        if workspace is None or not workspace.isVisible():
            return "tutorial"
        page, inner_pages = PAGES_OF_TABS[workspace.tabText(workspace.currentIndex())]
        titles = (tabs.tabText(tabs.currentIndex()) for tabs in workspace.findChildren(QTabWidget) if tabs.isVisible())
        return next((inner_pages[title] for title in titles if title in inner_pages), page)

    def _name_shortcut_action(self) -> None:
        from workbench.gui.desktop.shortcuts import shortcut_here

        shortcut = shortcut_here()
        self._shortcut_action.setText(f"{'&Remove from' if shortcut.exists() else 'A&dd to'} {shortcut.menu}")

    def _add_or_remove_shortcut(self) -> None:
        from workbench.gui.desktop.shortcuts import shortcut_here

        shortcut = shortcut_here()
        change = shortcut.remove if shortcut.exists() else shortcut.add
        self._changing_shortcut.start(lambda _: change(), self._window.banner.show_note)

    def _show_about(self) -> None:
        about = f"Workbench {__version__}\nA machine-learning workbench in the manner of Weka's Explorer."
        QMessageBox.about(self._window, "About Workbench", about)
