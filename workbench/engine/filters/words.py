"""Turning text into word counts."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import Dataset, Words
from workbench.engine.errors import InputError
from workbench.engine.filters.choosing import all_names, attributes_parameter, chosen_inputs, free_names, named
from workbench.engine.filters.columns import spliced
from workbench.engine.filters.conversion import codes_of
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.filters.tokens import tokens_of

_ALL = "all text inputs"
_KINDS = (Kind.TEXT, Kind.NOMINAL)
# Prose has at least so many words a text, on average over a sample of about this size.
_LEAST_PROSE_WORDS, _PROSE_SAMPLE = 3, 200
# A Chinese or Japanese character, or else anything between spaces.
_ROUGH_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\s\u3040-\u30ff\u4e00-\u9fff]+")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words kept from one attribute, in alphabetical order."""

    source: str
    words: tuple[str, ...]
    names: tuple[str, ...]
    # Each word's inverse document frequency.
    rarities: np.ndarray


@dataclass(frozen=True, eq=False)
class WordCounting(Transform):
    vocabularies: tuple[Vocabulary, ...]
    measure: str

    @cached_property
    def _attributes(self) -> tuple[Attribute, ...]:
        return tuple(
            Attribute(name, Kind.NUMERIC, declared=True, is_word=True)
            for own in self.vocabularies
            for name in own.names
        )

    def apply(self, data: Dataset) -> Dataset:
        from scipy import sparse

        earlier = [data.words] if data.words else []
        blocks = [words.counts for words in earlier] + [self._measured(data, own) for own in self.vocabularies]
        attributes = (*(word for words in earlier for word in words.attributes), *self._attributes)
        without_texts = spliced(data, {data.index(own.source): () for own in self.vocabularies})
        return replace(without_texts, words=Words(attributes, sparse.hstack(blocks, "csr")) if attributes else None)

    def _measured(self, data: Dataset, vocabulary: Vocabulary) -> Any:
        from scipy import sparse

        words, counts = tokens_of(data, data.index(vocabulary.source), Context())
        places = codes_of(words, vocabulary.words)
        kept = np.flatnonzero(places >= 0)
        counts = counts[:, kept]
        entries = (counts.data.astype(float), places[kept][counts.indices], counts.indptr)
        # Going by way of columns sorts each row's words in one pass.
        measured = sparse.csr_array(entries, shape=(len(data), len(vocabulary.words))).tocsc().tocsr()
        if self.measure == "presence":
            measured.data[:] = 1
        elif self.measure == "tf-idf":
            measured.data *= vocabulary.rarities[measured.indices]
            measured.data /= np.repeat(np.sqrt(measured.power(2).sum(axis=1)), np.diff(measured.indptr))
        return measured

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        sources = {name: own.source for own in self.vocabularies for name in own.names}
        return frozenset(sources.get(name, name) for name in outputs)


def prose_names(data: Dataset) -> tuple[str, ...]:
    """The text inputs that are worth offering for counting. Names and codes would only be learned by heart."""

    def is_prose(column: Any) -> bool:
        sample = (column[row].as_py() for row in range(0, len(column), -(-len(column) // _PROSE_SAMPLE) or 1))
        lengths = [len(_ROUGH_WORD.findall(text[:1000])) for text in sample if text]
        return sum(lengths) >= _LEAST_PROSE_WORDS * max(len(lengths), 1)

    texts = ((i, a) for i, a in enumerate(data.attributes) if a.kind is Kind.TEXT and a.role is Role.INPUT)
    return tuple(attribute.name for index, attribute in texts if is_prose(data.columns[index]))


def _commonest(data: Dataset, index: int, settings: Settings, context: Context) -> tuple[list[str], np.ndarray]:
    """The words that most texts have, and their rarities. The alphabet settles ties."""
    import pyarrow.compute as pc

    from workbench.engine.data.reading import arrays

    words, counts = tokens_of(data, index, context)
    texts = np.bincount(counts.indices, np.repeat(data.weights, np.diff(counts.indptr)), len(words))
    found = np.flatnonzero((texts > 0) & (np.ceil(texts) >= settings["least_texts"]))
    alphabetical = found[arrays.to_numpy(pc.sort_indices(arrays.taken(words, found)), np.int64)]
    kept = alphabetical[np.sort(np.argsort(-texts[alphabetical], kind="stable")[: settings["most_words"]])]
    return arrays.to_list(arrays.taken(words, kept)), np.log((1 + data.weights.sum()) / (1 + texts[kept])) + 1


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    chosen = chosen_inputs(data, settings, _KINDS, lambda index: data.attributes[index].kind is Kind.TEXT)
    if not chosen:
        raise InputError(f"{data.name} has no text input to take words from. Name the attribute that holds the text.")
    found = {data.attributes[index].name: _commonest(data, index, settings, context) for index in chosen}
    taken, is_alone = all_names(data), len(chosen) == 1 and not data.words
    wanted = (word if is_alone else f"{source}: {word}" for source, (words, _) in found.items() for word in words)
    names = iter(free_names((f"{name} (word)" if name in taken else name for name in wanted), taken))
    vocabularies = (
        Vocabulary(source, tuple(words), tuple(islice(names, len(words))), rarities)
        for source, (words, rarities) in found.items()
    )
    return WordCounting(tuple(vocabularies), settings["measure"])


FILTERS = (
    Filter(
        name="words",
        aliases=("StringToWordVector",),
        title="Text to words",
        summary="Replaces text by a number for each word, so that learners can use it.",
        parameters=(
            attributes_parameter("The attributes that hold text.", _KINDS, _ALL),
            Parameter(
                "measure",
                "Measure",
                # As in Weka. With counts, long texts and the commonest words would outweigh all others.
                "presence",
                "Whether a text has the word, how often it has it, or that count weighted by the word's rarity.",
                choices=("presence", "counts", "tf-idf"),
            ),
            Parameter(
                "most_words",
                "Most words",
                5000,
                "For each attribute, the words in most texts are kept.",
                low=1,
                high=100_000,
                step=500,
            ),
            Parameter(
                "least_texts",
                "Least texts",
                1,
                "A word must be in this many texts.",
                low=1,
                high=1_000_000,
                advanced=True,
            ),
        ),
        timing=Timing.LEARNED,
        group=Group.LEARNED,
        describe=lambda s: f"Turn {named(s, _ALL)} into words ({s['measure']}, at most {s['most_words']:,})",
        fit=_fit,
    ),
)
