"""The tables that are timed: made ones, kept in the user's cache, and public ones from a folder."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from platformdirs import user_cache_path

CACHE = user_cache_path("workbench", appauthor=False) / "benchmarks"


def made_frame(rows: int, missing: float = 0.0, seed: int = 0) -> pd.DataFrame:
    """15 numeric and 5 nominal attributes, and 3 noisy classes."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 15))
    codes = [rng.integers(size, size=rows) for size in (2, 3, 5, 8, 20)]
    score = x[:, 0] + x[:, 1] * x[:, 2] + np.sin(2 * x[:, 3]) + (x[:, 4] > 0.5) - 0.5 * np.abs(x[:, 5])
    score += 0.8 * codes[0] - 0.6 * (codes[2] == 1) + rng.normal(scale=0.5, size=rows)
    frame = pd.DataFrame({f"x{i}": (100 * x[:, i]).round(i % 4) for i in range(15)})
    for i, code in enumerate(codes):
        frame[f"c{i}"] = pd.Categorical.from_codes(code, [f"v{k}" for k in range(code.max() + 1)])
    frame = frame.mask(rng.random(frame.shape) < missing)
    frame["class"] = pd.qcut(score, 3, labels=["low", "medium", "high"])
    return frame


def write_table(frame: pd.DataFrame, stem: Path) -> None:
    """Write a frame of numbers and categories as CSV and as ARFF."""
    header, body = frame.to_csv(index=False, na_rep="?", lineterminator="\n").split("\n", 1)
    kinds = {n: f"{{{','.join(c.cat.categories)}}}" if c.dtype == "category" else "numeric" for n, c in frame.items()}
    declarations = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    stem.parent.mkdir(parents=True, exist_ok=True)
    stem.with_suffix(".csv").write_text(f"{header}\n{body}")
    stem.with_suffix(".arff").write_text(f"@relation timing\n{declarations}@data\n{body}")


def arff_of(name: str, make: Callable[[], pd.DataFrame]) -> Path:
    """The ARFF file of a table, which is made only once. The CSV file lies beside it."""
    path = CACHE / f"{'-'.join(re.findall(r'[0-9a-z]+', name))}.arff"
    if not path.exists():
        write_table(make(), path)
    return path


@dataclass(frozen=True)
class Tables:
    public_folder: Path | None
    large: bool

    def public(self, *names: str) -> dict[str, Path]:
        """Those of the named public tables that are at hand."""
        paths = {name: self.public_folder / f"{name}.arff" for name in names} if self.public_folder else {}
        return {name: path for name, path in paths.items() if path.exists()}

    def made(self, rows: int, missing: float = 0.0) -> Path:
        return arff_of(f"made {rows} {round(100 * missing)}", partial(made_frame, rows, missing))
