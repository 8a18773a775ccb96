from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QApplication, QMessageBox, QTableView

from workbench.gui.widgets.copying import copy_cells


def test_too_many_cells_are_refused_and_the_clipboard_is_kept(app):
    view = QTableView(app.window)
    view.setModel(QStandardItemModel(1001, 500, view))
    QApplication.clipboard().setText("earlier")
    copy_cells(view)
    refusal = app.window.findChild(QMessageBox)
    assert "at most 500,000" in refusal.text() and QApplication.clipboard().text() == "earlier"
    refusal.close()
