"""The decorator for numba kernels.

numba notices a change only in a kernel's own file, not in the kernels that it calls. So kernels live in `kernels`
folders, call only their neighbours, and are cached under a digest of the whole folder. The cache is the user's,
which also serves a read-only install.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from workbench.engine import first_use

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _cache_folder(source_folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(source_folder.glob("*.py")))
    return str(user_cache_path("workbench", appauthor=False) / "kernels" / hashlib.sha256(sources).hexdigest()[:16])


class _QuickCache(FunctionCache):
    """Before it loads anything, numba's own cache imports the whole compiler and SciPy. Loading needs neither."""

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            if (compiled := self._load_overload(signature, target_context)) is not None:
                return compiled
        first_use.begin_kernel()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        first_use.end_kernel()
        super().save_overload(signature, compiled)


class _CompilerWatch(event.Listener):
    def on_start(self, _: object) -> None:
        first_use.waits.begin()

    def on_end(self, _: object) -> None:
        first_use.waits.end()


event.register("numba:compiler_lock", _CompilerWatch())


def _compile(function: F, **options: Any) -> F:
    # numba reads this setting when a function is decorated; other users of numba in the process keep their own.
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = _cache_folder(Path(inspect.getfile(function)).parent)
    try:
        compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
        compiled._cache = _QuickCache(function)
        return compiled
    finally:
        numba.config.CACHE_DIR = usual_folder


def kernel(function: F) -> F:
    """Compile a function that runs without the interpreter lock."""
    # Said outright, or it would be inherited from an inner kernel that calls this one.
    return _compile(function, _nrt=True)


def inner_kernel(function: F) -> F:
    """Compile a function that only kernels call and that returns no arrays, so it need not count references."""
    return _compile(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


def view_kernel(function: F) -> F:
    """For a function that returns parts of its arrays. It is pasted into callers, and counts references if they do."""
    return _compile(function, inline="always")
