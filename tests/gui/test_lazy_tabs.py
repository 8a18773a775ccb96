from PySide6.QtWidgets import QLineEdit

from workbench.gui.widgets.lazy_tabs import LazyTabs


def test_a_page_is_built_once_when_wanted_and_keeps_its_tab(qtbot):
    tabs, seen = LazyTabs("Tabs", dict.fromkeys("abcd", QLineEdit)), []
    qtbot.addWidget(tabs)
    tabs.currentChanged.connect(lambda _: seen.append(tabs.currentWidget()))
    tabs.setTabText(2, "c (3)")
    tabs.setTabVisible(1, False)
    assert list(tabs.built) == ["a"]
    tabs.setCurrentIndex(2)
    hidden = tabs.page("b")
    assert seen == [tabs.page("c")] == [tabs.currentWidget()]
    assert tabs.widget(1) is hidden and list(tabs.built) == ["a", "c", "b"]
    assert [tabs.tabText(i) for i in range(tabs.count()) if tabs.isTabVisible(i)] == ["a", "c (3)", "d"]
    assert tabs.open("d") is tabs.currentWidget()
