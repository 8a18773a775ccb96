"""A drawn tree with its caption above and its key below, as files and the clipboard get it."""

import textwrap

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from workbench.drawing.tree_cards import Face
from workbench.drawing.tree_key import Key
from workbench.drawing.tree_painter import Marks, paint_tree, write
from workbench.drawing.tree_scene import TreeScene
from workbench.drawing.tree_words import condition
from workbench.engine.wording import counted, listed
from workbench.style import Theme

_MOST_KEY_LINES = 6


def _notes(scene: TreeScene) -> list[str]:
    """What a reader of the picture cannot see in it."""
    outline, notes = scene.outline, [f"Predicts {scene.tree.target.name}."]
    if scene.root:
        conditions = [condition(outline, node) for node in scene.tree.path(scene.root)[1:]]
        notes.append(f"Only the part where {listed(conditions, 12)}.")
    if folded := int(outline.leaf_counts[scene.nodes[scene.folded]].sum()):
        leaves = int(outline.leaf_counts[scene.root])
        notes.append(f"{'All' if folded == leaves else f'{folded:,} of'} {leaves:,} leaves are folded into summaries.")
    tucked = outline.tucked.copy()
    tucked[scene.nodes] = False
    opened = scene.nodes[scene.child_count > 0]
    hidden = sum(int(tucked[outline.stand_ins[scene.tree.children(node)]].sum()) for node in opened.tolist())
    if hidden:
        notes.append(f"{counted(hidden, 'branch', 'branches')} with no rows {'is' if hidden == 1 else 'are'} left out.")
    return notes


def _lines(face: Face, words: str, width: float) -> list[str]:
    if face.fit(words, width).words == words:
        return [words] if words else []
    return textwrap.wrap(words, min(int(width / (0.68 * face.pixels)), 300))


class Poster:
    def __init__(self, scene: TreeScene, caption: str, theme: Theme, marks: Marks) -> None:
        self.scene, self._theme, self._marks = scene, theme, marks
        sizes = scene.lettering
        self._margin, self._line = 1.5 * sizes.em, 1.5 * sizes.em
        width = max(scene.bounds.width(), 32 * sizes.em)
        parts = ((sizes.title, theme.text, caption), (sizes.detail, theme.muted, " ".join(_notes(scene))))
        self._heading = [
            (face, QColor(colour), face.fit(line, width))
            for face, colour, words in parts
            for line in _lines(face, words, width)
        ]
        self._key = Key(scene.outline, sizes, width, _MOST_KEY_LINES)
        self._tree_top = self._margin + len(self._heading) * self._line + sizes.em / 2
        self._key_top = self._tree_top + scene.bounds.height()
        self.size = QSizeF(width + 2 * self._margin, self._key_top + self._key.height + self._margin)

    def paint(self, painter: QPainter) -> None:
        bounds = self.scene.bounds
        painter.fillRect(QRectF(0, 0, self.size.width(), self.size.height()), QColor(self._theme.surface))
        painter.save()
        painter.translate(self.size.width() / 2 - bounds.center().x(), self._tree_top - bounds.top())
        paint_tree(painter, self.scene, self._theme, bounds, self._marks)
        painter.restore()
        for index, (face, colour, text) in enumerate(self._heading):
            write(painter, face, colour, text, self._margin, self._margin + (index + 0.3) * self._line)
        painter.translate(self._margin, self._key_top)
        self._key.paint(painter, self._theme)
