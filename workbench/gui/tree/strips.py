"""The lines above and below a drawn tree: the way to the part in focus, and the key to the colours."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from workbench.drawing.tree_key import Key
from workbench.drawing.tree_scene import TreeScene
from workbench.drawing.tree_words import condition, one_line
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import ElidedLabel, button, label, literal, row

_CRUMBS_SHOWN, _MOST_CRUMBS_IN_MENU = 2, 30


class Breadcrumb(QWidget):
    """The whole tree, a menu of the steps there is no room for, the last steps, and the part in focus."""

    node_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.crumbs: list[QPushButton] = []
        self._parts: list[QWidget] = []
        self._row = row(on=self, spacing=2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_focus(self, scene: TreeScene | None) -> None:
        for part in self._parts:
            part.hide()
            part.deleteLater()
        self.crumbs, self._parts = [], []
        self.setVisible(bool(scene and scene.root))
        if not (scene and scene.root):
            return
        steps = scene.tree.path(scene.root)[1:-1]
        self.crumbs = [self._crumb("Whole tree", 0)]
        if earlier := steps[:-_CRUMBS_SHOWN][-_MOST_CRUMBS_IN_MENU:]:
            self.crumbs.append(
                more := button("…", lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())), look="link")
            )
            more.setAccessibleName("Earlier steps")
            menu = QMenu(more)
            for node in earlier:
                menu.addAction(self._short(condition(scene.outline, node)), partial(self.node_chosen.emit, node))
        self.crumbs += [self._crumb(condition(scene.outline, node), node) for node in steps[-_CRUMBS_SHOWN:]]
        self._parts = [part for crumb in self.crumbs for part in (crumb, label("›", "muted"))]
        self._parts.append(here := ElidedLabel(condition(scene.outline, scene.root), "heading"))
        here.setIndent(5)
        for part in self._parts:
            self._row.addWidget(part, stretch=part is here)

    def _short(self, text: str) -> str:
        metrics = self.fontMetrics()
        return literal(metrics.elidedText(one_line(text), Qt.TextElideMode.ElideMiddle, 10 * metrics.height()))

    def _crumb(self, text: str, node: int) -> QPushButton:
        return button(self._short(text), lambda: self.node_chosen.emit(node), look="link", tip=text)


class KeyStrip(QWidget):
    """One line, however many classes there are: leaves name their class, and the tree needs the room."""

    def __init__(self) -> None:
        super().__init__()
        self._scene: TreeScene | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Key to the colours")

    def show_key(self, scene: TreeScene | None) -> None:
        self._scene = scene
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(1.1 * self.fontMetrics().height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._scene:
            with QPainter(self) as painter:
                Key(self._scene.outline, self._scene.lettering, self.width(), most_lines=1).paint(painter, theme())
