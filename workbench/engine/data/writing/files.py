"""Saving a table in the format that its file name ends in."""

import os
from importlib import import_module
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.data.attribute import Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.errors import InputError
from workbench.engine.saving import is_same_file, replacing
from workbench.engine.wording import listed

# Each has a module of its name here, with a function `write`.
FORMATS = {".csv": "CSV", ".xlsx": "Excel workbook", ".arff": "ARFF", ".json": "JSON", ".parquet": "Parquet"}
_CSV_SEPARATORS = (",", ";", "\t", "|")


def save(
    data: Dataset, path: str | os.PathLike[str], context: Context | None = None, *, like: ReadOptions | None = None
) -> None:
    """Write every row and attribute. A file that was there stays as it is until the new one is whole.

    A CSV file takes the separator and decimal mark of `like`, which is how some file was read.
    """
    ending, source = table_ending(path), data.source
    if len(source.tables) > 1 and is_same_file(path, source.path):
        tables = listed([f"“{name}”" for name in source.tables])
        raise InputError(f"{Path(path).name} holds {tables}, and saving over it would leave one. Use another name.")
    dialect = {}
    if ending == ".csv" and like and like.separator in _CSV_SEPARATORS:
        dialect = {"separator": like.separator, "decimal": like.decimal or ("," if like.separator == ";" else ".")}
    with replacing(path) as draft, draft.open("wb") as file:
        import_module(f"{__package__}{ending}").write(data, file, context or Context(), **dialect)


def table_ending(path: str | os.PathLike[str]) -> str:
    ending = Path(path).suffix.lower()
    if ending not in FORMATS:
        endings = listed(list(FORMATS), conjunction="or")
        raise InputError(f"Cannot tell which format to save {path} in. End its name in {endings}.")
    return ending


def unsaved_facts(data: Dataset) -> list[str]:
    """What a file does not record about this table, and must be said again when it is opened."""
    facts = []
    if ignored := [f"“{attribute.name}”" for attribute in data.attributes if attribute.role is Role.IGNORED]:
        facts.append(f"The file holds {listed(ignored)}, which will no longer be ignored when it is opened.")
    if data.class_index is not None and any(index > data.class_index for index in data.inputs):
        facts.append(f"The class “{data.target.name}” is not the last column, so choose it when the file is opened.")
    return facts
