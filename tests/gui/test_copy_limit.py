from PySide6.QtCore import QAbstractTableModel
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView

from workbench.gui.widgets.copying import copy_cells


class Unread(QAbstractTableModel):
    def rowCount(self, parent=None):
        return 500_001

    def columnCount(self, parent=None):
        return 1

    def data(self, index, role):
        raise AssertionError("A cell was read.")


def test_too_many_cells_are_refused_before_any_is_read(qtbot):
    view = QTableView()
    qtbot.addWidget(view)
    view.setModel(Unread(view))
    QApplication.clipboard().setText("earlier")
    copy_cells(view)
    box = view.findChild(QMessageBox)
    assert "at most 500,000" in box.text() and QApplication.clipboard().text() == "earlier"
    box.close()
