"""The versioned zip that holds a model or a project."""

import hashlib
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from workbench import __version__
from workbench.engine import threads
from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped, is_out_of_memory
from workbench.engine.saving import replacing
from workbench.engine.storage.values import ALIGNMENT, Packer, Unknown, unpack

FORMAT_VERSION = 1
_MANIFEST, _CONTENT, _ARRAYS = "manifest.json", "content.json", "arrays.bin"
_MOST_MANIFEST_BYTES = 1 << 16
_CHUNK_BYTES = 1 << 21
# Beyond this, compressing would take longer than everything else together.
_MOST_BYTES_COMPRESSED = 1 << 24


def write_archive(path: str | os.PathLike[str], kind: str, content: Any, context: Context) -> None:
    """`kind` is "model" or "project". The file that was there stays until the new one is whole."""
    packer = Packer()
    root = packer.pack(content)
    text = json.dumps({"objects": packer.objects, "root": root}, allow_nan=False, separators=(",", ":")).encode()
    digest, size, written = hashlib.sha256(text), sum(array.nbytes for array in packer.arrays), 0
    packing = zipfile.ZIP_DEFLATED if size <= _MOST_BYTES_COMPRESSED else zipfile.ZIP_STORED
    with replacing(path) as draft, zipfile.ZipFile(draft, "w", packing, compresslevel=1) as archive:
        archive.writestr(_CONTENT, text, zipfile.ZIP_DEFLATED)
        with archive.open(_ARRAYS, "w", force_zip64=True) as member:
            for array in packer.arrays:
                raw = array.reshape(-1).view(np.uint8).data
                chunks = (raw[start : start + _CHUNK_BYTES] for start in range(0, len(raw), _CHUNK_BYTES))
                for chunk in (*chunks, memoryview(bytes(-len(raw) % ALIGNMENT))):
                    digest.update(chunk)
                    written += member.write(chunk)
                    if len(chunk) > _CHUNK_BYTES // 8:
                        context.progress(written / size, f"Saving {Path(path).name}")
        manifest = {"kind": kind, "version": FORMAT_VERSION, "workbench": __version__, "sha256": digest.hexdigest()}
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))


def read_archive(path: str | os.PathLike[str], kind: str, context: Context) -> Any:
    name = Path(path).name
    try:
        file = Path(path).open("rb")  # noqa: SIM115 (only a failure to open is reported this way)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}.") from error
    with blaming_the_file(f"{name} is damaged, or is not a Workbench {kind}"), file, zipfile.ZipFile(file) as archive:
        return _read_content(archive, _read_manifest(archive, name, kind), name, context)


class Refusal(InputError):
    """A file that is turned down for a known reason."""


@contextmanager
def blaming_the_file(complaint: str) -> Iterator[None]:
    """Damage can raise any exception at all."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal | Stopped) or is_out_of_memory(error):
            raise
        raise InputError(f"{complaint} ({error}).") from error


def _read_manifest(archive: zipfile.ZipFile, name: str, kind: str) -> dict[str, Any]:
    with archive.open(_MANIFEST) as member:
        manifest = json.loads(member.read(_MOST_MANIFEST_BYTES))
    if manifest["kind"] != kind:
        raise Refusal(f"{name} is a {manifest['kind']}, not a {kind}.")
    if manifest["version"] > FORMAT_VERSION:
        raise Refusal(
            f"{name} is too new: Workbench {manifest['workbench']} saved it in format {manifest['version']}, and this "
            f"one reads up to format {FORMAT_VERSION}. Update Workbench to open it."
        )
    return manifest


def _read_content(archive: zipfile.ZipFile, manifest: dict[str, Any], name: str, context: Context) -> Any:
    size = archive.getinfo(_ARRAYS).file_size
    # JSON takes about ten times its size once it is parsed.
    if (needed := size + 10 * archive.getinfo(_CONTENT).file_size) > psutil.virtual_memory().total:
        raise Refusal(f"{name} needs {needed / 1e9:,.1f} GB of memory, which is more than this computer has.")
    text, arrays = archive.read(_CONTENT), np.empty(size, np.uint8)
    digest = hashlib.sha256(text)
    # Touching fresh memory takes as long as reading and checking, so another thread does it.
    with archive.open(_ARRAYS) as member:
        copying = threads.start(lambda: None)
        for start in range(0, size, _CHUNK_BYTES):
            context.progress(start / size, f"Opening {name}")
            chunk = np.frombuffer(member.read(_CHUNK_BYTES), np.uint8)
            digest.update(chunk.data)
            copying.result()
            copying = threads.start(np.copyto, arrays[start : start + _CHUNK_BYTES], chunk)
        copying.result()
    if digest.hexdigest() != manifest["sha256"]:
        raise Refusal(f"{name} has been changed or damaged since it was saved: its checksum does not match.")
    content = json.loads(text)
    try:
        return unpack(content["objects"], content["root"], arrays)
    except Unknown as error:
        raise Refusal(
            f"{name} was saved by Workbench {manifest['workbench']}, and holds something that this one, {__version__}, "
            f"does not know ({error}). Update Workbench to open it."
        ) from error
