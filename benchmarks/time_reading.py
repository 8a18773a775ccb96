"""Reading files"""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import weka_seconds
from benchmarks.tables import CACHE, Tables, write_table
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka", "pandas")
    million = tables.made(1_000_000)
    time_load("CSV, 1,000,000 × 21", million.with_suffix(".csv"), with_weka=tables.large)
    time_load("ARFF, 1,000,000 × 21", million, with_weka=tables.large)
    gappy = tables.made(100_000, 0.05)
    time_load("CSV, 100,000 × 21, 5% missing", gappy.with_suffix(".csv"))
    time_load("ARFF, the same", gappy)
    time_load("CSV, 500 × 5,000", wide_table())


def wide_table() -> Path:
    path = CACHE / "wide.csv"
    if not path.exists():
        write_table(pd.DataFrame(np.random.default_rng(0).normal(size=(500, 5000)).round(4)).add_prefix("x"), path)
    return path


def time_load(job: str, file: Path, with_weka: bool = True) -> None:
    pandas = best_seconds(partial(pd.read_csv, file, na_values="?")) if file.suffix == ".csv" else None
    print_timing(
        job, best_seconds(partial(engine.load, file)), weka_seconds(file, "load") if with_weka else None, pandas
    )
