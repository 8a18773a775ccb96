"""Bytes to UTF-8 text, and text to blocks of lines."""

import codecs
import logging
from collections.abc import Iterator

from workbench.engine.errors import InputError

BLOCK_BYTES = 1 << 21
# The user gets a note instead.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
_CONTROL_CODES = bytes([*range(1, 9), *range(14, 26)])


def as_utf8(content: bytes, encoding: str | None = None) -> tuple[bytes, str, tuple[str, ...]]:
    """The text in UTF-8 with line feeds, the encoding that it came in, and a note if that is a guess."""
    notes: tuple[str, ...] = ()
    if encoding:
        content = _decoded_as(content, encoding)
    elif content:
        from bs4 import UnicodeDammit

        decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
        content, encoding = (decoded.unicode_markup or "").encode(errors="replace"), decoded.original_encoding
        if decoded.contains_replacement_characters:
            notes = ("Some letters could not be read, and are shown as \ufffd. Set the encoding to get them back.",)
        elif not str(encoding).startswith("utf"):
            notes = (f"The text is not UTF-8, so it is read as {encoding}. Set the encoding if letters look wrong.",)
    start = content[:4096]
    if b"\0" in content or len(start.translate(None, _CONTROL_CODES)) < 0.97 * len(start):
        raise InputError("it is not a text file. If it is text after all, set its encoding.")
    if b"\r" in content or content.startswith(codecs.BOM_UTF8):
        first = len(codecs.BOM_UTF8) if content.startswith(codecs.BOM_UTF8) else 0
        parts = (content[begin:end] for begin, end in line_blocks(content, first, BLOCK_BYTES))
        content = b"".join(part.replace(b"\r\n", b"\n").replace(b"\r", b"\n") for part in parts)
    if not content or content.isspace():
        raise InputError("it is empty.")
    return content, encoding or "utf-8", notes


def _decoded_as(content: bytes, encoding: str) -> bytes:
    try:
        return content.decode(encoding).encode(errors="replace")
    except LookupError:
        raise InputError(f"there is no encoding called “{encoding}”. Try utf-8, windows-1252 or utf-16.") from None
    except UnicodeError:
        raise InputError(f"it is not text in the {encoding} encoding. Try another.") from None


def line_end(content: bytes, position: int) -> int:
    """Where the next line starts."""
    return content.find(b"\n", position) + 1 or len(content)


def line_blocks(content: bytes, start: int, size: int) -> Iterator[tuple[int, int]]:
    """Spans of whole lines, each of about this size."""
    while start < len(content):
        end = line_end(content, start + size)
        yield start, end
        start = end


def block_size(columns: int) -> int:
    """Each column of each block has a fixed cost, so wide tables get larger blocks."""
    return min(max(BLOCK_BYTES, 8192 * columns), 16 * BLOCK_BYTES)


def line_number(content: bytes, position: int) -> int:
    starts = range(0, position, BLOCK_BYTES)
    return 1 + sum(content.count(b"\n", start, min(start + BLOCK_BYTES, position)) for start in starts)
