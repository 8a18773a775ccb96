"""Large tables with half their cells missing, where J48's work grows faster than scikit-learn's"""

from functools import partial

from benchmarks.shapes import answers
from benchmarks.tables import Tables, arff_of
from benchmarks.time_j48 import time_fit
from benchmarks.timing import print_heading
from workbench.engine.warm_up import warm_up


def run(tables: Tables) -> None:
    warm_up()
    print_heading("job", "Workbench", "Weka", "scikit-learn", "C5.0")
    for name, make in {
        "100,000 × 20, five answers each, half missing": partial(answers, 100_000, 20, 5, 0.5, nominal=True),
        "100,000 × 30, all 0 or 1, half missing": partial(answers, 100_000, 30, 2, 0.5),
    }.items():
        time_fit(name, arff_of(name, make), with_slow_peers=tables.large)
    time_fit("400,000 × 20, half missing", tables.made(400_000, 0.5), with_slow_peers=tables.large)
