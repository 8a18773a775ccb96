"""Copying and saving a drawn tree."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from workbench.drawing.tree_files import KINDS, TreeExport
from workbench.gui.appearance import theme
from workbench.gui.jobs import Lane
from workbench.gui.tree.explorer import Explorer
from workbench.gui.widgets.basics import add_action
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background

_PICTURE_KINDS = {ending: KINDS[ending] for ending in ("png", "svg", "pdf")}


class Exporter(QObject):
    def __init__(self, owner: QWidget, explorer: Explorer, caption: Callable[[], str]) -> None:
        super().__init__(owner)
        self._owner, self._explorer, self._caption = owner, explorer, caption
        self.copying = Lane(self)
        self.copy_picture = add_action(owner, "Copy picture", self._copy_picture, QKeySequence.StandardKey.Copy)
        self.copy_picture.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_text = add_action(owner, "Copy as text", self._copy_text)
        self.save_shown = add_action(owner, "Save as shown…", lambda: self._save(as_shown=True))
        self.save_whole = add_action(owner, "Save whole tree…", lambda: self._save(as_shown=False))
        self.actions = [self.copy_picture, self.copy_text, self.save_shown, self.save_whole]

    def _export(self, as_shown: bool) -> TreeExport | None:
        scene, asked = self._explorer.current_scene, self._explorer.arrangement
        if not (scene and asked):
            return None
        whole = TreeExport(asked.tree, self._caption(), asked.test_counts, theme(), asked.every_node)
        return replace(whole, shown=scene, marks=self._explorer.marks) if as_shown else whole

    def _copy_picture(self) -> None:
        if export := self._export(as_shown=True):
            self.copying.start(lambda job: replace(export, context=job).image(), QApplication.clipboard().setImage)

    def _copy_text(self) -> None:
        if export := self._export(as_shown=False):
            self.copying.start(lambda _: export.text(), QApplication.clipboard().setText)

    def _save(self, as_shown: bool) -> None:
        export, kinds = self._export(as_shown), _PICTURE_KINDS if as_shown else KINDS
        if export and (path := ask_save(self._owner, "Save tree", "tree", kinds)):
            save_in_background(self._owner, lambda job: replace(export, context=job).save(path), announce=path)
