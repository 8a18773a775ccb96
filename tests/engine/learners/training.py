"""Fitting one model, and tables with words."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Words
from workbench.engine.learners import LEARNERS


def fitted(text, data, context=None):
    spec = LEARNERS.parse(text)
    return LEARNERS[spec.name].fit(data, LEARNERS.settings(spec), context or Context())


def with_random_words(data, words=9, strength=0.7):
    """Each class favours some of the words."""
    favoured = data.labels[:, None] == np.arange(words) % len(data.target.values)
    counts = np.random.default_rng(0).poisson(0.3 + strength * favoured)
    attributes = tuple(Attribute(f"word{i}", Kind.NUMERIC) for i in range(words))
    return replace(data, words=Words(attributes, sparse.csr_array(counts.astype(float))))


def as_columns(data):
    columns = (*data.columns, *data.words.counts.toarray().T.copy())
    return replace(data, attributes=data.attributes + data.words.attributes, columns=columns, words=None)
