"""Whole processes: launching the window, and commands"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.peers import weka_command
from benchmarks.tables import Tables
from benchmarks.time_j48 import WEKA_J48
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.samples import SAMPLES

_HERE = Path(__file__).parent


def process_seconds(*command: object) -> float:
    # An installed program has its bytecode.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return best_seconds(partial(subprocess.run, [*map(str, command)], check=True, capture_output=True, env=environment))


def weka_launch_seconds(folder: Path) -> float | None:
    """It needs a display, and a compiler so that compiling is not timed."""
    if not (shutil.which("javac") and (os.environ.get("DISPLAY") or sys.platform != "linux")):
        return None
    *java, jars = weka_command()
    subprocess.run(["javac", "-cp", jars, "-d", folder, _HERE / "WekaLaunch.java"], check=True, capture_output=True)
    return process_seconds(*java, f"{jars}{os.pathsep}{folder}", "WekaLaunch")


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    credit = next(sample.path for sample in SAMPLES if sample.path.stem == "credit")
    with tempfile.TemporaryDirectory() as scratch:
        launch = partial(process_seconds, sys.executable, _HERE / "launched.py")
        print_timing("launch, until the window is painted", launch(), weka_launch_seconds(Path(scratch)))
        print_timing("launch with a file and Train at once, until the result is painted", launch(credit), None)
        print_timing("--version", process_seconds(sys.executable, "-m", "workbench", "--version"), None)
        time_commands("credit", credit, Path(scratch))
        time_commands("100,000 × 20", tables.made(100_000).with_suffix(".csv"), Path(scratch))


def time_commands(size: str, table: Path, folder: Path) -> None:
    """Weka is given the table as ARFF, which it reads fastest."""
    arff, ours, theirs, out = (folder / name for name in ("table.arff", "j48.wbmodel", "j48.model", "out.arff"))
    engine.save(engine.load(table), arff)
    standardize, bayes = "weka.filters.unsupervised.attribute.Standardize", "weka.classifiers.bayes.NaiveBayes"
    saving = [WEKA_J48, "-t", arff, "-split-percentage", 70, "-d", theirs]
    for title, own, weka in (
        ("describe", [table], ["weka.core.Instances", arff]),
        ("classify", [table], [WEKA_J48, "-t", arff] if size == "credit" else None),
        ("classify --learner naive-bayes", [table], [bayes, "-t", arff]),
        ("classify --split 70 --save-model", [ours, table], saving),
        ("classify --split 70 --report", [folder / "report.html", table], None),
        ("predict", [ours, table], [WEKA_J48, "-l", theirs, "-T", arff, "-p", 0]),
        ("filter --filter standardize --out", [out, table], [standardize, "-i", arff, "-o", out]),
        ("rank", [table], ["weka.attributeSelection.InfoGainAttributeEval", "-i", arff]),
        ("compare --learner j48 naive-bayes --split 70", [table], None),
        ("tune --split 70", [table], None),
    ):
        peer = process_seconds(*weka_command(*weka)) if weka and shutil.which("java") else None
        print_timing(f"{title}, {size}", process_seconds(sys.executable, "-m", "workbench", *title.split(), *own), peer)
