"""Finding lines, and blocks of them, in UTF-8 text."""

from collections.abc import Iterator

BLOCK_BYTES = 1 << 21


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
