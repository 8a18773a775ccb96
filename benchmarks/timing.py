"""Measuring, and printing what was measured."""

import math
from collections.abc import Callable
from time import perf_counter

from workbench.engine.wording import seconds_text


def best_seconds(job: Callable[[], object]) -> float:
    """The best of up to five runs, fewer once 20 seconds are spent: the rule that Weka is timed by."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 20:
        started = perf_counter()
        job()
        times.append(perf_counter() - started)
    return min(times)


def print_heading(*titles: str) -> None:
    print(f"| {' | '.join(titles)} |\n|{' --- |' * len(titles)}", flush=True)


def print_timing(job: str, ours: float, *peers: float | None) -> None:
    """One line of a table: our time, then each peer's with how many times longer it is."""
    cells = [
        "" if peer is None else "stopped" if math.isinf(peer) else f"{seconds_text(peer)} ({peer / ours:.1f}×)"
        for peer in peers
    ]
    print(f"| {' | '.join([job, seconds_text(ours), *cells])} |", flush=True)
