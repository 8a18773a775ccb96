"""Bytes to UTF-8 text, a block at a time: decoding holds the interpreter lock."""

import io
import logging
from collections.abc import Iterator
from typing import BinaryIO

from workbench.engine.context import Context
from workbench.engine.errors import InputError

_BLOCK = 1 << 17
# The user gets a note instead.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
_CONTROL_CODES = bytes([*range(1, 9), *range(14, 26)])


def as_utf8(file: BinaryIO, asked: str | None, context: Context) -> tuple[bytes, str, tuple[str, ...]]:
    """The text in UTF-8 with line feeds, the encoding that it came in, and a note if that is a guess."""
    encoding, notes = (asked, ()) if asked else _encoding(file, context)
    # With its room made first, the text is never moved or held twice.
    whole = io.BytesIO(bytes(file.seek(0, io.SEEK_END)))
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding, "strict" if asked else "replace") as text:
            block = text.read(_BLOCK).removeprefix("\ufeff").encode(errors="replace")
            is_binary = len(block[:4096].translate(None, _CONTROL_CODES)) < 0.97 * len(block[:4096])
            while block:
                context.check()
                if is_binary or b"\0" in block:
                    raise InputError("it is not a text file. If it is text after all, set its encoding.")
                whole.write(block)
                block = text.read(_BLOCK).encode(errors="replace")
    except LookupError:
        raise InputError(f"there is no encoding called “{encoding}”. Try utf-8, windows-1252 or utf-16.") from None
    except UnicodeError:
        raise InputError(f"it is not text in the {encoding} encoding. Try another.") from None
    whole.truncate()
    return whole.getvalue(), encoding, notes


def _encoding(file: BinaryIO, context: Context) -> tuple[str, tuple[str, ...]]:
    from bs4 import UnicodeDammit

    so_far, is_damaged = list[str](), False
    for block in _blocks(file):
        context.check()
        decoded = UnicodeDammit(block, so_far, user_encodings=["utf-8", "windows-1252"])
        so_far = [str(decoded.original_encoding)]
        is_damaged |= decoded.contains_replacement_characters
    [encoding] = so_far or ["utf-8"]
    if is_damaged:
        return encoding, (
            "Some letters could not be read, and are shown as \ufffd. Set the encoding to get them back.",
        )
    guess = f"The text is not UTF-8, so it is read as {encoding}. Set the encoding if letters look wrong."
    return encoding, () if encoding.startswith("utf") else (guess,)


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    """Each ends between two characters, as four low bytes do in UTF-8, UTF-16 and UTF-32 alike."""
    while block := file.read(_BLOCK):
        parts = [block]
        while not parts[-1][-4:].isascii():
            parts.append(file.read(64))
        yield b"".join(parts)
