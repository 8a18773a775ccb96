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


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path beside the target, with the same ending, whose file takes the target's place once it is whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".saving-{secrets.token_hex(4)}{target.suffix}")
    try:
        _remove_abandoned_drafts(target.parent)
        draft.touch()
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise InputError(f"Cannot save {path}: {reason}. Nothing there was changed.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
