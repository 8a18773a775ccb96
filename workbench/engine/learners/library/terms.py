"""The weights of a linear model, in the attributes' own units."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Kind
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.wording import number_text

_DAY = 86400
_ROUNDING = 1e-13
_MOST_TERMS_IN_TEXT = 200
_MOST_SUMS_IN_TEXT = 30


@dataclass(frozen=True, eq=False)
class Terms:
    """Some sums, such as one a class, of an intercept and a coefficient times each term."""

    names: tuple[str, ...]
    # For each term: what its coefficient is for.
    units: tuple[str, ...]
    # A line a term and a column a sum. Effects are for one standard deviation of a number, so they can be compared.
    coefficients: np.ndarray
    effects: np.ndarray
    intercepts: np.ndarray


def terms_of(encoding: Encoding, weights: np.ndarray, intercepts: np.ndarray) -> Terms:
    """From weights with a line for each column. A nominal attribute's first value goes into the intercept."""
    # For each term: its name, its unit, its effect, and how many units that effect is for.
    found: list[tuple[str, str, np.ndarray, float]] = []
    for place, attribute in enumerate(encoding.attributes):
        start, end = encoding.starts[place : place + 2]
        if place >= len(encoding.centres):
            found.append((attribute.name, "each use", weights[start], 1))
        elif attribute.is_nominal and end > start:
            first, *others = (attribute.values[code] for code in encoding.column_codes[start:end])
            intercepts = intercepts + weights[start]
            for value, weight in zip(others, weights[start + 1 : end], strict=True):
                found.append((f"{attribute.name} = {value}", f"against {first}", weight - weights[start], 1))
            if encoding.had_missing[place]:
                found.append((f"{attribute.name} is missing", f"against {first}", -weights[start], 1))
        elif attribute.is_ordered and (scale := encoding.scales[place]):
            intercepts = intercepts - weights[start] * (encoding.centres[place] / scale)
            unit, size = ("each day since 1970", _DAY) if attribute.kind is Kind.DATE else ("each unit", 1)
            found.append((attribute.name, unit, weights[start], scale / size))
    names, units, lines, scales = zip(*found, strict=True) if found else ((), (), (), ())
    effects = np.reshape(lines, (-1, len(intercepts)))
    effects[np.abs(effects) < _ROUNDING * np.abs(effects).max(axis=0, initial=0)] = 0
    return Terms(names, units, effects / np.reshape(scales, (-1, 1)), effects, intercepts)


def terms_text(terms: Terms, titles: list[str]) -> str:
    """A table with a column for each sum. Of very many terms, those with the largest effects."""
    sums = min(len(titles), _MOST_SUMS_IN_TEXT)
    shown = np.sort(np.argsort(-np.abs(terms.effects).max(axis=1), kind="stable")[:_MOST_TERMS_IN_TEXT])
    lines = [["", *titles[:sums]]]
    lines += [[terms.names[term], *map(number_text, terms.coefficients[term, :sums])] for term in shown]
    lines.append(["Intercept", *map(number_text, terms.intercepts[:sums])])
    first, *others = (max(map(len, cells)) for cells in zip(*lines, strict=True))
    text = ["  ".join([line[0].ljust(first), *map(str.rjust, line[1:], others)]) for line in lines]
    if len(shown) < len(terms.names):
        text.append(f"These are the {len(shown)} strongest of {len(terms.names):,} terms.")
    if sums < len(titles):
        text.append(f"These are the first {sums} of {len(titles):,} columns.")
    return "\n".join(text)
