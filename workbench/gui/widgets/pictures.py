"""Copying and saving what a widget shows."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.gui.keyboard import FocusRing
from workbench.gui.widgets.basics import add_action
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background


def _save_png(image: QImage, path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise InputError(f"This picture is saved as .png, not as “{path.name}”.")
    with replacing(path) as draft:
        if not image.save(str(draft)):
            raise OSError("the picture could not be written")


def _picture_of(widget: QWidget) -> QImage:
    rings = [ring for ring in widget.findChildren(FocusRing) if ring.isVisible()]
    for ring in rings:
        ring.hide()
    image = widget.grab().toImage()
    for ring in rings:
        ring.show()
    return image


def offer_as_picture(widget: QWidget, name: str) -> None:
    """Put Copy picture and Save picture in the widget's context menu."""

    def save() -> None:
        if path := ask_save(widget, "Save picture", name, {"png": "PNG picture"}):
            image = _picture_of(widget)
            save_in_background(widget, lambda _: _save_png(image, path), announce=path)

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    add_action(widget, "Copy picture", lambda: QApplication.clipboard().setImage(_picture_of(widget)))
    add_action(widget, "Save picture…", save)
