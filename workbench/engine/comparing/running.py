"""Running a comparison's experiments, on this machine or on a Dask cluster."""

import socket
import time
import warnings
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from workbench.engine.comparing.entrants import Entrant, enter
from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped
from workbench.engine.evaluation.experiment import Experiment

STOPPED = "Stopped"
_WATCH_SECONDS = 0.005
_CONNECT_SECONDS = 5
Submit = Callable[[Experiment, Context], Any]


def run_all(
    experiments: Sequence[Experiment], context: Context, scheduler: str = "", unwanted: Container[int] = ()
) -> Iterator[tuple[int, Entrant]]:
    """Each experiment's place and outcome, as it ends. One that fails or is put in `unwanted` costs only itself."""
    own = [Context(threads=context.threads, interactive=context.interactive) for _ in experiments]
    with _cluster(scheduler) if scheduler else _this_machine() as submit:
        waiting = {place: submit(experiment, own[place]) for place, experiment in enumerate(experiments)}
        try:
            while waiting:
                context.progress(1 - len(waiting) / len(own), f"{len(own) - len(waiting)} of {len(own)} done")
                while not (ended := [place for place, job in waiting.items() if job.done() or place in unwanted]):
                    context.check()
                    time.sleep(_WATCH_SECONDS)
                for place in ended:
                    job = waiting.pop(place)
                    entrant = _outcome(job, experiments[place])
                    own[place].stop()
                    job.cancel()
                    yield place, entrant
        finally:
            for place, job in waiting.items():
                own[place].stop()
                job.cancel()


def _outcome(job: Any, experiment: Experiment) -> Entrant:
    if not job.done():
        return Entrant(experiment.learner, problem=STOPPED)
    try:
        return job.result()
    except Stopped:
        return Entrant(experiment.learner, problem=STOPPED)
    except InputError as error:
        return Entrant(experiment.learner, problem=str(error))
    except Exception as fault:
        return Entrant(experiment.learner, problem=f"It failed: {type(fault).__name__} {fault}".strip())


@contextmanager
def _this_machine() -> Iterator[Submit]:
    """One learner at a time, with every core for its folds. So the times are fair, and no core is asked for twice."""
    with ThreadPoolExecutor(1) as pool:
        yield lambda experiment, context: pool.submit(enter, experiment, context)


def _enter_on_worker(experiment: Experiment) -> Entrant:
    return enter(experiment, Context(threads=1))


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
    with client:
        if not client.nthreads():
            raise InputError(f"The scheduler at {address} has no workers. Start one with: dask worker {address}")
        # The table travels with each job, so that a job can be run again when its worker is lost.
        warnings.filterwarnings("ignore", "Sending large graph")
        yield lambda experiment, _: client.submit(_enter_on_worker, experiment, pure=False)
