"""Between lists, numpy and Arrow. Arrow's own conversions import pandas, which takes longer than most files do."""

import re
from collections.abc import Sequence, Sized

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

STRING = pa.large_string()
# Arrow compiles a pattern anew for each call, so Python is quicker on this many strings.
_FEW = 100
_PIECE = 20_000


def strings(texts: Sequence[str]) -> pa.Array:
    joined = "".join(texts)
    if joined.isascii():
        return _cut(joined.encode(), texts)
    return strings_of_bytes([text.encode(errors="replace") for text in texts])


def strings_of_bytes(texts: Sequence[bytes]) -> pa.Array:
    return _cut(b"".join(texts), texts)


def _cut(content: bytes, parts: Sequence[Sized]) -> pa.Array:
    offsets = np.zeros(len(parts) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, parts), np.int64, len(parts)), out=offsets[1:])
    return pa.Array.from_buffers(STRING, len(parts), [None, pa.py_buffer(offsets), pa.py_buffer(content)])


def scalar(text: str) -> pa.Scalar:
    return strings([text])[0]


def null_as_empty(texts: pa.Array) -> pa.Array:
    return pc.coalesce(texts, scalar("")) if texts.null_count else texts


def one_string(content: bytes | memoryview) -> pa.Array:
    """These bytes, uncopied and unchecked, as an array of one string."""
    offsets = pa.py_buffer(np.array([0, len(content)], np.int64))
    return pa.Array.from_buffers(STRING, 1, [None, offsets, pa.py_buffer(content)])


def from_numpy(values: np.ndarray, known: np.ndarray | None = None) -> pa.Array:
    buffers = [None if known is None else _bits(known), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def from_flags(mask: np.ndarray) -> pa.Array:
    return pa.Array.from_buffers(pa.bool_(), len(mask), [None, _bits(mask)])


def to_numpy(array: pa.Array, dtype: type, missing: float = 0) -> np.ndarray:
    """A writable copy of an array whose values have this type already."""
    if not len(array):
        return np.zeros(0, dtype)
    values: np.ndarray = np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :].copy()
    if array.null_count:
        np.putmask(values, flags(array.is_null()), missing)
    return values


def floats(array: pa.Array) -> np.ndarray:
    return to_numpy(array.cast(pa.float64(), safe=False), np.float64, np.nan)


def flags(array: pa.Array) -> np.ndarray:
    """Booleans, with null as false."""
    return to_numpy(array.cast(pa.uint8()), np.bool_)


def taken(array: pa.Array, positions: np.ndarray) -> pa.Array:
    """The values at these positions, and null where a position is negative."""
    return array.take(from_numpy(positions, positions >= 0))


def kept(array: pa.Array, keep: np.ndarray) -> pa.Array:
    return array if keep.all() else array.take(from_numpy(np.flatnonzero(keep)))


def whole(array: pa.Array | pa.ChunkedArray) -> pa.Array:
    if not isinstance(array, pa.ChunkedArray):
        return array
    return array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()


def end_to_end(columns: Sequence[pa.Array | pa.ChunkedArray]) -> pa.Array:
    """Columns of strings as one array."""
    chunks = [chunk for column in columns for chunk in getattr(column, "chunks", [column])]
    return whole(pa.chunked_array([chunk if chunk.type == STRING else chunk.cast(STRING) for chunk in chunks], STRING))


def to_list(texts: pa.Array) -> list[str]:
    """Made in pieces, between which the window's thread has its turn."""
    return [text for start in range(0, len(texts), _PIECE) for text in texts.slice(start, _PIECE).to_pylist()]


def lengths(texts: pa.Array) -> np.ndarray:
    """In bytes."""
    return np.diff(text_bytes(texts)[0])


def as_bytes(texts: pa.Array) -> pa.Buffer:
    """All the strings end to end in UTF-8, which is how Arrow holds them."""
    offsets = text_bytes(texts)[0]
    return texts.buffers()[2][offsets[0] : offsets[-1]]


def text_bytes(texts: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Where each string starts and the last one ends, and the bytes that those positions count."""
    _, offsets, content = texts.buffers()
    return np.frombuffer(offsets, np.int64, len(texts) + 1, 8 * texts.offset), np.frombuffer(content, np.uint8)


def only_where(texts: pa.Array, known: np.ndarray) -> pa.Array:
    """The same strings, uncopied, with null in all other places."""
    offsets = pa.py_buffer(text_bytes(texts)[0])
    return pa.Array.from_buffers(STRING, len(texts), [_bits(known), offsets, texts.buffers()[2]])


def matches(texts: pa.Array, pattern: str) -> np.ndarray:
    """Which strings match in full. The pattern must mean the same to Python and to Arrow."""
    if len(texts) > _FEW:
        return flags(pc.match_substring_regex(texts, f"^(?:{pattern})$"))
    match = re.compile(pattern, re.ASCII).fullmatch
    return np.array([text is not None and match(text) is not None for text in texts.to_pylist()], bool)


def among(texts: pa.Array, lower_case: frozenset[str]) -> np.ndarray:
    """Which strings are in the set, whatever their letter case."""
    if len(texts) > _FEW:
        return flags(pc.is_in(pc.utf8_lower(texts), value_set=strings(list(lower_case))))
    return np.array([text is not None and text.lower() in lower_case for text in texts.to_pylist()], bool)


def encoded(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The different strings in the order first seen, and each one's place among them, or -1 for null."""
    coded = texts.dictionary_encode()
    return coded.dictionary, to_numpy(coded.indices, np.int32, -1)


def _bits(mask: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(mask, bitorder="little"))
