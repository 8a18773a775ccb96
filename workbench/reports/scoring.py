"""What a saved model is, and how it did on a new file, in plain sentences."""

from pathlib import PurePath

from workbench.engine.evaluation.decisions import Threshold
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, NumberScores, Scores
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.models import KEEPS_ROWS, SavedModel
from workbench.engine.storage.scoring import Scored
from workbench.engine.wording import count_text, counted, number_text, percent_text, score_text
from workbench.reports.verdicts import HAND_SET_CAUTION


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
    return f"on {counted(testing.rows, f'{testing.rows_name} row')} ({testing.method}). {guessing}"


def model_cautions(model: SavedModel) -> list[str]:
    testing, decision = model.testing, model.pipeline.decision
    cautions = {
        "It was tested on its own training rows, so the score flatters it.": testing.rows_name == "training",
        HAND_SET_CAUTION: isinstance(decision, Threshold) and decision.saw_test_rows,
        f"Its {testing.picked} was picked by looking at these rows, so the score flatters it.": testing.picked,
        KEEPS_ROWS: model.keeps_rows,
    }
    return [caution for caution, applies in cautions.items() if applies]


def scores_text(scored: Scored) -> str:
    """Empty for a file without true classes."""
    if scored.scores is None:
        return ""
    is_namesake = scored.file.path.stem == PurePath(scored.file.model.table_name).stem
    caution = " The model was trained on a file of this name: if these are the same rows, the scores flatter it."
    return _scores_text(scored.scores) + caution * is_namesake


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
