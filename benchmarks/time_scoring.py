"""Scoring with a saved J48 tree, from file to file, start-up included"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.peers import weka_command
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine

WEKA_J48 = "weka.classifiers.trees.J48"


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    time_scoring(tables.made(20_000), tables.made(1_000_000), "1,000,000 × 20")


def time_scoring(training: Path, new: Path, size: str) -> None:
    """Weka writes only the predictions. Workbench also writes every column of the file."""
    with tempfile.TemporaryDirectory() as scratch:
        ours, theirs, out = (Path(scratch, name) for name in ("j48.wbmodel", "j48.model", "scored.csv"))

        def seconds(command: list[str]) -> float:
            with Path(scratch, "printed.txt").open("wb") as printed:
                return best_seconds(lambda: subprocess.run(command, stdout=printed, check=True))

        weka = None
        if shutil.which("java"):
            train = weka_command(WEKA_J48, "-t", training, "-d", theirs, "-no-cv")
            subprocess.run(train, check=True, capture_output=True)
            weka = seconds(weka_command(WEKA_J48, "-l", theirs, "-T", new, "-p", 0))
        engine.save_model(engine.classify(engine.load(training), test=engine.TrainingSet()), ours)
        for name, file, options in (
            ("ARFF", new, ()),
            ("CSV", new.with_suffix(".csv"), ()),
            ("CSV, no reasons", new.with_suffix(".csv"), ("--no-reasons",)),
        ):
            command = [sys.executable, "-m", "workbench", "predict", str(ours), str(file), "--out", str(out), *options]
            print_timing(f"{size}, {name}", seconds(command), weka)
