"""Qt reads Markdown, but gives it no anchors, little room and no theme. These are added here."""

from collections.abc import Iterator

from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
    QTextTableCellFormat,
)

from workbench.gui.manual.pages import anchor_of
from workbench.style import Theme, blend

_DIALECT = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_CODE_SCALE = 0.92


def typeset(document: QTextDocument, markdown: str, font: QFont, colours: Theme) -> None:
    line = QFontMetrics(font).height()
    document.setDefaultFont(font)
    document.setMarkdown(markdown, _DIALECT)
    document.setDocumentMargin(line)
    document.setIndentWidth(1.6 * line)
    # One edit, so that the page is laid out once.
    editing = QTextCursor(document)
    editing.beginEditBlock()
    for block in blocks(document):
        _set_block(block, line, colours)
    for piece in list(pieces(document)):
        _set_piece(piece, font, colours)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame, line, colours)
    editing.endEditBlock()


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def pieces(document: QTextDocument) -> Iterator[QTextCursor]:
    """A selection of each run of text, or picture, that has one format."""
    for block in blocks(document):
        for run in block.textFormats():
            piece = QTextCursor(document)
            piece.setPosition(block.position() + run.start)
            piece.setPosition(piece.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            yield piece


def heading_at(document: QTextDocument, anchor: str) -> QTextBlock | None:
    headings = (block for block in blocks(document) if block.blockFormat().headingLevel())
    return next((block for block in headings if anchor_of(block.text()) == anchor), None)


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


def _set_block(block: QTextBlock, line: int, colours: Theme) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    if form.headingLevel():
        above, below = 1.1 * bool(block.position()), 0.4
    elif _is_code(block):
        above, below = 0.6 * (not _is_code(block.previous())), 0.6 * (not _is_code(block.next()))
        form.setBackground(QColor(blend(colours.surface, colours.muted, 0.1)))
        form.setNonBreakableLines(False)
    elif cursor.currentTable():
        above = below = 0
    else:
        above = below = 0.25 if block.textList() else 0.6
        form.setLineHeight(0.15 * line, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    form.setTopMargin(above * line)
    form.setBottomMargin(below * line)
    cursor.setBlockFormat(form)


def _set_piece(piece: QTextCursor, font: QFont, colours: Theme) -> None:
    form, change = piece.charFormat(), QTextCharFormat()
    if form.isAnchor():
        change.setForeground(QColor(colours.accent))
    if level := piece.blockFormat().headingLevel():
        # Qt forgets both from the first `code` in a heading onwards.
        change.setFontWeight(QFont.Weight.Bold)
        change.setProperty(QTextFormat.Property.FontSizeAdjustment, 4 - level)
    elif form.fontFixedPitch() or _is_code(piece.block()):
        change.setFontPointSize(_CODE_SCALE * font.pointSizeF())
    piece.mergeCharFormat(change)


def _set_table(table: QTextTable, line: int, colours: Theme) -> None:
    form = table.format()
    form.setBorder(0)
    form.setBorderCollapse(True)
    form.setCellSpacing(0)
    form.setCellPadding(0.3 * line)
    form.setTopMargin(0.3 * line)
    form.setBottomMargin(0.3 * line)
    table.setFormat(form)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            ruled = QTextTableCellFormat()
            ruled.setRightPadding(0.8 * line)
            ruled.setBottomBorder(1)
            ruled.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            ruled.setBottomBorderBrush(QColor(colours.border))
            cell.setFormat(ruled)
