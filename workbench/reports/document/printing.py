"""A document's HTML on numbered pages."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from PySide6.QtCore import QBuffer, QEventLoop, QIODevice, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPageLayout,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtSvg import QSvgRenderer
from shiboken6 import delete

from workbench.drawing.tree_files import ensure_application, local_paper
from workbench.engine.context import Context
from workbench.engine.wording import shortened
from workbench.reports.document.blocks import Block, Picture, html_page
from workbench.style import LIGHT

_MARGIN_POINTS, _FOOTER_PIXELS, _CSS_DPI = 40, 30, 96
# A section of up to this share of a page stays whole. A longer one needs so many pixels to start on a page.
_LONGEST_UNBROKEN, _LEAST_PIXELS_BELOW = 0.6, 150
# The pixels that a table takes below its last line. If they spill over, Qt repeats its headings on the next page.
_TABLE_FOOT = 24


def pdf_bytes(title: str, chapters: Sequence[Sequence[Block]], context: Context) -> bytes:
    """Each chapter starts on a new page. Any thread may call this."""
    ensure_application()
    # A document's layout starts timers. A thread that Qt did not start can have them only once it has an event loop.
    QEventLoop()
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setTitle(title)
    pdf.setResolution(_CSS_DPI)
    pdf.setPageLayout(QPageLayout(local_paper(), QPageLayout.Orientation.Portrait, QMarginsF(*[_MARGIN_POINTS] * 4)))
    size = QSizeF(pdf.width(), pdf.height() - _FOOTER_PIXELS)
    with ExitStack() as cleaning:
        pages = []
        for blocks in chapters:
            context.check()
            document = laid_out(title, blocks, size, pdf)
            # Timers must end on their own thread, but after a Stop the traceback would carry them off to another.
            cleaning.callback(delete, document)
            pictures = zip((b for b in blocks if isinstance(b, Picture)), picture_places(document), strict=True)
            drawings = [(picture, place) for picture, place in pictures if picture.kind != "png"]
            pages += [(document, drawings, page * size.height()) for page in range(document.pageCount())]
        with QPainter(pdf) as painter:
            painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
            for number, (document, drawings, top) in enumerate(pages, 1):
                context.check()
                if number > 1:
                    pdf.newPage()
                _paint_page(painter, document, drawings, QRectF(0, top, size.width(), size.height()))
                _paint_footer(painter, QRectF(0, 0, pdf.width(), pdf.height()), title, f"{number} of {len(pages)}")
    return bytes(buffer.data().data())


def _paint_page(
    painter: QPainter, document: QTextDocument, drawings: list[tuple[Picture, QRectF]], shown: QRectF
) -> None:
    painter.save()
    painter.translate(0, -shown.top())
    document.drawContents(painter, shown)
    for picture, place in drawings:
        if shown.contains(place.center()):
            QSvgRenderer(picture.content).render(painter, place)
    painter.restore()


def laid_out(title: str, blocks: Sequence[Block], page: QSizeF, pdf: QPdfWriter) -> QTextDocument:
    # Qt would turn a drawing into pixels, so an empty one holds its place, and it is painted there afterwards.
    empty = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'
    held = [replace(b, content=empty) if isinstance(b, Picture) and b.kind != "png" else b for b in blocks]
    document = QTextDocument()
    document.documentLayout().setPaintDevice(pdf)
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(html_page(title, held, for_screen=False))
    document.setPageSize(page)
    headings = [block for block in _text_blocks(document) if block.blockFormat().headingLevel()]
    for heading, following in zip(headings, [*headings[1:], None], strict=True):
        top, height = _first_line(document, heading).top(), page.height()
        end = _first_line(document, following.previous() if following else document.lastBlock()).bottom() + _TABLE_FOOT
        first = _first_line(document, heading.next()).bottom()
        kept = end if end - top < _LONGEST_UNBROKEN * height else max(first, top + _LEAST_PIXELS_BELOW)
        if kept // height > top // height:
            form = heading.blockFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(heading).setBlockFormat(form)
            # Qt's own update after an edit leaves some later blocks where they were.
            document.setPageSize(page)
    return document


def _text_blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return (document.findBlockByNumber(number) for number in range(document.blockCount()))


def _first_line(document: QTextDocument, block: QTextBlock) -> QRectF:
    whole, layout = document.documentLayout().blockBoundingRect(block), block.layout()
    return layout.lineAt(0).naturalTextRect().translated(whole.topLeft()) if layout.lineCount() else whole


def picture_places(document: QTextDocument) -> Iterator[QRectF]:
    for block in _text_blocks(document):
        for part in block.textFormats():
            if part.format.isImageFormat():
                image = part.format.toImageFormat()
                yield QRectF(_first_line(document, block).topLeft(), QSizeF(image.width(), image.height()))


def _paint_footer(painter: QPainter, page: QRectF, title: str, number: str) -> None:
    font = QFont()
    font.setPixelSize(10)
    painter.setFont(font)
    painter.setPen(QColor(LIGHT.muted))
    painter.drawText(page, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, shortened(title, 80))
    painter.drawText(page, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, number)
