"""Running a comparison's experiments, on this machine or on a Dask cluster."""

import socket
import time
import warnings
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import uuid4

from workbench.engine.comparing.entrants import Entrant, enter
from workbench.engine.context import Context
from workbench.engine.errors import OUT_OF_MEMORY, InputError, Stopped, is_out_of_memory
from workbench.engine.evaluation.experiment import Experiment

STOPPED = "Stopped"
_WATCH_SECONDS = 0.005
_CONNECT_SECONDS = 5


class _Job(NamedTuple):
    future: Any
    # Reaches the run itself: cancelling a future only keeps it from starting.
    stop: Callable[[], object]

    def end(self) -> None:
        is_over = self.future.done()
        self.future.cancel()
        if not is_over:
            self.stop()


Submit = Callable[[Experiment], _Job]


def run_all(
    experiments: Sequence[Experiment], context: Context, scheduler: str = "", unwanted: Container[int] = ()
) -> Iterator[tuple[int, Entrant]]:
    """Each experiment's place and outcome, as it ends. One that fails or is put in `unwanted` costs only itself."""
    with _cluster(scheduler) if scheduler else _this_machine(context) as submit:
        waiting = dict(enumerate(map(submit, experiments)))
        try:
            while waiting:
                done = len(experiments) - len(waiting)
                context.progress(done / len(experiments), f"{done} of {len(experiments)} done")
                while not (ended := [p for p, job in waiting.items() if job.future.done() or p in unwanted]):
                    context.check()
                    time.sleep(_WATCH_SECONDS)
                for place in ended:
                    job = waiting.pop(place)
                    entrant = _outcome(job.future, experiments[place])
                    job.end()
                    yield place, entrant
        finally:
            # The last first, or a waiting job would start as the one before it stops.
            for job in reversed(waiting.values()):
                job.end()


def _outcome(future: Any, experiment: Experiment) -> Entrant:
    if not future.done():
        return Entrant(experiment.learner, problem=STOPPED)
    try:
        return future.result()
    except Stopped:
        return Entrant(experiment.learner, problem=STOPPED)
    except InputError as error:
        return Entrant(experiment.learner, problem=str(error))
    except Exception as fault:
        problem = OUT_OF_MEMORY if is_out_of_memory(fault) else f"It failed: {type(fault).__name__} {fault}".strip()
        return Entrant(experiment.learner, problem=problem)


@contextmanager
def _this_machine(context: Context) -> Iterator[Submit]:
    """One learner at a time, with every core for its folds. So the times are fair, and no core is asked for twice."""

    def submit(experiment: Experiment) -> _Job:
        own = Context(threads=context.threads, interactive=context.interactive)
        return _Job(pool.submit(enter, experiment, own), own.stop)

    with ThreadPoolExecutor(1) as pool:
        yield submit


@lru_cache(maxsize=1000)
def _stop_flag(token: str) -> bytearray:
    """On a cluster's worker, where the word to stop a run may come before the run does."""
    return bytearray(1)


def _enter_on_worker(experiment: Experiment, token: str) -> Entrant:
    return enter(experiment, Context(threads=1, stop_flag=_stop_flag(token)))


def _stop_on_worker(token: str) -> None:
    _stop_flag(token)[0] = 1


@contextmanager
def _cluster(address: str) -> Iterator[Submit]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError("A scheduler needs Dask. Install Workbench with its “cluster” extra.") from None
    try:
        # Knock first: a Dask client that cannot connect waits out its time, and leaves a thread running.
        socket.create_connection(get_address_host_port(address), _CONNECT_SECONDS).close()
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, NotImplementedError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Check the address, or leave it out.") from error

    def submit(experiment: Experiment) -> _Job:
        token = uuid4().hex
        future = client.submit(_enter_on_worker, experiment, token, pure=False)
        return _Job(future, lambda: client.run(_stop_on_worker, token, on_error="ignore"))

    with client:
        if not client.nthreads():
            raise InputError(f"The scheduler at {address} has no workers. Start one with: dask worker {address}")
        # The table travels with each job, so that a job can be run again when its worker is lost.
        warnings.filterwarnings("ignore", "Sending large graph")
        yield submit
