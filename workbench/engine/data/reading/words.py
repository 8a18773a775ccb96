"""Columns of words: nominal values, or text."""

import numpy as np
import pyarrow.compute as pc

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import MISSING_CODE, Column
from workbench.engine.data.reading import arrays
from workbench.engine.data.reading.cells import Cells
from workbench.engine.wording import listed

_ANSWERS = ({"y", "n"}, {"t", "f"}, {"m", "f"})
_SHORT_WORDS = frozenset({"no", "ok"})
# ISO 3166 countries, and the usual names of regions.
_PLACES = (
    "A[DEFGILMOQRSTUWXZ]|B[ABDEFGHIJLMNOQRSTVWYZ]|C[ACDFGHIKLMNORUVWXYZ]|D[EJKMOZ]|E[CEGHRST]|F[IJKMOR]"
    "|G[ABDEFGHILMNPQRSTUWY]|H[KMNRTU]|I[DELMNOQRST]|J[EMOP]|K[EGHIMNPRWYZ]|L[ABCIKRSTUVY]|M[ACDEFGHKLMNOPQRSTUVWXYZ]"
    "|N[CEFGILOPRUZ]|OM|P[AEFGHKLMNRSTWY]|QA|R[EOSUW]|S[ABCDEGHIJKLMNORSTVXYZ]|T[CDFGHJKLMNORTVWZ]|U[AGMSYZ]"
    "|V[ACEGINU]|W[FS]|Y[ET]|Z[AMW]|UK|EU|OC|APAC|EMEA|LATAM"
)


def is_text(known: int, different: int) -> bool:
    return 10 <= known == different or different > max(20, known / 2)


def quoted(words: list[str], most: int = 5) -> str:
    """Words for a message, cut short where they are long or many."""
    return listed([f"“{word if len(word) <= 60 else word[:59] + '…'}”" for word in words], most)


def words_column(name: str, cells: Cells, kind: Kind | None = None) -> tuple[Attribute, Column, list[str]]:
    """The column as nominal or as text, whichever it is unless `kind` says, with notes."""
    known, notes = ~cells.is_missing, []
    if cells.options.missing is None and (na := _na_as_place(cells)) is not None:
        known[na] = True
        notes.append(
            f"“NA” in “{name}” is kept as a value, because the others are codes of countries or regions. "
            "If it means missing, list it among the missing marks."
        )
    values, counts = arrays.kept(cells.values, known), cells.counts[known]
    groups = _case_groups(values, cells.options.merge_case)
    different = int(groups.max(initial=-1)) + 1
    places = np.full(len(known) + 1, MISSING_CODE, np.int32)
    if kind is Kind.TEXT or (kind is None and is_text(int(counts.sum()), different)):
        places[:-1][known] = np.arange(len(values))
        return Attribute(name, Kind.TEXT), arrays.taken(values, places[cells.codes]), notes
    places[:-1][known] = groups
    if different < len(values):
        by_count = np.argsort(-counts, kind="stable")
        commonest = by_count[np.unique(groups[by_count], return_index=True)[1]]
        merged = arrays.to_list(arrays.kept(values, commonest[groups] != np.arange(len(values))))
        notes.append(
            f"In “{name}”, values that differ only in letter case are one: {quoted(merged)} took the commonest "
            "spelling. Switch off merging to keep them apart."
        )
        values = arrays.taken(values, commonest)
    return Attribute(name, Kind.NOMINAL, tuple(arrays.to_list(values))), places[cells.codes], notes


def _na_as_place(cells: Cells) -> int | None:
    if not cells.is_missing.any() or not (is_na := arrays.matches(cells.values, "NA")).any():
        return None
    is_place = arrays.matches(cells.values, _PLACES)[~cells.is_missing]
    return int(is_na.argmax()) if is_place.sum() >= 2 and 5 * is_place.sum() >= 4 * len(is_place) else None


def _case_groups(values: Column, merge: bool | None) -> np.ndarray:
    """A number for each value, shared by those that are one, and counting up in the order first seen."""
    if merge is False:
        return np.arange(len(values))
    lower = pc.utf8_lower(values)
    folded, groups = arrays.encoded(lower)
    if merge or len(folded) == len(values):
        return groups
    is_code = (arrays.floats(pc.utf8_length(values)) <= 2) & ~arrays.among(values, _SHORT_WORDS)
    codes = set(arrays.kept(lower, is_code).to_pylist())
    if 2 * is_code.sum() <= len(values) or any(codes <= answers for answers in _ANSWERS):
        return groups
    return arrays.encoded(pc.if_else(arrays.from_flags(is_code), values, lower))[1]
