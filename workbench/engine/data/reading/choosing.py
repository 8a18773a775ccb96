"""Which of a file's tables to read."""

from workbench.engine.data.reading.options import AmbiguousFile, Source
from workbench.engine.data.reading.words import quoted


def chosen_table(source: Source) -> str:
    """The one that was asked for, or the only one."""
    asked, tables = source.asked.table, source.tables
    if asked in tables or (asked is None and len(tables) == 1):
        return tables[0] if asked is None else asked
    cause = "it holds several tables" if asked is None else f"it has no table called “{asked}”, only these"
    raise AmbiguousFile(f"{cause}: {quoted(list(tables), most=12)}.", "table", tables, source.format)
