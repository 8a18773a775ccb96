"""Tabs whose pages cost nothing until they are opened."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker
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
        self.page(self.titles[0])

    def page(self, title: str) -> Page:
        if title not in self.built:
            self.built[title] = self._makers[title]()
            self._replace_stand_in(self.titles.index(title), self.built[title])
        return self.built[title]

    def open(self, title: str) -> Page:
        self.setCurrentWidget(self.page(title))
        return self.built[title]

    def _replace_stand_in(self, index: int, page: QWidget) -> None:
        stand_in, current = self.widget(index), self.currentIndex()
        assert stand_in is not None
        with QSignalBlocker(self):
            self.insertTab(index, page, self.tabText(index))
            self.setTabToolTip(index, self.tabToolTip(index + 1))
            self.setCurrentIndex(current + (current > index))
            is_visible = self.isTabVisible(index + 1)
            self.removeTab(index + 1)
            if not is_visible:
                self.setTabVisible(index, False)
        stand_in.deleteLater()
