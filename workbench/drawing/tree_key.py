"""What the colours of a drawn tree mean."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.drawing.tree_cards import Lettering, Text
from workbench.drawing.tree_colours import inks
from workbench.drawing.tree_outline import SHADES, Outline
from workbench.drawing.tree_painter import write
from workbench.engine.wording import number_text
from workbench.style import Theme


class Key:
    """Classes in their own order or, where there is no room for all, the commonest. For a numeric class, a scale."""

    def __init__(self, outline: Outline, lettering: Lettering, width: float, most_lines: int) -> None:
        self._outline, self._sizes, self._width = outline, lettering, width
        self._line = 1.4 * lettering.em
        # Each entry's colour, if it has one, its words, and the middle of its left side.
        self.entries: list[tuple[int | None, Text, QPointF]] = []
        if outline.tree.is_regression:
            self._place_scale()
        else:
            self._place_classes(most_lines)
        self.height = max(at.y() for *_, at in self.entries) + self._line / 2

    def _fit(self, words: str) -> Text:
        return self._sizes.detail.fit(words, 14 * self._sizes.em)

    def _place_scale(self) -> None:
        low, high = (number_text(mean, 4) for mean in self._outline.mean_range)
        em, middle = self._sizes.em, self._line / 2
        start = self._sizes.detail.fit(f"{self._outline.tree.target.name}: {low}", max(self._width / 2, 14 * em))
        steps = [(step, self._fit(""), QPointF(start.width + (1 + step) * em / 2, middle)) for step in range(SHADES)]
        end = None, self._fit(high), steps[-1][2] + QPointF(1.2 * em, 0)
        self.entries = [(None, start, QPointF(0, middle)), *steps, end]

    def _place_classes(self, most_lines: int) -> None:
        names = self._outline.tree.target.values
        commonest = np.argsort(-self._outline.counts[0], kind="stable").tolist()
        for count in range(min(len(names), 30 * most_lines), -1, -1):
            entries: list[tuple[int | None, str]] = [(index, names[index]) for index in sorted(commonest[:count])]
            more = [(None, f"and {len(names) - count:,} more")] if count < len(names) else []
            if self._flow(entries + more) <= most_lines:
                return

    def _flow(self, entries: list[tuple[int | None, str]]) -> int:
        self.entries, x, line, em = [], 0.0, 0, self._sizes.em
        for hue, words in entries:
            text = self._fit(words)
            if x and x + text.width + em > self._width:
                x, line = 0, line + 1
            self.entries.append((hue, text, QPointF(x, (line + 0.5) * self._line)))
            x += text.width + 2 * em
        return line + 1

    def paint(self, painter: QPainter, theme: Theme) -> None:
        em, is_regression = self._sizes.em, self._outline.tree.is_regression
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for hue, text, at in self.entries:
            if hue is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(inks(theme, hue, is_regression).full)
                painter.drawRoundedRect(QRectF(at.x(), at.y() - 0.35 * em, 0.7 * em, 0.7 * em), 0.15 * em, 0.15 * em)
            if text.words:
                write(painter, self._sizes.detail, QColor(theme.muted), text, at.x() + (hue is not None) * em, at.y())
