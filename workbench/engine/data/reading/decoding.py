"""Bytes to text."""

from bs4 import UnicodeDammit

from workbench.engine.errors import InputError


def decode(content: bytes) -> str:
    """The text of a file, with every line ending in a line feed."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    if text is None or "\0" in text:
        raise InputError("it is not a text file.")
    if not text or text.isspace():
        raise InputError("the file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
