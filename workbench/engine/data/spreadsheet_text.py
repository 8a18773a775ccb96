"""Keeping text from being run as a formula when a spreadsheet opens or pastes it, in a way that can be undone."""

import re
from typing import Any

# These patterns mean the same to Python and to Arrow. Text that looks guarded already is guarded again.
_FORMULA_START = r"^'*[ \t\r\n]*[=+\-@]"
# Signs alone, and numbers, compute nothing.
_HARMLESS = r"^'*(?:[+\-]+|[+\-]?[0-9.,]+(?:[eE][+\-]?[0-9]+)?%?)$"


def inert(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would otherwise compute it."""
    return f"'{text}" if re.match(_FORMULA_START, text) and not re.fullmatch(_HARMLESS, text) else text


def inert_array(texts: Any) -> Any:
    """`inert` for an Arrow array of strings."""
    import pyarrow.compute as pc

    return pc.if_else(_need_guards(texts), pc.utf8_replace_slice(texts, 0, 0, "'"), texts)


def restored_array(texts: Any) -> Any:
    """The texts that `inert_array` was given."""
    import pyarrow.compute as pc

    quoted = pc.starts_with(texts, "'")
    if not pc.any(quoted).as_py():
        return texts
    return pc.if_else(pc.and_(quoted, _need_guards(texts)), pc.utf8_slice_codeunits(texts, 1), texts)


def _need_guards(texts: Any) -> Any:
    import pyarrow.compute as pc

    return pc.and_not(pc.match_substring_regex(texts, _FORMULA_START), pc.match_substring_regex(texts, _HARMLESS))
