"""Tables of awkward shapes, made once and kept in the user's cache."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.tables import CACHE, made_frame

ROWS = 100_000
_SEED = 7


def _labels(prefix: str, codes: np.ndarray) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, [f"{prefix}{code}" for code in range(codes.max() + 1)])


def _wide() -> pd.DataFrame:
    rng = np.random.default_rng(_SEED)
    frame = pd.DataFrame(rng.normal(size=(1000, 5000)).round(3)).add_prefix("x")
    return frame.assign(**{"class": _labels("k", (frame.iloc[:, :5].sum(axis=1) > 0).to_numpy(int))})


def _many_classes() -> pd.DataFrame:
    frame = made_frame(ROWS, seed=_SEED)
    noise = np.random.default_rng(_SEED).normal(scale=10, size=(2, ROWS))
    tens, units = (pd.qcut(frame[f"x{i}"] + noise[i], 10, labels=False).to_numpy() for i in range(2))
    return frame.assign(**{"class": _labels("k", 10 * tens + units)})


def _many_values() -> pd.DataFrame:
    frame, rng = made_frame(ROWS, seed=_SEED), np.random.default_rng(_SEED)
    codes = rng.integers(10_000, size=ROWS)
    telling = np.where(rng.random(ROWS) < 0.5, codes - codes % 3 + frame["class"].cat.codes, codes)
    return frame.assign(c4=_labels("town", telling.clip(max=9999)))


def _sorted_and_constant() -> pd.DataFrame:
    frame = made_frame(ROWS, seed=_SEED).sort_values("x0")
    return frame.assign(
        x6=np.sort(frame["x6"]), x7=np.sort(frame["x7"])[::-1], x8=1.0, x9=0.0, c1=_labels("v", np.zeros(ROWS, int))
    )


def _texts() -> pd.DataFrame:
    rng = np.random.default_rng(_SEED)
    vocabulary = np.array(["".join(rng.choice(list("abcdefghiklmnoprstu"), rng.integers(3, 9))) for _ in range(30_000)])
    classes, words = rng.integers(2, size=ROWS), rng.zipf(1.2, (ROWS, 14)) % len(vocabulary)
    words[:, :2] = 50 + 2 * rng.integers(200, size=(ROWS, 2)) + (classes[:, None] ^ (rng.random((ROWS, 2)) < 0.2))
    return pd.DataFrame({"text": [" ".join(line) for line in vocabulary[words]], "class": _labels("k", classes)})


def answers(rows: int, questions: int, choices: int, missing: float = 0.0, nominal: bool = False) -> pd.DataFrame:
    """Attributes with few values, of which up to five tell of two noisy classes."""
    rng = np.random.default_rng(_SEED)
    codes = rng.integers(choices, size=(rows, questions))
    score = codes[:, :5] / codes.std() @ [1, 0.8, -0.6, 0.5, 0.3][:questions] + rng.normal(size=rows)
    frame = pd.DataFrame({f"q{i}": _labels("a", own) if nominal else own * 1.0 for i, own in enumerate(codes.T)})
    frame = frame.mask(rng.random(frame.shape) < missing)
    return frame.assign(**{"class": _labels("k", (score > np.median(score)).astype(int))})


SHAPES: dict[str, Callable[[], pd.DataFrame]] = {
    "700 rows": lambda: made_frame(700, seed=_SEED),
    "100,000 rows": lambda: made_frame(ROWS, seed=_SEED),
    "half missing": lambda: made_frame(ROWS, 0.5, _SEED),
    "sorted, constant": _sorted_and_constant,
    "100 classes": _many_classes,
    "10,000 values": _many_values,
    "5,000 attributes": _wide,
    "100,000 texts": _texts,
    "5,000,000 rows": lambda: made_frame(5_000_000, seed=_SEED),
}


def shape_file(name: str) -> Path:
    path = CACHE / f"shape-{''.join(filter(str.isalnum, name))}.csv"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        table = pa.Table.from_pandas(SHAPES[name](), preserve_index=False)
        pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path
