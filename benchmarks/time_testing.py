"""Ways to test"""

from functools import partial

from benchmarks.peers import weka_seconds
from benchmarks.tables import Tables
from benchmarks.time_j48 import WEKA_J48
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    for name, file in tables.public("credit.a").items():
        ours = best_seconds(partial(engine.classify, engine.load(file), test=engine.LeaveOneOut()))
        print_timing(f"J48, leave-one-out, {name}", ours, weka_seconds(file, "leave-one-out", WEKA_J48))
