import os
import subprocess
import sys
import threading
import time
from dataclasses import replace
from operator import attrgetter, methodcaller

import numpy as np
import psutil
import pytest
from threadpoolctl import threadpool_info

from workbench.engine import workers
from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped


@pytest.fixture(scope="module", autouse=True)
def no_workers_left():
    yield
    workers.shut_down()


def window(**options):
    return Context(interactive=True, **options)


def test_only_an_interactive_call_leaves_the_process_and_its_worker_is_reused():
    assert workers.call(Context(), os.getpid) == os.getpid()
    workers.warm()
    assert workers.call(window(), os.getpid) == workers.call(window(), os.getpid) != os.getpid()
    assert not workers.call(window(), eval, "'PySide6' in __import__('sys').modules")
    assert not psutil.Process(workers.call(window(), os.getpid)).net_connections("all")


def test_arrays_of_any_layout_go_there_and_back_whatever_is_printed():
    numbers = np.random.default_rng(1).random((700, 500))
    workers.call(window(), os.write, 1, b"noise")
    for array in (numbers, numbers.T, numbers[::2, ::3], numbers[:0]):
        assert np.array_equal(workers.call(window(), np.negative, array), -array)


@pytest.mark.parametrize("interactive", [False, True])
def test_libraries_use_the_threads_of_the_context(interactive):
    pools = workers.call(Context(threads=1, interactive=interactive), threadpool_info)
    assert {pool["user_api"] for pool in pools} == {"blas", "openmp"}
    assert {pool["num_threads"] for pool in pools} == {1}


def test_faults_come_back_as_they_were_raised():
    with pytest.raises(ZeroDivisionError):
        workers.call(window(), divmod, 1, 0)
    with pytest.raises(MemoryError):
        workers.call(window(), np.empty, 2**58)


@pytest.mark.parametrize(("patience", "wanted"), [(600, 1), (0, 2)])
def test_calls_that_have_waited_long_get_more_workers_up_to_one_a_core(patience, wanted, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE_SECONDS", patience)
    monkeypatch.setattr(workers, "usable_cores", lambda: 2)
    context, slow_pid = window(threads=4), "__import__('time').sleep(0.1) or __import__('os').getpid()"
    assert len(set(context.map(lambda _: workers.call(context, eval, slow_pid), range(4)))) == wanted


@pytest.mark.parametrize("interactive", [False, True])
def test_a_function_that_takes_a_context_reports_its_progress(interactive):
    reports = []
    context = Context(lambda *report: reports.append(report), interactive=interactive)
    workers.call_with_context(context, methodcaller("progress", 0.5, "Reading"))
    assert reports == [(0.5, "Reading")]
    assert workers.call_with_context(replace(context, seed=7), attrgetter("seed")) == 7


def test_the_worker_of_a_large_job_is_replaced():
    workers.shut_down()
    worker = workers.call(window(), os.getpid)
    workers.call_with_context(window(), repr)
    assert not psutil.pid_exists(worker)


def test_stop_kills_the_worker():
    context, worker = window(), workers.call(window(), os.getpid)
    threading.Timer(0.1, context.stop).start()
    with pytest.raises(Stopped):
        workers.call(context, time.sleep, 600)
    assert not psutil.pid_exists(worker)


def test_a_worker_that_dies_is_reported_and_replaced():
    with pytest.raises(InputError, match="ended without an answer"):
        workers.call(window(), os._exit, 1)
    assert workers.call(window(), abs, -3) == 3


def test_a_busy_worker_ends_with_its_parent():
    script = """
import os, threading, time
from workbench.engine import context, workers
window = context.Context(interactive=True)
print(workers.call(window, os.getpid), flush=True)
threading.Timer(0.1, os._exit, [0]).start()
workers.call(window, time.sleep, 600)
"""
    worker = int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    for _ in range(600):
        try:
            if psutil.Process(worker).status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.05)
    pytest.fail("The worker outlived its parent.")
