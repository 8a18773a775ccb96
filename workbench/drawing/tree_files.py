"""A tree as a picture or a file. None of this needs a display, or the window's thread."""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from workbench.drawing.tree_cards import Cards, Lettering
from workbench.drawing.tree_graphviz import graphviz_text
from workbench.drawing.tree_opening import LEGIBLE_ZOOM, Opening, fitting_zoom
from workbench.drawing.tree_outline import Outline
from workbench.drawing.tree_painter import NO_MARKS, Marks
from workbench.drawing.tree_poster import Poster
from workbench.drawing.tree_scene import NO_NODES, TreeScene
from workbench.drawing.tree_words import one_line
from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.engine.trees.text import tree_text
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import listed
from workbench.style import LIGHT, Theme

KINDS = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF page", "dot": "Graphviz", "txt": "Text"}
MOST_SVG_NODES, _MOST_REPORT_NODES = 20_000, 300
# The room that a tree may take, in multiples of its font's size. What does not fit is folded.
_PICTURE_ROOM, _PAGE_ROOM, _REPORT_ROOM = QSizeF(220, 220), QSizeF(105, 66), QSizeF(70, 80)
_PICTURE_SCALE, _MOST_PICTURE_SIDE = 2, 16_000
_LARGEST_PRINT_POINTS = 14


def check_tree_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower()[1:] not in KINDS:
        endings = listed([f".{ending}" for ending in KINDS], conjunction="or")
        raise InputError(f"A tree is saved as {endings}, not as “{Path(path).name}”.")


def save_tree(tree: Tree, path: str | os.PathLike[str], caption: str = "") -> None:
    """Write the kind of file that the path's ending names."""
    TreeExport(tree, caption).save(path)


def tree_svg(tree: Tree, caption: str = "") -> str:
    """An `<svg>` element for a report, folded to what is legible at the width of a page."""
    cards = Cards(Outline(tree), _lettering())
    opening = Opening(cards, _REPORT_ROOM * cards.lettering.em)
    scene = opening.legibly()
    if len(scene) > _MOST_REPORT_NODES:
        scene = opening.exactly(np.zeros(len(tree), bool))
    svg = _svg(Poster(scene, caption, LIGHT, NO_MARKS), caption)
    return svg[svg.index("<svg") :]


@dataclass(frozen=True, eq=False)
class TreeExport:
    tree: Tree
    caption: str = ""
    test_counts: np.ndarray | None = None
    theme: Theme = LIGHT
    every_node: bool = False
    # What the window shows, to draw that in place of the whole tree.
    shown: TreeScene | None = None
    marks: Marks = NO_MARKS
    context: Context = field(default_factory=Context)

    def save(self, path: str | os.PathLike[str]) -> None:
        check_tree_path(path)
        makers: dict[str, Callable[[], bytes]] = {
            ".png": self._png,
            ".svg": lambda: self.svg().encode(),
            ".pdf": self._pdf,
            ".dot": lambda: graphviz_text(self.tree, self.caption, self.test_counts).encode(),
            ".txt": lambda: self.text().encode(),
        }
        content = makers[Path(path).suffix.lower()]()
        with replacing(path) as draft:
            draft.write_bytes(content)

    def text(self) -> str:
        return f"{self.caption}\n\n{tree_text(self.tree)}\n" if self.caption else f"{tree_text(self.tree)}\n"

    def image(self) -> QImage:
        poster = self._poster(_PICTURE_ROOM)
        scale = min(_PICTURE_SCALE, _MOST_PICTURE_SIDE / max(poster.size.width(), poster.size.height()))
        image = QImage((poster.size * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(self.theme.surface)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            poster.paint(painter)
        return image

    def svg(self) -> str:
        count = len(self.shown or self.tree)
        if count > MOST_SVG_NODES:
            raise InputError(
                f"This tree has {count:,} nodes, and an SVG drawing holds up to {MOST_SVG_NODES:,}. Save it as "
                "Graphviz or text to keep every node, or as PNG or PDF to see its top."
            )
        scene = self.shown or self._opening(_PAGE_ROOM).exactly(~self.tree.is_leaf)
        return _svg(Poster(scene, self.caption, self.theme, self.marks), self.caption)

    def _poster(self, *rooms: QSizeF, theme: Theme | None = None) -> Poster:
        """With as much of the tree as is legible in the best of the rooms."""
        within = self.shown.unfolded if self.shown else None
        if self.shown and any(_holds(room * self.shown.lettering.em, self.shown) for room in rooms):
            return Poster(self.shown, self.caption, theme or self.theme, self.marks)
        scene = max((self._opening(room).legibly(within) for room in rooms), key=len)
        if not any(_holds(room * scene.lettering.em * 2, scene) for room in rooms):
            raise InputError(
                f"The first test of this tree has {len(scene) - 1:,} branches, too many to read in one picture. "
                "Save it as SVG, Graphviz or text."
            )
        return Poster(scene, self.caption, theme or self.theme, NO_MARKS)

    def _opening(self, room: QSizeF) -> Opening:
        shown = self.shown
        cards = shown.cards if shown else Cards(Outline(self.tree, self.test_counts, self.every_node), _lettering())
        sideways, root = (shown.sideways, shown.root) if shown else (None, 0)
        return Opening(cards, room * cards.lettering.em, sideways, root, NO_NODES, self.context)

    def _png(self) -> bytes:
        buffer = _buffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def _pdf(self) -> bytes:
        """One page, upright or on its side, and light as paper is."""
        poster, buffer = self._poster(_PAGE_ROOM, _PAGE_ROOM.transposed(), theme=LIGHT), _buffer()
        size, turns = poster.size, QPageLayout.Orientation
        turn = turns.Landscape if size.width() > size.height() else turns.Portrait
        pdf = QPdfWriter(buffer)
        pdf.setTitle(self.caption)
        pdf.setPageLayout(QPageLayout(local_paper(), turn, QMarginsF(28, 28, 28, 28)))
        largest = _LARGEST_PRINT_POINTS / 72 * pdf.resolution() / poster.scene.lettering.em
        scale = min(pdf.width() / size.width(), pdf.height() / size.height(), largest)
        with QPainter(pdf) as painter:
            painter.translate((pdf.width() - scale * size.width()) / 2, 0)
            painter.scale(scale, scale)
            poster.paint(painter)
        return bytes(buffer.data().data())


def _holds(room: QSizeF, scene: TreeScene) -> bool:
    return fitting_zoom(scene, room) >= LEGIBLE_ZOOM


def local_paper() -> QPageSize:
    papers = QPageSize.PageSizeId
    return QPageSize(papers.Letter if QLocale().territory() == QLocale.Country.UnitedStates else papers.A4)


def ensure_application() -> None:
    if not QApplication.instance():
        # Fonts need an application, and a process gets only one, so it is the kind that a later window can use.
        # Linux's own platform wants a display. Elsewhere it does not, and the offscreen one may find no fonts.
        QApplication(["workbench", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])


def _lettering() -> Lettering:
    ensure_application()
    return Lettering(QApplication.font())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer


def _svg(poster: Poster, caption: str) -> str:
    buffer, svg = _buffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(poster.size.toSize())
    svg.setViewBox(QRectF(0, 0, poster.size.width(), poster.size.height()))
    svg.setTitle(one_line(caption) or "Decision tree")
    svg.setDescription("A decision tree")
    with QPainter(svg) as painter:
        poster.paint(painter)
    return _tidied(bytes(buffer.data().data())).decode()


def _tidied(svg: bytes) -> bytes:
    """Qt writes a group for each change of pen, many of them empty, each with a font that its text names again."""
    svg = re.sub(rb"<g [^>]*>\s*</g>\s*|\nfont-family=[^>]*", b"", svg)
    svg = svg.replace(b' vector-effect="none" fill-rule="evenodd"', b"").replace(b' stroke-opacity="1"', b"")
    # It names no font to fall back on.
    for family in set(re.findall(rb'font-family="([^"]*)"', svg)):
        svg = svg.replace(b'font-family="%s"' % family, b"font-family=\"'%s', sans-serif\"" % family)
    return svg
