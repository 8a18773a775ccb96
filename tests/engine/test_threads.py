import gc
import multiprocessing
import os
import threading
import weakref
from contextlib import suppress

import numpy as np
import pytest

from workbench.engine.context import Context
from workbench.engine.errors import Stopped


@pytest.mark.parametrize("are_short", [False, True])
def test_items_run_side_by_side_and_keep_their_order(are_short):
    together, threads = threading.Barrier(3, timeout=20), set()

    def square(number):
        threads.add(threading.get_ident())
        together.wait()
        return number**2

    assert Context(threads=3).map(square, range(12), are_short) == [number**2 for number in range(12)]
    assert len(threads) == 3
    assert (threading.get_ident() in threads) == are_short


@pytest.mark.parametrize("threads", [1, 4])
def test_work_may_give_further_work(threads):
    done = []

    def visit(node):
        done.append(node)
        return [2 * node, 2 * node + 1] if node < 256 else []

    Context(threads=threads).share_out(visit, [1], are_short=True)
    assert sorted(done) == list(range(1, 512))


def test_jobs_within_jobs_do_not_wait_for_each_other():
    context = Context(threads=4)
    assert context.map(lambda size: sum(context.map(abs, range(size))), [5] * 20) == [10] * 20


def test_the_earliest_fault_is_raised_once_all_have_ended_and_nothing_more_is_begun():
    later_failed, begun = threading.Event(), []

    def fail(number):
        begun.append(number)
        if number == 0:
            later_failed.wait(20)
        later_failed.set()
        raise ValueError(number)

    with pytest.raises(ValueError, match="0"):
        Context(threads=2).map(fail, range(50))
    assert sorted(begun) == [0, 1]


def test_a_fault_keeps_nothing_in_memory():
    table = np.zeros(3)
    kept = weakref.ref(table)
    gc.disable()
    try:
        with suppress(IndexError):
            Context(threads=2).map(table.__getitem__, range(5))
        del table
        assert kept() is None
    finally:
        gc.enable()


def test_a_stop_ends_the_work():
    context = Context(threads=2)
    with pytest.raises(Stopped):
        context.map(lambda _: context.stop(), range(50))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_gets_threads_of_its_own():
    Context(threads=2).map(abs, range(4))
    child = multiprocessing.get_context("fork").Process(target=Context(threads=2).map, args=(abs, range(4)))
    child.start()
    child.join(20)
    child.kill()
    assert child.exitcode == 0
