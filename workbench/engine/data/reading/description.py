"""How a table was read, in a line."""

from collections import Counter

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.options import SEPARATORS
from workbench.engine.wording import counted

_LAYOUTS = {name: f"{name}-separated" for name in SEPARATORS} | {"spaces": "space-separated", "none": "one column of"}
_SAID_IN_THE_LINE = ("Skipped ", "The text is not UTF-8", "The first row is read as data")


def leading_note(data: Dataset) -> str | None:
    """The first note that says more than `reading_text` does."""
    return next((note for note in data.notes if not note.startswith(_SAID_IN_THE_LINE)), None)


def reading_text(data: Dataset) -> str:
    source, found = data.source, data.source.found
    layout = next((_LAYOUTS[name] for name, mark in SEPARATORS.items() if mark == found.separator), None)
    kinds = Counter(attribute.kind for attribute in data.attributes)
    what = {"text": f"{layout or f'“{found.separator}”-separated'} text", "workbook": "a workbook", "frame": "a frame"}
    what |= {files: f"a folder of {files}" for files in ("texts", "pictures")}
    facts = [
        f"Read as {what.get(source.format, source.format)}",
        source.format == "pictures" and f"{found.picture_size} × {found.picture_size} grey pixels",
        found.table and f"“{found.table}”",
        found.encoding not in (None, "utf-8", "ascii") and found.encoding,
        found.skip_rows and f"{counted(found.skip_rows, 'row')} skipped",
        not source.had_header and "no header",
        found.decimal == "," and "decimal comma",
        found.date_order and found.date_order.replace("-", " "),
        ", ".join(f"{kinds[kind]:,} {kind}" for kind in Kind if kinds[kind]),
    ]
    return " · ".join(str(fact) for fact in facts if fact)
