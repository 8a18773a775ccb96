"""Work that cannot watch the stop flag, or holds the interpreter lock: in the window it runs in another process."""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import IO, Any, TypeVar

import numpy as np

from workbench.engine.context import Context, usable_cores
from workbench.engine.errors import InputError

R = TypeVar("R")
_WATCH_SECONDS = 0.02
_IDLE_SECONDS = 0.05
# Starting a worker takes longer than this, so quick fits do better to wait for one that is busy.
_PATIENCE_SECONDS = 1.0
# On Windows, a program that has no console would otherwise open one for each worker.
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_LIBRARIES = ("sklearn.linear_model", "sklearn.svm", "sklearn.neural_network", "sklearn.ensemble")


def call(context: Context, function: Callable[..., R], *arguments: Any) -> R:
    """`function(*arguments)` on `context.threads` cores and without the library's warnings.

    The function must be at the top of a module that does not import Qt, and take and return what can be pickled.
    """
    context.check()
    if not context.interactive:
        return _run(context.threads, function, arguments)
    return _call_in_worker(context, function, arguments, takes_context=False)


def call_with_context(context: Context, function: Callable[..., R], *arguments: Any) -> R:
    """`function(*arguments, context)`, on the same terms as `call`. Its progress reaches the caller's context.

    It is for large jobs in Python, whose memory a process never gives back. So the worker is replaced afterwards.
    """
    context.check()
    if not context.interactive:
        return function(*arguments, context)
    return _call_in_worker(context, function, arguments, takes_context=True)


def warm() -> None:
    """Have a worker load the libraries now, so that the first job need not wait for that. Returns at once."""
    _pool.warm()


def shut_down() -> None:
    """End every worker. A later call starts another."""
    _pool.shut_down()


def _call_in_worker(context: Context, function: Callable[..., R], arguments: tuple[Any, ...], takes_context: bool) -> R:
    with _pool.worker(context) as worker:
        kind, outcome = worker.ask((context.threads, context.seed, function, arguments, takes_context), context)
        if takes_context:
            worker.end()
    warm()
    if kind == "fault":
        raise outcome
    return outcome


def _send(pipe: IO[bytes], message: Any) -> None:
    """Arrays go straight from their memory to the pipe: copying them into a pickle would hold the interpreter lock."""
    buffers: list[pickle.PickleBuffer] = []
    outline = pickle.dumps(message, protocol=5, buffer_callback=buffers.append)
    pickle.dump((outline, [buffer.raw().nbytes for buffer in buffers]), pipe)
    for buffer in buffers:
        pipe.write(buffer.raw())
    pipe.flush()


def _receive(pipe: Any) -> tuple[bytes, list[np.ndarray]]:
    outline, sizes = pickle.load(pipe)
    buffers = [np.empty(size, np.uint8) for size in sizes]
    if any(pipe.readinto(buffer) < len(buffer) for buffer in buffers):
        raise EOFError
    return outline, buffers


class _Worker:
    # Not multiprocessing, whose children import the parent's main module and with it, perhaps, Qt.
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", __name__]
        self.process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, creationflags=_NO_CONSOLE
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, job: Any, context: Context) -> tuple[str, Any]:
        with ThreadPoolExecutor(1) as thread:
            exchange = thread.submit(self._exchange, job, context)
            while not wait([exchange], _WATCH_SECONDS).done:
                if context.stopped:
                    self.process.kill()
        context.check()
        return exchange.result()

    def _exchange(self, job: Any, context: Context) -> tuple[str, Any]:
        try:
            _send(self.process.stdin, job)
            while True:
                outline, buffers = _receive(self.process.stdout)
                kind, content = pickle.loads(outline, buffers=buffers)
                if kind != "progress":
                    return kind, content
                context.progress(*content)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise InputError(
                "The work ended without an answer, perhaps because memory ran out. Nothing was lost. Try again, "
                "with other programs closed."
            ) from None

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        with suppress(OSError):
            self.process.stdin.close()


class _Pool:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()

    def warm(self) -> None:
        with self._changed:
            if not self._idle and not self._busy:
                self._idle.append(_Worker())
                self._changed.notify()

    @contextmanager
    def worker(self, context: Context) -> Iterator[_Worker]:
        worker = self._take(context)
        try:
            yield worker
        except BaseException:
            worker.end()
            raise
        finally:
            with self._changed:
                self._busy.remove(worker)
                self._idle += [worker] if worker.alive else []
                self._changed.notify()
            if context.stopped:
                self.warm()

    def _take(self, context: Context) -> _Worker:
        patience_ends = time.monotonic() + _PATIENCE_SECONDS
        with self._changed:
            while True:
                context.check()
                while self._idle and not self._idle[-1].alive:
                    self._idle.pop().end()
                may_start = time.monotonic() > patience_ends and len(self._busy) < usable_cores()
                if self._idle or not self._busy or may_start:
                    worker = self._idle.pop() if self._idle else _Worker()
                    self._busy.add(worker)
                    return worker
                self._changed.wait(_WATCH_SECONDS)

    def shut_down(self) -> None:
        with self._changed:
            while self._idle:
                self._idle.pop().end()
            for worker in self._busy:
                worker.process.kill()


class _BlasThreads:
    """BLAS has one setting for the whole process: the first call in sets it, and the last one out restores it."""

    def __init__(self) -> None:
        self._lock, self._calls = threading.Lock(), 0

    @contextmanager
    def limited(self, threads: int) -> Iterator[None]:
        with self._lock:
            if self._calls == 0:
                self._limit = _thread_pools().select(user_api="blas").limit(limits=threads)
            self._calls += 1
        try:
            yield
        finally:
            with self._lock:
                self._calls -= 1
                if self._calls == 0:
                    self._limit.restore_original_limits()


_pool, _blas = _Pool(), _BlasThreads()
atexit.register(shut_down)


def blas_on_one_thread() -> AbstractContextManager[None]:
    """For many small products and factors, on which BLAS's own threads cost more than they save."""
    return _blas.limited(1)


def _thread_pools() -> Any:
    return _controller("sklearn" in sys.modules)


@cache
def _controller(has_scikit_learn: bool) -> Any:
    """It finds only the libraries that are already loaded."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _run(threads: int, function: Callable[..., R], arguments: tuple[Any, ...]) -> R:
    import_module("sklearn")
    # Left in place afterwards, because `catch_warnings` is not safe on threads.
    warnings.filterwarnings("ignore", module=r"(sklearn|scipy)\.")
    with _blas.limited(threads), _thread_pools().select(user_api="openmp").limit(limits=threads):
        return function(*arguments)


def _serve() -> None:
    # Nothing that a library prints or reads may touch the pipes.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        """The pipe closes when the parent ends, however it ends."""
        try:
            while True:
                jobs.put(_receive(requests))
        finally:
            os._exit(0)

    sending = threading.Lock()

    def tell(kind: str, content: Any) -> None:
        with sending:
            _send(answers, (kind, content))

    threading.Thread(target=listen, daemon=True).start()
    # The libraries load while there is nothing else to do.
    unloaded = list(_LIBRARIES)
    while True:
        try:
            tell(*_outcome(jobs.get(timeout=_IDLE_SECONDS if unloaded else None), tell))
        except queue.Empty:
            import_module(unloaded.pop(0))


def _outcome(job: tuple[bytes, list[np.ndarray]], tell: Callable[[str, Any], None]) -> tuple[str, Any]:
    outline, buffers = job
    try:
        threads, seed, function, arguments, takes_context = pickle.loads(outline, buffers=buffers)
        if takes_context:
            return "answer", function(*arguments, Context(lambda *report: tell("progress", report), threads, seed))
        return "answer", _run(threads, function, arguments)
    except Exception as fault:
        fault.add_note(traceback.format_exc())
        return "fault", fault


if __name__ == "__main__":
    _serve()
