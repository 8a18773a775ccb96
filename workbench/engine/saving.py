"""Writing a file so that a failure never harms the one that was there."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.engine.errors import InputError

# A younger draft may belong to a save that is still going on.
_ABANDONED_AFTER_SECONDS = 3600
# Windows cannot rename a file that is open, and a virus scanner opens each new one for a moment.
_PAUSES_BEFORE_RETRYING = (0.05, 0.1, 0.2, 0.4, 0.8)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path beside the target, with the same ending, whose file takes the target's place once it is whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".saving-{secrets.token_hex(4)}{target.suffix}"
    try:
        if target.exists():
            _check_replaceable(target)
        _remove_abandoned_drafts(target.parent)
        draft.touch()
        if target.exists():
            # Memory sticks and network drives may have no permissions to set.
            with suppress(OSError):
                shutil.copymode(target, draft)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        _move(draft, target)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot save {path}: {reason}. Nothing there was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _check_replaceable(target: Path) -> None:
    """Renaming would go ahead in both cases, as only the folder's permissions count for that."""
    if not target.is_file():
        raise OSError("it is a folder or a device, so choose another name")
    if not os.access(target, os.W_OK):
        raise OSError("it is read-only, so choose another name")


def _move(draft: Path, target: Path) -> None:
    for pause in _PAUSES_BEFORE_RETRYING:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    try:
        draft.replace(target)
    except PermissionError as error:
        raise OSError("it seems to be open in another program, so close it there or choose another name") from error


def is_same_file(one: str | os.PathLike[str], other: str | os.PathLike[str]) -> bool:
    try:
        return Path(one).samefile(other)
    except OSError:
        return False


def _remove_abandoned_drafts(folder: Path) -> None:
    """A program that is killed while saving cannot remove its own."""
    for draft in folder.glob(f".saving-{'[0-9a-f]' * 8}.*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
