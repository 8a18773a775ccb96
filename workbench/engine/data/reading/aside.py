"""Reading in the worker process, for the formats whose libraries hold the interpreter lock or ignore Stop."""

from collections.abc import Callable
from pickle import PickleBuffer
from typing import Any, TypeVar

from workbench.engine.context import Context

R = TypeVar("R")
# A file of this size is read before the window would notice.
_FEW_BYTES = 300_000


def read_aside(read: Callable[..., R], size: float, context: Context, *arguments: Any) -> R:
    """`read(*arguments, context)`. An argument that is bytes may arrive as another kind of buffer."""
    if not context.interactive or size <= _FEW_BYTES:
        return read(*arguments, context)
    from workbench.engine import workers

    uncopied = (PickleBuffer(argument) if isinstance(argument, bytes) else argument for argument in arguments)
    return workers.call_with_context(context, read, *uncopied)
