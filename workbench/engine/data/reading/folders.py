"""A folder of texts or of pictures, with a subfolder for each class, as a table with a row for each file."""

# Making a Path takes longer than reading a short file.
# ruff: noqa: PTH113, PTH122, PTH123

import io
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.pixels import pixel_names
from workbench.engine.data.reading import limits
from workbench.engine.data.reading.arrays import only_where, strings
from workbench.engine.data.reading.decoding import as_utf8
from workbench.engine.data.reading.options import USUAL_PICTURE_SIZE, ReadOptions, Source
from workbench.engine.data.reading.words import quoted
from workbench.engine.errors import InputError
from workbench.engine.wording import counted

_PICTURE_ENDINGS = {"png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pgm", "ppm", "pbm"}
_TEXT_ENDINGS = {"txt", "text", "md", "eml", ""}
_HIDDEN_STARTS = (".", "__MACOSX")
_MOST_FILES = 1_000_000
_FILES_A_REPORT = 64


class _File(NamedTuple):
    # Its subfolder, or "" for a file that lies loose.
    label: str
    # The rest of its path, which does not give the class away.
    name: str

    def __str__(self) -> str:
        return _printable(f"{self.label}/{self.name}".lstrip("/"))

    def within(self, folder: Path) -> str:
        return f"{folder}/{self.label}/{self.name}"

    @property
    def ending(self) -> str:
        return os.path.splitext(self.name)[1][1:].lower()


def read_folder(folder: Path, options: ReadOptions, needs_classes: bool, context: Context) -> Dataset:
    files, hidden = _list_files(folder, context)
    candidates = [file for file in files if file.label] or ([] if needs_classes else files)
    pictures = [file for file in candidates if file.ending in _PICTURE_ENDINGS]
    texts = [file for file in candidates if file.ending in _TEXT_ENDINGS]
    if not (pictures or texts):
        raise InputError("it has no subfolders with text files or pictures. Put each class in a subfolder of its own.")
    if len(pictures) >= len(texts):
        from workbench.engine.data.reading.pictures import read_picture

        size = options.picture_size or USUAL_PICTURE_SIZE
        limits.check_cells(len(pictures), size * size)
        source = Source("pictures", options, replace(options, picture_size=size))
        cells, notes = _read_each(folder, pictures, partial(read_picture, size=size), context)
        attributes = [Attribute(name, Kind.NUMERIC, declared=True) for name in pixel_names(size)]
        pixels, wanted = np.array(list(cells.values())), pictures
        columns = [pixels[:, place].astype(float) for place in range(size * size)]
    else:
        source, wanted = Source("texts", options, options), texts
        total = sum(os.lstat(file.within(folder)).st_size for file in texts)
        limits.check_size(total)
        limits.check_memory(4 * total)
        # Threads would only fight over the interpreter.
        read = partial(_read_text, encoding=options.encoding, context=context)
        cells, notes = _read_each(folder, texts, read, context.with_threads(1))
        attributes, columns = [Attribute("text", Kind.TEXT, declared=True)], [_text_column(list(cells.values()))]
    strays = sorted(map(str, set(files) - set(wanted)))
    for names, what in ((strays, f"not among the {source.format} of a class"), (hidden, "hidden")):
        if names:
            notes.append(f"Passed over, as {what}: {quoted(names)}.")
    attributes.insert(0, Attribute("file", Kind.TEXT, role=Role.IDENTIFIER, declared=True))
    columns.insert(0, _text_column([_printable(file.name) for file in cells]))
    data = replace(
        Dataset.of(_printable(folder.resolve().name), attributes, columns), notes=tuple(notes), source=source
    )
    return _with_classes(data, [file.label for file in cells])


def _list_files(folder: Path, context: Context) -> tuple[list[_File], list[str]]:
    """The files in order, however deep, and the names of what is hidden."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be listed ({error.strerror}).")

    files: list[_File] = []
    hidden: list[str] = []
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(_HIDDEN_STARTS):
            hidden.append(entry.name)
        elif not entry.is_dir():
            files.append(_File("", entry.name))
        else:
            for place, subfolders, names in os.walk(entry, onerror=refuse):
                context.progress(0, f"Listing {folder.name}")
                hidden += [name for name in subfolders + names if name.startswith(_HIDDEN_STARTS)]
                subfolders[:] = [name for name in subfolders if not name.startswith(_HIDDEN_STARTS)]
                inside = "".join(f"{part}/" for part in Path(place).relative_to(entry).parts)
                files += [_File(entry.name, inside + name) for name in names if not name.startswith(_HIDDEN_STARTS)]
                if len(files) > _MOST_FILES:
                    raise InputError(f"it holds over {_MOST_FILES:,} files, which is the limit.")
    return sorted(files), sorted(set(map(_printable, hidden)))


def _read_each(
    folder: Path, files: list[_File], read: Callable[[str], Any], context: Context
) -> tuple[dict[_File, Any], list[str]]:
    """What each readable file holds, and a note on each of the others."""

    def outcome(file: _File) -> Any:
        context.check()
        path = file.within(folder)
        try:
            return read(path) if os.path.isfile(path) else InputError("it is not an ordinary file.")
        except InputError as error:
            return error

    def read_batch(start: int) -> list[Any]:
        context.progress(start / len(files), f"Reading {counted(len(files), 'file')}")
        return [outcome(file) for file in files[start : start + _FILES_A_REPORT]]

    batches = context.map(read_batch, range(0, len(files), _FILES_A_REPORT))
    outcomes = dict(zip(files, (each for batch in batches for each in batch), strict=True))
    failures = {file: error for file, error in outcomes.items() if isinstance(error, InputError)}
    if len(failures) == len(files):
        raise InputError(f"none of its files can be read. Take “{files[0]}”: {failures[files[0]]}")
    notes = [f"“{file}” is left out: {error}" for file, error in failures.items()]
    return {file: cell for file, cell in outcomes.items() if file not in failures}, notes


def _read_text(path: str, encoding: str | None, context: Context) -> str:
    try:
        with open(path, "rb") as file:
            return as_utf8(io.BytesIO(file.read()), encoding, context)[0].decode().strip()
    except OSError as error:
        raise InputError(f"it cannot be opened ({error.strerror}).") from error


def _text_column(texts: list[str]) -> pa.Array:
    return only_where(strings(texts), np.array([bool(text) for text in texts]))


def _with_classes(data: Dataset, labels: list[str]) -> Dataset:
    codes = {label: code for code, label in enumerate(dict.fromkeys(filter(None, labels)))}
    if not codes:
        return data
    target = Attribute("class", Kind.NOMINAL, tuple(map(_printable, codes)), declared=True)
    column = np.array([codes[label] for label in labels], np.int32)
    attributes, columns = (*data.attributes, target), (*data.columns, column)
    return replace(data, attributes=attributes, columns=columns, class_index=len(attributes) - 1)


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="backslashreplace").decode()
