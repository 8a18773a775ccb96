"""Keeping text from being run as a formula when a spreadsheet opens or pastes it."""

import re

_FORMULA_START = re.compile(r"\s*[=+\-@]")
# Signs alone, and numbers, compute nothing.
_HARMLESS = re.compile(r"[+\-]+|[+\-]?[\d.,]+(?:[eE][+\-]?\d+)?%?")


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise compute it."""
    return f"'{text}" if _FORMULA_START.match(text) and not _HARMLESS.fullmatch(text) else text
