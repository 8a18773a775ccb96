"""What an experiment found."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.decisions import Decision, check_has_classes
from workbench.engine.evaluation.folds import Fold, WholeTable
from workbench.engine.evaluation.methods import Bootstrap
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.predictions import Predictions
from workbench.engine.evaluation.scores import NumberScores, Scores, score
from workbench.engine.filters.filter import Transform
from workbench.engine.learners.learner import Model

if TYPE_CHECKING:
    from workbench.engine.evaluation.experiment import Experiment

# The share of the rows that a large bootstrap sample holds, as Efron rounded it.
_DRAWN_SHARE = 0.632


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    experiment: "Experiment"
    # The table that was divided: the experiment's, without its hidden rows, after the edits that are made once.
    data: Dataset
    # The table that `predictions.rows` points into. It is `data` unless the test rows come from elsewhere.
    test_data: Dataset
    edits: tuple[Transform, ...]
    # Built on all of `data`. The scores come from the pipelines of the folds.
    pipeline: Pipeline
    folds: tuple[Fold, ...]
    # Those of the folds, or none where there are too many to keep. See `fold_pipeline`.
    kept_pipelines: tuple[Pipeline, ...]
    predictions: Predictions
    # ZeroR's answer in each fold.
    baselines: np.ndarray
    # The final model on its own rows, or on a sample of them, and ZeroR's answer for those.
    training_predictions: Predictions
    training_baseline: np.ndarray
    fit_seconds: float
    predict_seconds: float
    evaluate_seconds: float

    def __repr__(self) -> str:
        return f"<Result of {self.experiment}: {'accuracy' if self.classes else 'RMSE'} {main_score(self.scores):.4f}>"

    @property
    def classes(self) -> tuple[str, ...]:
        """There are none for a numeric class. After the model's own come any that only a test file has."""
        return self.test_data.target.values

    @property
    def model(self) -> Model:
        return self.pipeline.model

    @cached_property
    def scores(self) -> Scores | NumberScores:
        return score(self.predictions, self.baselines)

    @cached_property
    def training_scores(self) -> Scores | NumberScores:
        return score(self.training_predictions, self.training_baseline[None])

    @cached_property
    def distinct_tested_rows(self) -> int:
        return int(np.count_nonzero(np.bincount(self.predictions.rows)))

    @property
    def training_is_sampled(self) -> bool:
        return len(self.training_predictions) < int(np.count_nonzero(self.data.labelled & (self.data.weights > 0)))

    @property
    def tested_final_model(self) -> bool:
        """The scores are those of `model` itself, as with a test file."""
        return isinstance(self.folds[0], WholeTable)

    def fold_name(self, fold: int | None) -> str:
        """Fits "the tree of …" and "built on …": "fold 3", "the 70% split", or "all the data" for the final model."""
        if fold is None or self.tested_final_model:
            return "the training and validation rows" if len(self.experiment.hidden_rows) else "all the data"
        return self.experiment.test.fold_name(fold)

    def fold_pipeline(self, fold: int | None, context: Context) -> Pipeline:
        """A fold's pipeline, or the final one. One that was not kept is built again, which takes time."""
        if fold is None:
            return self.pipeline
        if self.kept_pipelines:
            return self.kept_pipelines[fold]
        return self.experiment.fit(self.data.take(self.folds[fold].training_rows), context)

    @property
    def fold_models(self) -> tuple[Model, ...]:
        context = Context()
        return tuple(self.fold_pipeline(fold, context).model for fold in range(len(self.folds)))

    def training_data(self, fold: int | None, context: Context) -> Dataset:
        """The rows that a fold's model, or the final one, learned from, as it saw them. The steps are run again."""
        rows = self.data if fold is None else self.data.take(self.folds[fold].training_rows)
        return self.experiment.prepare(rows, context)[0]

    def tested_data(self, fold: int) -> Dataset:
        """The rows that a fold scored, in the order of its predictions, before its pipeline prepares them."""
        return self.test_data.take(self.predictions.rows[self.predictions.places_of(fold)])

    def tested_row(self, place: int) -> tuple[Dataset, int]:
        """One of the predictions, as a table of one unprepared row, and the fold whose model made it."""
        return self.test_data.take(self.predictions.rows[place : place + 1]), int(self.predictions.folds[place])

    def fold_scores(self, fold: int) -> Scores | NumberScores | None:
        """None for a fold that scored no row."""
        predictions = self.predictions[self.predictions.places_of(fold)]
        return score(predictions, self.baselines) if predictions.weights.sum() > 0 else None

    @cached_property
    def fold_main_scores(self) -> np.ndarray:
        """The accuracy, or the RMSE, of each fold that scored a row."""
        said = self.predictions
        counts, lost = np.bincount(said.folds, said.weights), np.bincount(said.folds, said.weights * said.losses())
        mean_losses = lost[counts > 0] / counts[counts > 0]
        return 1 - mean_losses if self.classes else np.sqrt(mean_losses)

    @property
    def fold_spread(self) -> float:
        """The standard deviation of `fold_main_scores`. Folds of one row have none worth the name."""
        scores = self.fold_main_scores
        return float(scores.std(ddof=1)) if 1 < len(scores) < len(self.predictions) else math.nan

    @property
    def estimate_632(self) -> float:
        """After a bootstrap: the accuracy or RMSE that mixes the out-of-bag error with the training error."""
        if not isinstance(self.experiment.test, Bootstrap):
            return math.nan
        power, tested, trained = 1 if self.classes else 2, main_score(self.scores), main_score(self.training_scores)
        return (_DRAWN_SHARE * tested**power + (1 - _DRAWN_SHARE) * trained**power) ** (1 / power)

    def with_decision(self, decision: Decision | None) -> "Result":
        """What the experiment would have found with this way to pick a class. No model is built again."""
        if decision:
            check_has_classes(self.data.target)
            decision.check(self.pipeline.classes)
        pipeline = replace(self.pipeline, decision=decision)

        def decided(predictions: Predictions) -> Predictions:
            return replace(
                predictions, predicted=pipeline.decide(predictions.probabilities[:, : len(pipeline.classes)])
            )

        return replace(
            self,
            experiment=replace(self.experiment, decision=decision),
            pipeline=pipeline,
            kept_pipelines=tuple(replace(kept, decision=decision) for kept in self.kept_pipelines),
            predictions=decided(self.predictions),
            training_predictions=decided(self.training_predictions),
        ).scored()

    def scored(self) -> "Result":
        """This result with its headline figures worked out, so that showing them later takes no time."""
        _ = self.scores, self.training_scores, self.fold_main_scores, self.distinct_tested_rows
        return self


def main_score(scores: Scores | NumberScores) -> float:
    return scores.accuracy if isinstance(scores, Scores) else scores.rmse
