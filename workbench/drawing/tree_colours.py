"""The colours of a drawn tree."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from workbench.drawing.tree_outline import SHADES
from workbench.style import DARK, NO_CLASS_COLOUR, Theme, blend, class_colour


class Inks(NamedTuple):
    full: QColor
    # For a leaf's face, its rim, and an edge.
    tint: QColor
    rim: QColor
    edge: QColor


def shade(step: int) -> str:
    """From blue for the lowest mean, through grey, to orange for the highest."""
    lean = 2 * step / (SHADES - 1) - 1
    return blend(NO_CLASS_COLOUR, class_colour(0 if lean < 0 else 1), abs(lean) ** 0.7)


@cache
def inks(theme: Theme, hue: int, is_regression: bool) -> Inks:
    colour = shade(hue) if is_regression else class_colour(hue)
    shares = (1, 0.24, 0.85, 0.75) if theme is DARK else (1, 0.16, 0.75, 0.58)
    return Inks(*(QColor(blend(theme.surface, colour, share)) for share in shares))


@cache
def neutral(theme: Theme) -> QColor:
    """For what belongs to no one class."""
    return QColor(blend(theme.border, theme.muted, 0.25))
