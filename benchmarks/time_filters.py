"""Filters and saving"""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from benchmarks.peers import weka_command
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


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka", "scikit-learn or pandas")
    file = tables.made(ROWS, 0.05)
    data = engine.load(file)
    numbers = data.input_matrix()[[attribute.is_ordered for attribute in data.input_attributes]].T
    wekas = weka_seconds(file, [f"weka.filters.{weka}" for weka, _ in STEPS.values()])
    for (step, (_, peer)), weka in zip(STEPS.items(), wekas, strict=True):
        theirs = peer and best_seconds(partial(peer.fit_transform, numbers))
        print_timing(f"{step}, {ROWS:,} × 20", step_seconds(data, step), weka, theirs)
    with tempfile.TemporaryDirectory() as scratch:
        time_without_gaps(data, Path(scratch, "numbers.arff"))
        time_words(Path(scratch, "texts.arff"))
        time_saving(data, file, Path(scratch))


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


def time_without_gaps(data: Dataset, file: Path) -> None:
    """Weka's outlier filter refuses missing values, and its PCA would take in the nominal attributes."""
    steps = map(FILTERS.parse, ["remove:attributes=c0;c1;c2;c3;c4", "replace-missing"])
    numeric = fit_steps(data, steps, Context())[0]
    save(numeric, file)
    matrix = numeric.input_matrix().T
    theirs = best_seconds(lambda: PCA(0.95).fit_transform(StandardScaler().fit_transform(matrix)))
    jobs = [f"weka.filters.unsupervised.attribute.{name}" for name in ("PrincipalComponents", "InterquartileRange")]
    pca, outliers = weka_seconds(file, jobs)
    print_timing(f"pca, {ROWS:,} × 15", step_seconds(numeric, "pca"), pca, theirs)
    print_timing(f"remove-outliers, {ROWS:,} × 15", step_seconds(numeric, "remove-outliers"), outliers, None)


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
