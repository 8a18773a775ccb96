"""Filters and saving"""

import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, StandardScaler

from benchmarks.peers import weka_command
from benchmarks.shapes import shape_file
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.writing.files import save
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import fit_steps

ROWS, TEXTS = 100_000, 100_000
# Each step's counterparts: in Weka, and in scikit-learn, which is given the numeric attributes alone.
STEPS = {
    "replace-missing": ("unsupervised.attribute.ReplaceMissingValues", SimpleImputer()),
    "normalize": ("unsupervised.attribute.Normalize", MinMaxScaler()),
    "standardize": ("unsupervised.attribute.Standardize", StandardScaler()),
    "discretize": ("unsupervised.attribute.Discretize", None),
    "discretize:method=equal-frequency": ("unsupervised.attribute.Discretize -F", None),
    "discretize:method=mdl": ("supervised.attribute.Discretize", None),
    "one-hot": ("unsupervised.attribute.NominalToBinary", None),
    "balance": ("supervised.instance.Resample -B 1", None),
    "drop-duplicates": ("unsupervised.instance.RemoveDuplicates", None),
}
_PCA = make_pipeline(StandardScaler(), PCA(0.95))
# Weka's outlier filter and scikit-learn's bins refuse missing values, and Weka's PCA would take in nominal attributes.
WITHOUT_GAPS = {
    "discretize": ("unsupervised.attribute.Discretize", KBinsDiscretizer(10, encode="ordinal", strategy="uniform")),
    "remove-outliers": ("unsupervised.attribute.InterquartileRange", None),
    "pca": ("unsupervised.attribute.PrincipalComponents", _PCA),
}
# Weka's PCA is left out, since its time grows with the cube of the attributes.
WIDE = {step: peers for step, peers in STEPS.items() if step != "one-hot"} | WITHOUT_GAPS | {"pca": (None, _PCA)}


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka", "scikit-learn or pandas")
    file = tables.made(ROWS, 0.05)
    data = engine.load(file)
    time_steps(data, file, STEPS)
    with tempfile.TemporaryDirectory() as scratch:
        steps = map(FILTERS.parse, ["remove:attributes=c0;c1;c2;c3;c4", "replace-missing"])
        for table, jobs in (
            (fit_steps(data, steps, Context())[0], WITHOUT_GAPS),
            (engine.load(shape_file("5,000 attributes")), WIDE),
        ):
            save(table, Path(scratch, "numbers.arff"))
            time_steps(table, Path(scratch, "numbers.arff"), jobs)
        time_words(Path(scratch, "texts.arff"))
        time_saving(data, file, Path(scratch))


def time_steps(data: Dataset, file: Path, steps: Mapping[str, tuple[str | None, Any]]) -> None:
    numbers = data.input_matrix()[[attribute.is_ordered for attribute in data.input_attributes]].T
    jobs = {step: f"weka.filters.{weka}" for step, (weka, _) in steps.items() if weka}
    wekas = dict(zip(jobs, weka_seconds(file, list(jobs.values())), strict=True))
    for step, (_, peer) in steps.items():
        theirs = None if peer is None else best_seconds(partial(peer.fit_transform, numbers))
        print_timing(f"{step}, {len(data):,} × {len(data.inputs):,}", step_seconds(data, step), wekas.get(step), theirs)


def step_seconds(data: Dataset, step: str) -> float:
    def job() -> None:
        # A new table each time, so that nothing is remembered, and rows that are only marked are really copied.
        list(fit_steps(replace(data), [FILTERS.parse(step)], Context())[0].columns)

    return best_seconds(job)


def weka_seconds(file: Path, jobs: Sequence[object]) -> Sequence[float | None]:
    if not shutil.which("java"):
        return [None] * len(jobs)
    command = weka_command(Path(__file__).with_name("WekaFilterTime.java"), file, *jobs)
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [float(seconds) for seconds in printed.split()[-len(jobs) :]]


def time_words(file: Path) -> None:
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{rank}" for rank in ranks) for ranks in (rng.zipf(1.2, (TEXTS, 30)) % 50_000).tolist()]
    attributes = [Attribute("text", Kind.TEXT), Attribute("class", Kind.NOMINAL, ("a", "b"))]
    columns = [pa.array(texts, pa.large_string()), rng.integers(2, size=TEXTS, dtype=np.int32)]
    data = replace(Dataset.of("texts", attributes, columns), class_index=1)
    save(data, file)
    (weka,) = weka_seconds(file, ["weka.filters.unsupervised.attribute.StringToWordVector -L -O -W 5000"])
    theirs = best_seconds(partial(CountVectorizer(binary=True, max_features=5000).fit_transform, texts))
    print_timing(f"words, {TEXTS:,} texts of 30 words", step_seconds(data, "words"), weka, theirs)


def time_saving(data: Dataset, file: Path, folder: Path) -> None:
    frame, in_weka = data.to_frame(), ("csv", "arff")
    wekas = dict(zip(in_weka, weka_seconds(file, [folder / f"weka.{ending}" for ending in in_weka]), strict=True))
    in_pandas = {
        "csv": partial(frame.to_csv, index=False),
        "json": partial(frame.to_json, orient="records"),
        "parquet": frame.to_parquet,
    }
    for ending in ("csv", "arff", "json", "parquet", "xlsx"):
        path = folder / f"table.{ending}"
        theirs = best_seconds(partial(in_pandas[ending], path)) if ending in in_pandas else None
        print_timing(
            f"save as {ending}, {ROWS:,} × 20", best_seconds(partial(save, data, path)), wekas.get(ending), theirs
        )
