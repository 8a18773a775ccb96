"""Using the window as a person does."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QRadioButton

from workbench.gui.jobs import jobs_running

# Long enough for kernels that have to be compiled first.
PATIENCE_MS = 180_000


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.session = window, qtbot, window.session

    @property
    def preprocess(self):
        return self.window.workspace.preprocess

    @property
    def classify(self):
        return self.window.workspace.classify

    def settle(self):
        """Wait until no job runs and none has a result on its way."""
        quiet = 0
        while quiet < 3:
            quiet = 0 if jobs_running() else quiet + 1
            self.wait_until(lambda: not jobs_running())
            QApplication.processEvents()

    def wait_until(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE_MS)

    def menu(self, title, start):
        """Choose the first item that starts so."""
        [menu] = [item.menu() for item in self.window.menuBar().actions() if item.text().replace("&", "") == title]
        action = next(item for item in menu.actions() if item.text().replace("&", "").startswith(start))
        assert action.isEnabled()
        action.trigger()

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        on_mark = isinstance(widget, QRadioButton | QCheckBox)
        place = QPoint(6, widget.height() // 2) if on_mark else widget.rect().center()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)

    def click_cell(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        self.settle()

    def type_into(self, editor, text):
        editor.selectAll()
        self.qtbot.keyClicks(editor, text)
        self.qtbot.keyClick(editor, Qt.Key.Key_Return)

    def choose(self, box, text):
        assert box.findText(text) >= 0
        box.setCurrentText(text)
        box.activated.emit(box.currentIndex())
        self.settle()

    def go_to(self, tabs, title):
        index = [tabs.tabText(i) for i in range(tabs.count())].index(title)
        assert tabs.isTabVisible(index)
        self.qtbot.mouseClick(tabs.tabBar(), Qt.MouseButton.LeftButton, pos=tabs.tabBar().tabRect(index).center())
        self.settle()
        return tabs.currentWidget()

    def tab(self, title):
        return self.go_to(self.window.workspace, title)

    def page(self, title):
        return self.go_to(self.classify.result.tabs, title)

    def open_sample(self, file):
        self.click(self.window.start_screen.sample_buttons[file])
        self.settle()

    def open(self, path):
        self.session.open(path)
        self.settle()

    def train(self):
        self.tab("Classify")
        self.click(self.classify.train_button)
        self.settle()


def cells(view):
    """What a table shows."""
    model = view.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]
