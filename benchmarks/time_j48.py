"""J48"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd
import psutil
from sklearn.tree import DecisionTreeClassifier

from benchmarks.peers import c50_seconds, weka_seconds
from benchmarks.shapes import SHAPES, answers
from benchmarks.tables import Tables, arff_of, made_frame
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.learners import LEARNERS
from workbench.engine.warm_up import warm_up

WEKA_J48 = "weka.classifiers.trees.J48"
_OPEN_AND_FIT = """
import sys
from workbench import engine
engine.classify(engine.load(sys.argv[1]), test=engine.TrainingSet())
"""


def _flags(rows: int) -> pd.DataFrame:
    plain = made_frame(rows, seed=3)
    return (plain.select_dtypes("number") > 50).astype(float).assign(**{"class": plain["class"]})


# Trees are slowest beside scikit-learn's where values are few, and where many are missing.
_FRAMES: dict[str, Callable[[], pd.DataFrame]] = {
    "5,000 × 20": partial(made_frame, 5000, seed=3),
    "5,000 × 20, 30% missing": partial(made_frame, 5000, 0.3, seed=3),
    "5,000 × 3, all 0 or 1": partial(answers, 5000, 3, 2),
    "5,000 × 15, all 0 or 1": partial(_flags, 5000),
    "100,000 × 15, all 0 or 1": partial(_flags, 100_000),
    "20,000 × 16, all 0 or 1, half missing": partial(answers, 20_000, 16, 2, 0.5),
    "20,000 × 20, five answers each": partial(answers, 20_000, 20, 5, nominal=True),
    "20,000 × 20, five answers each, half missing": partial(answers, 20_000, 20, 5, 0.5, nominal=True),
}
_PATIENCE_SECONDS = 60


def run(tables: Tables) -> None:
    warm_up()
    files = tables.public("credit.a", "waveform5000", "mushroom", "optdigits", "letter")
    files |= {name: arff_of(name, make) for name, make in _FRAMES.items()}
    files |= {"100,000 × 20": tables.made(100_000), "100,000 × 20, 5% missing": tables.made(100_000, 0.05)}
    for shape in ("half missing", "sorted, constant", "100 classes", "10,000 values"):
        files[f"100,000 × 20, {shape}"] = arff_of(shape, SHAPES[shape])
    print_heading("job", "Workbench", "Weka", "scikit-learn", "C5.0")
    for name, file in files.items():
        time_fit(name, file, patience=None if tables.large else _PATIENCE_SECONDS)
    time_fit("1,000,000 × 20", tables.made(1_000_000), with_slow_peers=tables.large)
    for name in [name for name in ("letter", "100,000 × 20") if name in files]:
        ours = best_seconds(partial(engine.classify, engine.load(files[name])))
        print_timing(f"model and 10 folds, {name}", ours, weka_seconds(files[name], "cv", WEKA_J48), None, None)
    megabytes = _peak_megabytes(tables.made(1_000_000).with_suffix(".csv"))
    print(f"\nOpening the CSV file of 1,000,000 rows and fitting J48 takes at most {megabytes:,} MB in all.")


def time_fit(name: str, file: Path, with_slow_peers: bool = True, patience: float | None = None) -> None:
    data, j48 = engine.load(file), LEARNERS["j48"]
    # A new context each time, so that every fit sorts for itself.
    ours = best_seconds(lambda: j48.fit(data, j48.defaults, Context()))
    peer = DecisionTreeClassifier(criterion="entropy", random_state=1)
    scikit_learn = best_seconds(partial(peer.fit, data.input_matrix().T.astype("float32"), data.labels))
    weka = weka_seconds(file, "fit", WEKA_J48, patience=patience) if with_slow_peers else None
    c50 = c50_seconds(data, patience) if with_slow_peers else None
    print_timing(f"fit, {name}", ours, weka, scikit_learn, c50)


def _peak_megabytes(file: Path) -> int:
    process, peak = psutil.Popen([sys.executable, "-c", _OPEN_AND_FIT, str(file)]), 0
    with suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.002)
    return round(peak / 1e6)
