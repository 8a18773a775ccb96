"""JSON on standard output, and progress on a terminal."""

import json
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from workbench.engine import first_use
from workbench.engine.context import Context


def _plain(value: Any) -> Any:
    """JSON has no arrays and no NaN."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return None if not math.isfinite(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
    return value


def print_json(value: Any) -> None:
    print(json.dumps(_plain(value)))


@contextmanager
def terminal_context() -> Iterator[Context]:
    """A context that shows progress on a terminal."""

    def show(line: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{line:<60.60}\r", end="", file=sys.stderr, flush=True)

    context = Context(on_progress=lambda share, doing: show(f"{share:4.0%} {doing}"))
    first_use.listeners.append(lambda: show(f"{first_use.COMPILING_NOTE}…"))
    try:
        yield context
    finally:
        first_use.listeners.pop()
        show("")
