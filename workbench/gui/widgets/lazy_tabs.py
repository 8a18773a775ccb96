"""Tabs whose pages cost nothing until they are opened."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QTabWidget, QWidget

Page = TypeVar("Page", bound=QWidget)


class LazyTabs(QTabWidget, Generic[Page]):
    """Builds each page when it is first opened or asked for. The current page is always the real one.

    A page is known by its first title, whatever its tab says later.
    """

    def __init__(self, name: str, makers: Mapping[str, Callable[[], Page]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.titles, self._makers = list(makers), makers
        self.built: dict[str, Page] = {}
        for title in makers:
            self.addTab(QWidget(), title)
        self.currentChanged.connect(lambda index: self.page(self.titles[index]))
        self.currentChanged.connect(self.updateGeometry)
        self.page(self.titles[0])

    def page(self, title: str) -> Page:
        if title not in self.built:
            self.built[title] = self._makers[title]()
            self._replace(self.titles.index(title), self.built[title])
        return self.built[title]

    def open(self, title: str) -> Page:
        self.setCurrentWidget(self.page(title))
        return self.built[title]

    def go_to(self, title: str) -> None:
        """For a shortcut: the focus goes to the tab, from where Tab leads into its page."""
        self.open(title)
        self.tabBar().setFocus(Qt.FocusReason.ShortcutFocusReason)

    def discard(self, title: str) -> None:
        """Let go of a built page and all that it holds. It is built afresh when it is next needed."""
        del self.built[title]
        self._replace(self.titles.index(title), QWidget())
        self.page(self.titles[self.currentIndex()])

    def minimumSizeHint(self) -> QSize:
        """Pages that are out of sight ask for no room."""
        page = self.currentWidget()
        least = page.minimumSizeHint().expandedTo(page.minimumSize()) if page else QSize()
        return least + QSize(0, self.tabBar().sizeHint().height())

    def _replace(self, index: int, page: QWidget) -> None:
        old, current = self.widget(index), self.currentIndex()
        assert old is not None
        with QSignalBlocker(self):
            self.insertTab(index, page, self.tabText(index))
            self.setTabToolTip(index, self.tabToolTip(index + 1))
            self.setCurrentIndex(current + (current > index))
            is_visible = self.isTabVisible(index + 1)
            self.removeTab(index + 1)
            if not is_visible:
                self.setTabVisible(index, False)
        old.deleteLater()
