"""How much can be read."""

from workbench.engine.errors import InputError

MOST_BYTES = 4 * 2**30
MOST_ATTRIBUTES = 100_000
MOST_JSON_DEPTH = 64
_ALWAYS_FITS = 100 * 2**20


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"it holds {size / 2**30:.1f} GB, and the limit is 4 GB. Use a part of it.")


def check_width(attributes: int) -> None:
    if attributes > MOST_ATTRIBUTES:
        raise InputError(f"it has {attributes:,} columns, and the limit is {MOST_ATTRIBUTES:,}.")


def check_memory(needed: int) -> None:
    if needed > _ALWAYS_FITS:
        import psutil

        if needed > (free := psutil.virtual_memory().available):
            raise InputError(
                f"it needs about {needed / 2**30:.1f} GB of memory, and {free / 2**30:.1f} GB is free. "
                "Close other programs, or use fewer rows or columns."
            )


def check_cells(rows: int, attributes: int) -> None:
    """A small file can stand for a vast table, when its rows are sparse or short."""
    check_width(attributes)
    # Eight bytes a cell, and as much again while the parts are put together.
    check_memory(16 * rows * attributes)
