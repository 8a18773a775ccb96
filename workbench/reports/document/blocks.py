"""The parts of a document. All their text is plain, and is escaped here alone."""

import base64
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from workbench.style import LIGHT, blend

# The room for one picture on a page, in CSS pixels.
PAGE_WIDTH, PICTURE_HEIGHT = 680, 820
# The size of a table's font, and the padding beside its cells.
TABLE_STYLES = {"roomy": (13, 16), "plain": (12, 6), "small": (11, 5), "dense": (9, 3), "fine": (8, 2), "tiny": (7, 2)}

# Qt prints a part of CSS: no borders on paragraphs, and no selectors by position.
_STYLE = f"""
body {{ color: {LIGHT.text}; font-size: 13px; }}
h1 {{ font-size: 24px; font-weight: 600; margin-top: 0; margin-bottom: 4px; }}
h2 {{ font-size: 17px; font-weight: 600; margin-top: 26px; margin-bottom: 6px; color: {LIGHT.accent}; }}
p {{ margin-top: 6px; margin-bottom: 6px; white-space: pre-wrap; }}
p.note {{ color: {LIGHT.muted}; font-size: 11px; }}
p.headline {{ font-size: 19px; font-weight: 600; margin-top: 16px; }}
p.caution {{ color: {LIGHT.caution}; font-weight: 600; }}
pre {{ font-family: Consolas, Menlo, "DejaVu Sans Mono", monospace; font-size: 10px; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }}
td, th {{ vertical-align: top; border-bottom: 1px solid {blend(LIGHT.surface, LIGHT.border, 0.6)}; }}
th {{ color: {LIGHT.muted}; font-weight: 600; }}
""" + "".join(
    f"table.{name} td, table.{name} th {{ font-size: {size}px; padding: {size // 4}px {beside}px; }}\n"
    for name, (size, beside) in TABLE_STYLES.items()
)
_SCREEN_STYLE = f"""
html {{ background: {LIGHT.surface}; print-color-adjust: exact; }}
body {{ font-family: system-ui, sans-serif; line-height: 1.45; max-width: {PAGE_WIDTH + 80}px; margin: 40px auto;
  padding: 0 16px; overflow-wrap: break-word; }}
td {{ font-variant-numeric: tabular-nums; }}
td[align=left] {{ overflow-wrap: anywhere; min-width: 6em; }}
img {{ max-width: 100%; height: auto; }}
h1 ~ h1 {{ margin-top: 56px; padding-top: 28px; border-top: 2px solid {LIGHT.border}; break-before: page; }}
td[align=right] {{ white-space: nowrap; }}
h2 {{ break-after: avoid; }}
tr {{ break-inside: avoid; }}
"""


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2

    def html(self) -> str:
        return f"<h{self.level}>{escape(self.text)}</h{self.level}>"


@dataclass(frozen=True)
class Paragraph:
    text: str
    # "note", "headline" or "caution".
    style: str = "plain"

    def html(self) -> str:
        return f'<p class="{self.style}">{escape(self.text)}</p>' if self.text else ""


@dataclass(frozen=True)
class Listing:
    text: str

    def html(self) -> str:
        return f"<pre>{escape(self.text)}</pre>"


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # The columns of words. The others hold numbers.
    left: Collection[int] = (0,)
    # The colour behind a cell, by its row and column.
    shades: Mapping[tuple[int, int], str] = field(default_factory=dict)
    # One of TABLE_STYLES.
    style: str = "plain"
    is_full_width: bool = True

    def html(self) -> str:
        def line(tag: str, row: int, cells: Sequence[str]) -> str:
            return f"<tr>{''.join(self._cell(tag, row, column, text) for column, text in enumerate(cells))}</tr>\n"

        head = f"<thead>{line('th', -1, self.header)}</thead>"
        body = "".join(line("td", row, cells) for row, cells in enumerate(self.rows))
        width = ' width="100%"' if self.is_full_width else ""
        return f'<table{width} cellspacing="0" class="{self.style}">\n{head}{body}</table>'

    def _cell(self, tag: str, row: int, column: int, text: str) -> str:
        shade = f' bgcolor="{self.shades[row, column]}"' if (row, column) in self.shades else ""
        # After an empty last cell, Qt drops the margin of the next heading.
        content = escape(text) or "&nbsp;"
        return f'<{tag} align="{"left" if column in self.left else "right"}"{shade}>{content}</{tag}>'


@dataclass(frozen=True)
class Picture:
    description: str
    # "png" or "svg+xml".
    kind: str
    content: bytes
    width: float
    height: float

    @property
    def address(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.content).decode()}"

    def html(self) -> str:
        scale = min(1, PAGE_WIDTH / self.width, PICTURE_HEIGHT / self.height)
        size = f'width="{scale * self.width:.0f}" height="{scale * self.height:.0f}"'
        return f'<p><img alt="{escape(self.description)}" {size} src="{self.address}"></p>'


Block = Heading | Paragraph | Listing | Table | Picture


def html_page(title: str, blocks: Sequence[Block], for_screen: bool = True) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{_SCREEN_STYLE if for_screen else ''}</style>\n"
        "</head>\n<body>\n" + "\n".join(filter(None, (block.html() for block in blocks))) + "\n</body>\n</html>\n"
    )


def left_out(count: int, shown: int, things: str, which: str = "the first") -> Paragraph:
    """Says what a list lacks, if it lacks anything."""
    note = f"Of {count:,} {things}, {which} {shown:,} are shown and {count - shown:,} left out."
    return Paragraph(note if count > shown else "", "note")
