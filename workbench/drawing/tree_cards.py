"""The words of a tree's nodes and edges, shortened and measured. Each is worked out when it is first drawn."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF

from workbench.drawing import tree_words
from workbench.drawing.tree_outline import Outline
from workbench.engine.wording import counted

_MOST_VALUES_LISTED = 12


class Text(NamedTuple):
    words: str
    width: float


class Card(NamedTuple):
    width: float
    height: float
    title: Text
    details: tuple[Text, ...]
    tested: tuple[Text, ...]
    # On a folded node: how many leaves a click would show.
    link: Text | None


class Face:
    """A font that is as wide at every zoom and on every device."""

    def __init__(self, family: str, pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        self.pixels = pixels
        # Measuring happens on other threads than painting, and a font keeps its glyphs for one thread at a time.
        self.font, measured = QFont(family), QFont(family)
        for font in (self.font, measured):
            font.setPixelSize(pixels)
            font.setWeight(weight)
            font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._metrics = QFontMetricsF(measured)
        self._fitted: dict[tuple[str, float], Text] = {}

    def fit(self, words: str, most: float) -> Text:
        if (words, most) not in self._fitted:
            shown = tree_words.one_line(words[:400])
            width = self._metrics.horizontalAdvance(shown)
            if width > most:
                # Long names often differ only in their ends.
                shown = self._metrics.elidedText(shown, Qt.TextElideMode.ElideMiddle, most)
                width = self._metrics.horizontalAdvance(shown)
            self._fitted[words, most] = Text(shown, width)
        return self._fitted[words, most]


class Lettering:
    """The fonts of a drawing, and the sizes that follow from them."""

    def __init__(self, font: QFont) -> None:
        actual = QFontInfo(font)
        self.family, self.em = actual.family(), actual.pixelSize()
        self.title = Face(self.family, self.em, QFont.Weight.DemiBold)
        self.detail = Face(self.family, round(0.9 * self.em))
        self.line, self.padding, self.bar = 1.2 * self.em, 0.55 * self.em, 0.33 * self.em
        self.label_height = 1.3 * self.em


class Cards:
    def __init__(self, outline: Outline, lettering: Lettering) -> None:
        self.outline, self.lettering = outline, lettering
        self._cards: dict[tuple[int, bool, bool], Card] = {}
        self._labels: dict[int, Text] = {}

    def card(self, node: int, folded: bool, sideways: bool) -> Card:
        if (node, folded, sideways) not in self._cards:
            self._cards[node, folded, sideways] = self._card(node, folded, sideways)
        return self._cards[node, folded, sideways]

    def label(self, node: int) -> Text:
        if node not in self._labels:
            self._labels[node] = self._label(tree_words.edge_values(self.outline, node))
        return self._labels[node]

    def _card(self, node: int, folded: bool, sideways: bool) -> Card:
        """Room is short across the tree, so cards are narrow when it runs down, and low when it runs sideways."""
        outline, sizes = self.outline, self.lettering

        def lines(facts: list[str]) -> tuple[Text, ...]:
            joined = [", ".join(facts)] if sideways and facts else facts
            return tuple(sizes.detail.fit(line, (18 if sideways else 12) * sizes.em) for line in joined)

        title = sizes.title.fit(tree_words.title(outline.tree, node), 14 * sizes.em)
        details = lines(tree_words.training_facts(outline, node, folded))
        tested = lines(tree_words.tested_facts(outline, node, folded))
        texts = (title, *details, *tested)
        link, width, line_count = None, max(text.width for text in texts), len(texts)
        if folded:
            link = sizes.detail.fit(f"+ {counted(outline.leaf_counts[node], 'leaf', 'leaves')}", 12 * sizes.em)
            width = max(width, link.width + sideways * (title.width + 0.8 * sizes.em))
            line_count += not sideways
        height = line_count * sizes.line + sizes.bar + 1.4 * sizes.padding
        return Card(max(width, 2.5 * sizes.em) + 2 * sizes.padding, height, title, details, tested, link)

    def _label(self, values: list[str]) -> Text:
        """As many of the values as fit, and how many more there are."""
        face, most = self.lettering.detail, 11.5 * self.lettering.em
        for count in range(min(len(values), _MOST_VALUES_LISTED), 0, -1):
            words = ", ".join(values[:count]) + (f" +{len(values) - count:,} more" if count < len(values) else "")
            if face.fit(words, 2 * most).width <= most:
                break
        return face.fit(words, most)
