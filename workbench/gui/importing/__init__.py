"""Showing how a file was read, and changing it."""

from workbench.engine.data.reading.options import ENDINGS

FILE_FILTERS = f"Tables ({' '.join(f'*.{ending}' for ending in ENDINGS)});;All files (*)"
