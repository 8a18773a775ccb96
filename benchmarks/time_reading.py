"""Reading and saving files"""

import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.peers import weka_seconds
from benchmarks.shapes import shape_file
from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine

_TEXTS = 20_000


def run(tables: Tables) -> None:
    print_heading("job", "Workbench", "Weka", "pandas")
    million, gappy = tables.made(1_000_000), tables.made(100_000, 0.05)
    read_csv = partial(pd.read_csv, na_values="?")
    time_load("CSV, 1,000,000 × 21", million.with_suffix(".csv"), read_csv, with_weka=tables.large)
    time_load("ARFF, 1,000,000 × 21", million, with_weka=tables.large)
    time_load("CSV, 1,000 × 5,000", shape_file("5,000 attributes"), read_csv, with_weka=tables.large)
    time_load("CSV, 100,000 × 21, 5% missing", gappy.with_suffix(".csv"), read_csv, with_weka=True)
    time_load("ARFF, the same", gappy, with_weka=True)
    with tempfile.TemporaryDirectory() as folder:
        time_formats(engine.load(gappy), Path(folder))
        time_texts(Path(folder) / "texts")


def time_load(job: str, file: Path, pandas: Callable[[Path], object] | None = None, with_weka: bool = False) -> None:
    weka = weka_seconds(file, "load") if with_weka else None
    print_timing(job, best_seconds(partial(engine.load, file)), weka, pandas and best_seconds(partial(pandas, file)))


def time_formats(data: engine.Dataset, folder: Path) -> None:
    frame = data.to_frame()
    for ending, title, pandas in (
        ("csv", "CSV", partial(frame.to_csv, index=False)),
        ("arff", "ARFF", None),
        ("json", "JSON", partial(frame.to_json, orient="records")),
        ("parquet", "Parquet", frame.to_parquet),
        # pandas takes longer over a workbook than the rest of this suite together.
        ("xlsx", "xlsx", None),
    ):
        ours = best_seconds(partial(engine.save, data, folder / f"t.{ending}"))
        print_timing(f"save it as {title}", ours, None, pandas and best_seconds(partial(pandas, folder / "peer")))
    frame.to_json(folder / "t.jsonl", orient="records", lines=True)
    with closing(sqlite3.connect(folder / "t.db")) as database:
        frame.to_sql("t", database, index=False)
        time_load("open the SQLite file", folder / "t.db", lambda _: pd.read_sql("SELECT * FROM t", database))
    time_load("open the JSON file", folder / "t.json", pd.read_json)
    time_load("open the JSON Lines file", folder / "t.jsonl", partial(pd.read_json, lines=True))
    time_load("open the Parquet file", folder / "t.parquet", pd.read_parquet)
    time_load("open the xlsx file", folder / "t.xlsx", partial(pd.read_excel, engine="calamine"))


def write_texts(folder: Path) -> None:
    for number, (text, label) in enumerate(pd.read_csv(shape_file("100,000 texts"), nrows=_TEXTS).to_numpy()):
        (folder / label).mkdir(parents=True, exist_ok=True)
        (folder / label / f"{number}.txt").write_text(text, encoding="utf-8")


def time_texts(folder: Path) -> None:
    write_texts(folder)

    def read_all(folder: Path) -> pd.Series:
        return pd.Series([path.read_text(encoding="utf-8") for path in folder.glob("*/*.txt")])

    time_load(f"a folder of {_TEXTS:,} texts", folder, read_all)
