"""Selecting attributes"""

import tempfile
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from benchmarks.tables import Tables, write_table
from benchmarks.time_filters import step_seconds, weka_seconds
from benchmarks.timing import print_heading, print_timing
from benchmarks.window import open_window, watch
from workbench import engine
from workbench.gui.selection.tab import SelectTab

ROWS, FEW_ROWS, WIDE = 100_000, 2000, (200, 5000)
_RANKED = "weka.attributeSelection.{}AttributeEval -S weka.attributeSelection.Ranker"
# Each method's counterpart in Weka. Its chi-squared is a separate package, and it has no permutation importance.
BY_COUNTS = {
    "info-gain": _RANKED.format("InfoGain"),
    "gain-ratio": _RANKED.format("GainRatio"),
    "cfs": "weka.attributeSelection.CfsSubsetEval -S weka.attributeSelection.BestFirst",
}
RELIEF = {"relieff": _RANKED.format("ReliefF")}
# A threshold below 0 stops Weka from repeating each cross-validation.
FORWARD = {
    "forward": '"weka.attributeSelection.WrapperSubsetEval -B weka.classifiers.trees.J48 -T -1" '
    "-S weka.attributeSelection.GreedyStepwise"
}


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka")
    compare(tables.made(ROWS, 0.05), BY_COUNTS, alone=("chi-squared", "permutation"))
    compare(tables.made(FEW_ROWS, 0.05), RELIEF | FORWARD)
    with tempfile.TemporaryDirectory() as scratch:
        frame = pd.DataFrame(np.random.default_rng(0).normal(size=WIDE).round(3)).add_prefix("x")
        frame["class"] = pd.Categorical(np.where(frame.iloc[:, :5].sum(axis=1) > 0, "a", "b"))
        write_table(frame, Path(scratch, "wide"))
        compare(Path(scratch, "wide.arff"), BY_COUNTS | RELIEF)
        time_tab(tables.made(1_000_000 if tables.large else ROWS, 0.05), Path(scratch, "wide.arff"))


def time_tab(*files: Path) -> None:
    with open_window() as window:
        for file in files:
            watch(partial(window.session.open, file))
            tab = cast(SelectTab, window.workspace.open("Select attributes"))
            seconds, stall = watch(tab.start)
            print_timing(f"the tab with 10 folds, {file.stem}", seconds, None)
            print_timing("its longest stall", stall, None)
        window.setWindowModified(False)


def compare(file: Path, methods: dict[str, str], alone: tuple[str, ...] = ()) -> None:
    data = engine.load(file)
    jobs = [f"weka.filters.supervised.attribute.AttributeSelection -E {job}" for job in methods.values()]
    wekas = dict(zip(methods, weka_seconds(file, jobs), strict=True))
    for method in (*methods, *alone):
        ours = step_seconds(data, f"select:by={method}")
        print_timing(f"{method}, {len(data):,} × {len(data.inputs):,}", ours, wekas.get(method))
