"""Showing how a file was read, and changing it."""

from workbench.engine.data.reading.options import ENDINGS

TABLE_PATTERNS = " ".join(f"*.{ending}" for ending in ENDINGS)
FILE_FILTERS = f"Tables ({TABLE_PATTERNS});;All files (*)"
