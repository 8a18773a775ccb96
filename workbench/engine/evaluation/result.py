"""What an experiment found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from workbench.engine.evaluation.methods import Fold
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.scores import Scores
from workbench.engine.learners.learner import Model

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    experiment: "Experiment"
    # Built on all the data. The scores come from the models of the folds.
    model: Model
    folds: tuple[Fold, ...]
    fold_models: tuple[Model, ...]
    predictions: Predictions
    scores: Scores
    fit_seconds: float
    evaluate_seconds: float

    def __repr__(self) -> str:
        return f"<Result of {self.experiment}: accuracy {self.scores.accuracy:.4f}>"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.experiment.data.target.values
