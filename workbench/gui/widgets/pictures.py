"""Copying and saving what a widget shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from workbench.gui.widgets.basics import add_action
from workbench.gui.widgets.file_dialogs import ask_save


def offer_as_picture(widget: QWidget, name: str) -> None:
    """Put Copy picture and Save picture in the widget's context menu."""

    def save() -> None:
        path = ask_save(widget, "Save picture", name, {"png": "PNG picture"})
        if path and not widget.grab().save(str(path), "PNG"):
            QMessageBox.warning(widget, "Not saved", "The picture could not be written there. Try another folder.")

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    add_action(widget, "Copy picture", lambda: QApplication.clipboard().setPixmap(widget.grab()))
    add_action(widget, "Save picture…", save)
