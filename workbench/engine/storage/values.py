"""The engine's values as JSON and raw arrays, and back. Reading builds plain records, and runs nothing from a file."""

import dataclasses
import math
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

_ENGINE = "workbench.engine."
# The parts of the engine whose records a file may name.
_RECORD_HOMES = ("catalogue", "comparing", "data", "evaluation", "filters", "learners", "storage", "trees")
_ARRAY_KINDS = "biuf"
_SCALARS = frozenset({type(None), bool, int, str})
ALIGNMENT = 8


class Unknown(TypeError):
    """A record or field that this release does not have."""


@cache
def _field_names(kind: type) -> Sequence[str] | None:
    """The fields of a frozen dataclass or named tuple; None for any other class."""
    if dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        return [field.name for field in dataclasses.fields(kind) if field.init]
    return getattr(kind, "_fields", None) if issubclass(kind, tuple) else None


@cache
def _type_name(kind: type) -> str:
    name = f"{kind.__module__.removeprefix(_ENGINE)}.{kind.__name__}"
    _named_type(name)
    return name


@cache
def _named_type(name: str) -> Any:
    module, _, short_name = name.rpartition(".")
    if module.split(".")[0] in _RECORD_HOMES and all(part.isidentifier() for part in name.split(".")):
        kind: Any = None
        with suppress(ModuleNotFoundError):
            kind = getattr(import_module(_ENGINE + module), short_name, None)
        defined_there = isinstance(kind, type) and kind.__module__ == _ENGINE + module
        if defined_there and (issubclass(kind, Enum) or _field_names(kind) is not None):
            return kind
    raise Unknown(f"{name} is no record of the engine")


class Packer:
    """Records and arrays go into `objects` once each, after all that they refer to."""

    def __init__(self) -> None:
        self.objects: list[dict[str, Any]] = []
        self.arrays: list[np.ndarray] = []
        self._size = 0
        # Holds each object as well as its number, so that no other can be given its id.
        self._numbers: dict[int, tuple[int, Any]] = {}

    def pack(self, value: Any) -> Any:
        if type(value) in _SCALARS:
            return value
        if type(value) is tuple:
            return [self.pack(item) for item in value]
        if isinstance(value, Enum):
            return {"choice": _type_name(type(value)), "value": value.value}
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return {"number": str(value)}
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, frozenset):
            return {"set": self.pack(sorted(value))}
        if isinstance(value, slice):
            return {"slice": self.pack((value.start, value.stop, value.step))}
        if isinstance(value, Mapping):
            return {"map": self.pack(list(value.items()))}
        if isinstance(value, Sequence) and _field_names(type(value)) is None:
            return [self.pack(item) for item in value]
        if id(value) not in self._numbers:
            self.objects.append(self._pack_object(value))
            self._numbers[id(value)] = len(self.objects) - 1, value
        return {"object": self._numbers[id(value)][0]}

    def _pack_object(self, value: Any) -> dict[str, Any]:
        if isinstance(value, np.ndarray) and value.dtype.kind in _ARRAY_KINDS:
            array = value.astype(value.dtype.newbyteorder("<"), order="C", copy=False)
            offset, self._size = self._size, self._size + array.nbytes + -array.nbytes % ALIGNMENT
            self.arrays.append(array)
            return {"array": array.dtype.str, "shape": array.shape, "offset": offset}
        if "pyarrow" in sys.modules and isinstance(value, sys.modules["pyarrow"].Array):
            return {"texts": self.pack(_text_arrays(value))}
        if "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value):
            parts = value if value.format in ("csr", "csc") else value.tocsr()
            return {
                "sparse": parts.format,
                "shape": parts.shape,
                "parts": self.pack((parts.data, parts.indices, parts.indptr)),
            }
        kind: type = type(value)
        name = _type_name(kind)
        return {"record": name, "fields": {f: self.pack(getattr(value, f)) for f in _field_names(kind) or ()}}


def _text_arrays(texts: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which cells are known, where each starts, and their UTF-8."""
    import pyarrow as pa

    whole = texts.cast(pa.large_string())
    _, starts, letters = whole.buffers()
    offsets = np.frombuffer(starts, np.int64)[whole.offset :][: len(whole) + 1]
    known = whole.is_valid().to_numpy(zero_copy_only=False)
    return known, offsets - offsets[0], np.frombuffer(letters or b"", np.uint8)[offsets[0] : offsets[-1]]


def unpack(objects: list[dict[str, Any]], root: Any, arrays: np.ndarray) -> Any:
    """Raises some exception, of no fixed type, for content that is not as `Packer` writes it."""
    built: list[Any] = []

    def value(packed: Any) -> Any:
        match packed:
            case str() | int() | None:
                return packed
            case [*items]:
                return tuple(map(value, items))
            case {"object": number}:
                return built[number]
            case {"choice": name, "value": chosen} if issubclass(_named_type(name), Enum):
                return _named_type(name)(chosen)
            case {"number": text}:
                return float(text)
            case {"set": items}:
                return frozenset(value(items))
            case {"slice": ends}:
                return slice(*value(ends))
            case {"map": pairs}:
                return dict(value(pairs))
            case {**unknown}:
                raise ValueError(f"unknown kind of value, {list(unknown)}")
        return packed

    for packed in objects:
        match packed:
            case {"array": dtype, "shape": shape, "offset": offset} if np.dtype(dtype).kind in _ARRAY_KINDS:
                built.append(np.ndarray(shape, dtype, arrays, offset))
            case {"texts": parts}:
                built.append(_texts(*value(parts)))
            case {"sparse": "csr" | "csc" as layout, "shape": shape, "parts": parts}:
                built.append(getattr(import_module("scipy.sparse"), f"{layout}_array")(value(parts), tuple(shape)))
                built[-1].check_format(full_check=True)
            case {"record": name, "fields": fields}:
                built.append(_record(name, {field: value(item) for field, item in fields.items()}))
            case _:
                raise ValueError("unknown kind of object")
    return value(root)


def _record(name: str, fields: dict[str, Any]) -> Any:
    kind = _named_type(name)
    if unknown := fields.keys() - (_field_names(kind) or ()):
        raise Unknown(f"{name} has no field called {min(unknown)}")
    record = kind(**fields)
    # Kernels check no bounds, so a record that one walks checks its own.
    if hasattr(record, "validate"):
        record.validate()
    return record


def _texts(known: np.ndarray, offsets: np.ndarray, letters: np.ndarray) -> Any:
    import pyarrow as pa

    buffers = [pa.py_buffer(part) for part in (np.packbits(known, bitorder="little"), offsets, letters)]
    texts = pa.Array.from_buffers(pa.large_string(), len(known), buffers)
    texts.validate(full=True)
    return texts
