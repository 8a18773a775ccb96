"""Plain sentences about what a result rests on, and what it shows."""

import math

from workbench.engine.evaluation.decisions import BestThreshold, Decision, Threshold
from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.wording import count_text, counted, number_text, percent_text

TRAINING_SET_CAUTION = "These rows also built the model, so the scores are better than new rows would give."
HAND_SET_CAUTION = "The threshold was set by hand while looking at these rows, so the scores flatter it."
# What a final score's `picked` says when earlier runs on the table had used its hidden rows.
WHOLE_SET_UP = "set-up"
# A gap to the training score is overfitting from this many points of accuracy, or this ratio of errors.
_ACCURACY_GAP = 0.05
_ERROR_RATIO = 1.25
_RARE_SHARE = 0.2


def main_score_text(result: Result, score: float) -> str:
    """An accuracy or an RMSE."""
    return percent_text(score) if result.classes else number_text(score, 4)


def tested_rows_text(result: Result) -> str:
    """Which rows the scores come from: "207 test rows", or "6,900 tests of 690 rows"."""
    total, kind, rows = result.scores.total, result.experiment.test.rows_name, result.distinct_tested_rows
    if rows == len(result.predictions):
        return counted(total, f"{kind} row")
    return f"{count_text(total)} {'' if kind == 'test' else kind + ' '}tests of {counted(rows, 'row')}"


def decision_text(result: Result) -> str:
    """How probabilities became classes, where that is not by the most probable."""
    asked, used = result.experiment.decision, result.pipeline.decision
    if used is None:
        return ""
    return f"Predicts {used}{', chosen from training rows alone' if isinstance(asked, BestThreshold) else ''}."


def verdict(result: Result) -> str:
    """What a reader should be warned of. Empty where there is nothing."""
    if isinstance(result.experiment.test, TrainingSet):
        return TRAINING_SET_CAUTION
    is_baseline = result.experiment.learner.name == "zeror"
    failings = "" if is_baseline else _against_baseline(result), missed_rare_class(result), _overfitting(result)
    return " ".join(filter(None, [*flattery(result), *failings]))


def missed_rare_class(result: Result) -> str:
    """Accuracy hides that most rows of the rarer of two classes are missed."""
    scores = result.scores
    if not isinstance(scores, Scores) or len(result.classes) != 2 or result.pipeline.decision:
        return ""
    rare = scores.rarest_class
    found, count = scores.confusion[rare, rare], scores.confusion[rare].sum()
    if result.experiment.learner.name == "zeror" or count > _RARE_SHARE * scores.total or 2 * found >= count:
        return ""
    rows = f"{count_text(found)} of the {count_text(count)} “{result.classes[rare]}” rows"
    return f"It finds {rows}. A lower threshold may find more."


def flattery(result: Result) -> list[str]:
    """Why the scores are better than new rows would give, if they are."""
    if isinstance(result.experiment.test, TrainingSet):
        return [TRAINING_SET_CAUTION]
    return hindsight(result.pipeline.decision, result.experiment.picked)


def hindsight(decision: Decision | None, picked: str) -> list[str]:
    """A sentence for each choice that was made with the scored rows in sight."""
    sentences = []
    if decision and decision.saw_test_rows:
        costs = "The costs were typed while looking at these rows. If they were fitted to them, the scores flatter."
        sentences.append(HAND_SET_CAUTION if isinstance(decision, Threshold) else costs)
    if picked == WHOLE_SET_UP:
        sentences.append("Earlier runs had already used the hidden rows, so this final score may flatter.")
    elif picked:
        sentences.append(
            f"Its {picked} was picked by looking at the errors on these rows, so the scores flatter it a little."
        )
    return sentences


def _against_baseline(result: Result) -> str:
    scores = result.scores
    if not isinstance(scores, Scores):
        return "It does not beat always guessing the mean." if scores.rmse >= scores.baseline_rmse else ""
    guess = f"always guessing “{result.classes[scores.baseline_class]}”"
    if scores.accuracy <= scores.baseline_accuracy + 1e-12:
        # A threshold or costs may give up accuracy on purpose.
        return f"{'Its accuracy' if result.pipeline.decision else 'It'} does not beat {guess}."
    if scores.accuracy_interval[0] <= scores.baseline_accuracy:
        return f"Its lead over {guess} is small enough to be chance."
    return ""


def _overfitting(result: Result) -> str:
    scores, own = result.scores, result.training_scores
    if isinstance(scores, Scores) and isinstance(own, Scores):
        if own.accuracy <= max(scores.accuracy + _ACCURACY_GAP, scores.accuracy_interval[1]):
            return ""
        figures = f"{percent_text(own.accuracy)} correct on its own rows, but {percent_text(scores.accuracy)}"
    elif scores.rmse > _ERROR_RATIO * own.rmse and not math.isclose(scores.rrse, 0, abs_tol=1e-6):
        figures = f"an RMSE of {number_text(own.rmse, 3)} on its own rows, but {number_text(scores.rmse, 3)}"
    else:
        return ""
    return f"It overfits: {figures} on new ones."
