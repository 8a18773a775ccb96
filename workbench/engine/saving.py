"""Writing a file so that a failure never harms the one that was there."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.engine.errors import InputError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path beside the target, with the same ending, whose file takes the target's place once it is whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".saving-{secrets.token_hex(4)}{target.suffix}")
    try:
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
