"""What an experiment found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.methods import Fold
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.scores import Scores
from workbench.engine.filters.filter import Transform
from workbench.engine.learners.learner import Model

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    experiment: "Experiment"
    # The table that was divided: the experiment's, after the edits that are made once.
    data: Dataset
    edits: tuple[Transform, ...]
    # Built on all the data. The scores come from the pipelines of the folds.
    pipeline: Pipeline
    folds: tuple[Fold, ...]
    fold_pipelines: tuple[Pipeline, ...]
    predictions: Predictions
    scores: Scores
    fit_seconds: float
    evaluate_seconds: float

    def __repr__(self) -> str:
        return f"<Result of {self.experiment}: accuracy {self.scores.accuracy:.4f}>"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.data.target.values

    @property
    def model(self) -> Model:
        return self.pipeline.model

    @property
    def fold_models(self) -> tuple[Model, ...]:
        return tuple(pipeline.model for pipeline in self.fold_pipelines)

    def training_data(self, fold: int | None, context: Context) -> Dataset:
        """The rows that a fold's model, or the final one, learned from, as it saw them. The steps are run again."""
        rows = self.data if fold is None else self.data.take(self.folds[fold].training_rows)
        return self.experiment.prepare(rows, context)[0]
