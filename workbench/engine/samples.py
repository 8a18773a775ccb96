"""The tables that come with the program."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.engine.errors import InputError

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset


@dataclass(frozen=True)
class Sample:
    file: str
    title: str
    teaches: str
    # Specs that show it at its best, where the defaults do not.
    learner: str = ""
    steps: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return Path(str(files("workbench.sample_data") / self.file))


SAMPLES = (
    Sample("credit.csv", "Credit approval", "690 real applications, with missing values. Column names are guesses."),
    Sample("play-tennis.csv", "Play tennis", "14 days of weather: a tree small enough to work out by hand."),
    Sample("buys-computer.csv", "Buys computer", "The textbook's information gains, to check under “Why this split?”."),
    Sample(
        "tax-cheat.csv",
        "Tax cheat",
        "Ten rows for Gini and thresholds. Pruning would leave one leaf, so it starts switched off.",
        learner="j48:pruned=false,min_leaf=1",
    ),
    Sample("iris.csv", "Iris flowers", "Three species and four measurements: how a tree cuts numbers."),
    Sample("wine.json", "Wine cultivars", "178 wines as JSON records: a few of 13 measurements are enough."),
    Sample("tumours.csv", "Tumour diagnosis", "569 cell samples, where one kind of error costs more than the other."),
    Sample("digits.csv", "Handwritten digits", "1,797 pictures of 8 × 8 pixels, in ten classes.", learner="knn"),
    Sample(
        "messages.csv",
        "Short messages",
        "120 made-up texts, spam or personal: learning from words.",
        learner="naive-bayes",
        steps=("words",),
    ),
    Sample(
        "diabetes.csv", "Diabetes progression", "442 patients and a number to predict: regression.", learner="linear"
    ),
)


def load_sample(name: str) -> "Dataset":
    """A sample by its file's name, with or without the ending."""
    from workbench.engine.data.reading.files import load

    for sample in SAMPLES:
        if name in (sample.file, sample.path.stem):
            return load(sample.path)
    raise InputError(f"There is no sample called “{name}”. Choose from {', '.join(s.path.stem for s in SAMPLES)}.")
