"""What a saved model is, and how it did on a new file, in plain sentences."""

from pathlib import PurePath

import numpy as np

from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, NumberScores, Scores
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.models import KEEPS_ROWS, SavedModel
from workbench.engine.storage.new_files import NewFile
from workbench.engine.storage.scoring import Scored
from workbench.engine.wording import count_text, counted, listed, number_text, percent_text, score_text
from workbench.reports.verdicts import hindsight

_BALANCED = "Its classes were balanced for training, so its probabilities overstate the rare ones."


def model_title(model: SavedModel) -> str:
    return f"{LEARNERS[model.learner.name].title} predicting “{model.target.name}”"


def training_text(model: SavedModel) -> str:
    settings = f" with {model.learner.changes_text}" if model.learner.changes else ""
    steps = f", after {counted(len(model.steps), 'step')}" if model.steps else ""
    decision = f" Predicts {model.pipeline.decision}." if model.pipeline.decision else ""
    return f"Trained on {counted(model.training_rows, 'row')} of {model.table_name}{settings}{steps}.{decision}"


def testing_figure(model: SavedModel) -> str:
    scores = model.testing.scores
    return f"{percent_text(scores['accuracy'])} correct" if model.classes else f"RMSE {number_text(scores['rmse'], 4)}"


def testing_text(model: SavedModel) -> str:
    """Follows the `testing_figure`."""
    testing, scores = model.testing, model.testing.scores
    if model.classes:
        guessing = f"Always guessing one class gets {percent_text(scores['baseline_accuracy'])}."
    else:
        guessing = f"Always guessing the mean gets {number_text(scores['baseline_rmse'], 4)}."
    found = "" if testing.confusion is None else _found_text(model, testing.confusion)
    return f"on {counted(testing.rows, f'{testing.rows_name} row')} ({testing.method}). {guessing}{found}"


def _found_text(model: SavedModel, confusion: np.ndarray) -> str:
    """Accuracy says little about a rare class."""
    if (sought := model.sought_class) is None:
        return ""
    hits, actual, said = confusion[sought, sought], confusion[sought].sum(), confusion[:, sought].sum()
    return (
        f" It found {count_text(hits)} of {count_text(actual)} that are “{model.classes[sought]}”, "
        f"with {counted(said - hits, 'false alarm')}."
    )


def model_cautions(model: SavedModel) -> list[str]:
    testing = model.testing
    own_rows = ["It was tested on its own training rows, so the score flatters it."] * (testing.rows_name == "training")
    balanced = [_BALANCED] * any(step.name == "balance" for step in model.steps)
    return [*own_rows, *balanced, *hindsight(model.pipeline.decision, testing.picked), *[KEEPS_ROWS] * model.keeps_rows]


def gaps_text(file: NewFile) -> list[str]:
    """A sentence, if there are any."""
    gaps = [f"“{name}” ({counted(rows, 'row')})" for name, rows in sorted(file.gaps.items(), key=lambda gap: -gap[1])]
    return [f"Values are missing in {listed(gaps)}."] if gaps else []


def predictions_text(scored: Scored) -> str:
    """How many rows got each class, or the range of the numbers."""
    classes, predicted = scored.file.model.classes, scored.answers.predicted
    if not classes:
        said = f"from {number_text(predicted.min(), 4)} to {number_text(predicted.max(), 4)}"
    else:
        counts = np.bincount(predicted, minlength=len(classes))
        shown = (code for code in np.argsort(-counts, kind="stable") if counts[code] or len(classes) == 2)
        said = listed([f"“{classes[code]}” for {counts[code]:,}" for code in shown], most=5)
    return f"Scored {counted(len(scored), 'row')}, and predicted {said}."


def scores_text(scored: Scored) -> str:
    """Empty for a file without true classes."""
    if scored.scores is None:
        return ""
    is_namesake = scored.file.path.stem == PurePath(scored.file.model.table_name).stem
    caution = " The model was trained on a file of this name: if these are the same rows, the scores flatter it."
    found = _found_text(scored.file.model, scored.scores.confusion) if isinstance(scored.scores, Scores) else ""
    return _scores_text(scored.scores) + found + caution * is_namesake


def _scores_text(scores: Scores | NumberScores) -> str:
    if isinstance(scores, Scores):
        low, high = map(percent_text, scores.accuracy_interval)
        return (
            f"{percent_text(scores.accuracy)} correct: {count_text(scores.correct)} of the "
            f"{counted(scores.total, 'row')} with a true class ({low} to {high} at {CONFIDENCE_LEVEL:.0%} confidence). "
            f"Always guessing the commonest class in training gets {percent_text(scores.baseline_accuracy)}."
        )
    return (
        f"On the {counted(scores.total, 'row')} with a true value, the RMSE is {number_text(scores.rmse, 4)}, the "
        f"mean absolute error {number_text(scores.mae, 4)} and R² {score_text(scores.r2)}. "
        f"Always guessing the training mean has an RMSE of {number_text(scores.baseline_rmse, 4)}."
    )
