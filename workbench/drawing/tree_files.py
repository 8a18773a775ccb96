"""A tree as a file."""

import os
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtSvg import QSvgGenerator

from workbench.drawing.tree_painter import paint_tree
from workbench.drawing.tree_scene import TreeScene
from workbench.engine.errors import InputError
from workbench.engine.saving import replacing
from workbench.engine.trees.tree import Tree
from workbench.style import LIGHT

KINDS = {"svg": "SVG drawing"}


def check_tree_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower()[1:] not in KINDS:
        raise InputError(f"A tree is saved as .svg, not as “{Path(path).name}”.")


def save_tree(tree: Tree, path: str | os.PathLike[str], caption: str = "") -> None:
    check_tree_path(path)
    with replacing(path) as draft:
        draft.write_text(tree_svg(tree, caption), encoding="utf-8")


def tree_svg(tree: Tree, caption: str = "") -> str:
    if not QGuiApplication.instance():
        QGuiApplication(["workbench", "-platform", "offscreen"])
    scene, buffer, svg = TreeScene(tree, QGuiApplication.font()), QBuffer(), QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setViewBox(scene.bounds)
    svg.setTitle(caption)
    with QPainter(svg) as painter:
        paint_tree(painter, scene, LIGHT, scene.bounds)
    return bytes(buffer.data().data()).decode()
