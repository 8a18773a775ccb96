"""Opening a file, whatever its format."""

import os
import re
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.data.class_choice import with_class, with_default_class
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.arff import read_arff
from workbench.engine.data.reading.decoding import decode
from workbench.engine.data.reading.delimited import read_delimited
from workbench.engine.data.reading.inference import typed_dataset
from workbench.engine.data.reading.json_tables import read_json
from workbench.engine.errors import InputError

_ARFF_START = re.compile(r"(?:\s*%[^\n]*\n)*\s*@relation\b", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\[\s*[\[{]|\{\s*")')


def load(path: str | os.PathLike[str], *, class_name: str | None = None, context: Context | None = None) -> Dataset:
    """Read a table. Its class is the last usable attribute, unless one is named."""
    path, context = Path(path), context or Context()
    try:
        data = _read(path, context)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror or error}.") from error
    except InputError as error:
        raise InputError(f"Cannot read {path.name}: {error}") from error
    return with_default_class(data) if class_name is None else with_class(data, class_name)


def _read(path: Path, context: Context) -> Dataset:
    context.progress(0, f"Reading {path.name}")
    text, suffix = decode(path.read_bytes()), path.suffix.lower()
    if suffix == ".arff" or _ARFF_START.match(text):
        return read_arff(path.name, text, context)
    grid = read_json(text) if suffix == ".json" or _JSON_START.match(text) else read_delimited(text)
    return typed_dataset(path.name, grid, context)
