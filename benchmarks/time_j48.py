"""J48"""

import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pandas as pd
import psutil
from sklearn.tree import DecisionTreeClassifier

from benchmarks.peers import c50_seconds, weka_seconds
from benchmarks.shapes import shape_file
from benchmarks.tables import Tables, made_frame, write_table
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


def _small_frames() -> dict[str, pd.DataFrame]:
    plain = made_frame(5000, seed=3)
    flags = (plain.select_dtypes("number") > 50).astype(float).assign(**{"class": plain["class"]})
    return {
        "5,000 × 20": plain,
        "5,000 × 20, 30% missing": made_frame(5000, 0.3, seed=3),
        "5,000 × 15, all 0 or 1": flags,
    }


def run(tables: Tables) -> None:
    warm_up()
    files = tables.public("credit.a", "waveform5000", "mushroom", "optdigits", "letter")
    with tempfile.TemporaryDirectory() as scratch:
        for place, (name, frame) in enumerate(_small_frames().items()):
            write_table(frame, path := Path(scratch, f"{place}.arff"))
            files[name] = path
        files |= {"100,000 × 20": tables.made(100_000), "100,000 × 20, 5% missing": tables.made(100_000, 0.05)}
        print_heading("job", "Workbench", "Weka", "scikit-learn", "C5.0")
        for name, file in files.items():
            time_fit(name, file, with_slow_peers=True)
    for shape in ("half missing", "sorted, constant", "100 classes", "10,000 values"):
        time_fit(f"100,000 × 20, {shape}", shape_file(shape), with_slow_peers=tables.large)
    time_fit("1,000,000 × 20", tables.made(1_000_000), with_slow_peers=tables.large)
    for name in [name for name in ("letter", "100,000 × 20") if name in files]:
        ours = best_seconds(partial(engine.classify, engine.load(files[name])))
        print_timing(f"model and 10 folds, {name}", ours, weka_seconds(files[name], "cv", WEKA_J48), None, None)
    megabytes = _peak_megabytes(tables.made(1_000_000).with_suffix(".csv"))
    print(f"\nOpening the CSV file of 1,000,000 rows and fitting J48 takes at most {megabytes:,} MB in all.")


def time_fit(name: str, file: Path, with_slow_peers: bool) -> None:
    data, j48 = engine.load(file), LEARNERS["j48"]
    # A new context each time, so that every fit sorts for itself.
    ours = best_seconds(lambda: j48.fit(data, j48.defaults, Context()))
    peer = DecisionTreeClassifier(criterion="entropy", random_state=1)
    scikit_learn = best_seconds(partial(peer.fit, data.input_matrix().T.astype("float32"), data.labels))
    weka, c50 = (weka_seconds(file, "fit", WEKA_J48), c50_seconds(data)) if with_slow_peers else (None, None)
    print_timing(f"fit, {name}", ours, weka, scikit_learn, c50)


def _peak_megabytes(file: Path) -> int:
    process, peak = psutil.Popen([sys.executable, "-c", _OPEN_AND_FIT, str(file)]), 0
    with suppress(psutil.NoSuchProcess):
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.002)
    return round(peak / 1e6)
