"""Whole processes: launching the window, and commands on the credit sample"""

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
        arff, ours, theirs = (Path(scratch, name) for name in ("credit.arff", "j48.wbmodel", "j48.model"))
        engine.save(engine.load(credit), arff)
        for title, own, weka in (
            ("--version", ["--version"], None),
            ("describe", ["describe", credit], ["weka.core.Instances", arff]),
            ("classify", ["classify", credit], [WEKA_J48, "-t", arff]),
            ("classify --save-model", ["classify", credit, "--save-model", ours], [WEKA_J48, "-t", arff, "-d", theirs]),
            ("predict", ["predict", ours, credit], [WEKA_J48, "-l", theirs, "-T", arff, "-p", 0]),
        ):
            peer = process_seconds(*weka_command(*weka)) if weka and shutil.which("java") else None
            print_timing(title, process_seconds(sys.executable, "-m", "workbench", *own), peer)
