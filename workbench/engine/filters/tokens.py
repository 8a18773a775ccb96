"""Counting the words of texts. This learns nothing, so the folds of a table share one count."""

import threading
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.conversion import texts_of

_NOT_A_WORD = r"[^\pL\pN\pM]+"
# These scripts put no spaces between words, so each of their characters counts as one.
_UNSPACED = r"([\p{Han}\p{Hiragana}\p{Katakana}])"
_BYTES_AT_ONCE = 4_000_000


class Tokens(NamedTuple):
    # An Arrow array of different words, and a SciPy CSR array with a line for each text and a column for each word.
    words: Any
    counts: Any


_counted: WeakKeyDictionary[Dataset, dict[int, Tokens]] = WeakKeyDictionary()
_lock = threading.Lock()


def tokens_of(data: Dataset, index: int, context: Context) -> Tokens:
    """The words of a column in small letters. Those that none of these rows has may be listed too, with no counts."""
    source, rows = data.origin()
    with _lock:
        known = _counted.setdefault(source, {})
    if index not in known:
        known[index] = _count(texts_of(source.attributes[index], source.columns[index]), context)
    words, counts = known[index]
    return Tokens(words, counts if rows is None else counts[rows])


def _count(texts: Any, context: Context) -> Tokens:
    """Texts are cut at spaces, which is quick, and only the different pieces meet the slower patterns."""
    import pyarrow as pa
    import pyarrow.compute as pc
    from scipy import sparse

    from workbench.engine.data.reading import arrays

    def pieces_of(start: int) -> Tokens:
        return _tally(pc.ascii_split_whitespace(arrays.null_as_empty(texts.slice(start, at_once))))

    at_once = max(1, len(texts) * _BYTES_AT_ONCE // max(texts.nbytes, 1))
    parts = context.map(pieces_of, range(0, max(len(texts), 1), at_once))
    pieces, piece_codes = arrays.encoded(pa.concat_arrays([part.words for part in parts]))
    spaced = pc.replace_substring_regex(pc.utf8_lower(pieces), _NOT_A_WORD, " ")
    context.check()
    words, words_of_pieces = _tally(pc.ascii_split_whitespace(pc.replace_substring_regex(spaced, _UNSPACED, r" \1 ")))
    real = np.flatnonzero(arrays.lengths(words))
    words_of_pieces = words_of_pieces[:, real]
    places = np.split(piece_codes, np.cumsum([len(part.words) for part in parts]))
    counts = context.map(lambda number: parts[number].counts @ words_of_pieces[places[number]], range(len(parts)))
    return Tokens(arrays.taken(words, real), sparse.vstack(counts, format="csr"))


def _tally(lists: Any) -> Tokens:
    """An item that is twice in a list has two entries, which a product adds up."""
    from scipy import sparse

    from workbench.engine.data.reading import arrays

    items, codes = arrays.encoded(lists.flatten())
    entries = (np.ones(len(codes), np.float32), codes, arrays.to_numpy(lists.offsets, np.int32))
    return Tokens(items, sparse.csr_array(entries, shape=(len(lists), len(items))))
