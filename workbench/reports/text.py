"""A result as text, in the sections of Weka's report."""

import math
from functools import partial

from workbench.engine.evaluation.decisions import Costs
from workbench.engine.evaluation.methods import SuppliedTest, TrainingSet
from workbench.engine.evaluation.result import Result, main_score
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, Scores
from workbench.engine.filters.steps import describe_step
from workbench.engine.wording import count_text, counted, listed, number_text, percent_text, score_text, seconds_text
from workbench.reports.plain_tables import aligned, confusion_text
from workbench.reports.tuning import trials_text
from workbench.reports.units import units_sentence
from workbench.reports.verdicts import decision_text, tested_rows_text, verdict

_MOST_ATTRIBUTES_LISTED = 100


def text_report(result: Result) -> str:
    sections = {
        "Run information": _run_information(result),
        **({"Tuning": trials_text(result)} if result.experiment.tuning else {}),
        "Classifier model (full training set)": (
            f"{result.model.text()}\n\nTime taken to build model: {seconds_text(result.fit_seconds)}\n"
            f"Time taken to predict: {seconds_text(result.predict_seconds)}"
        ),
        "Summary": _summary(result),
    }
    if isinstance(scores := result.scores, Scores):
        sections["Detailed Accuracy By Class"] = _class_table(scores, result.classes)
        sections["Confusion Matrix"] = confusion_text(scores.confusion, result.classes)
    if notes := list(filter(None, [*notes_of(result), units_sentence(result.pipeline)])):
        sections["Notes"] = "\n".join(notes)
    return "\n".join(f"=== {heading} ===\n\n{body}\n" for heading, body in sections.items())


def notes_of(result: Result) -> list[str]:
    """What was decided in reading the table, and the test file."""
    test = result.experiment.test
    of_test = [f"{test.table.name}: {note}" for note in test.table.notes] if isinstance(test, SuppliedTest) else []
    return [*result.experiment.data.notes, *of_test]


def _run_information(result: Result) -> str:
    experiment, data = result.experiment, result.data
    left_out = [a.name for i, a in enumerate(data.attributes) if not a.is_usable and i != data.class_index]
    rows = [
        ("Scheme:", f"{result.pipeline.chosen} (tuned)" if experiment.tuning else str(experiment.learner)),
        ("Relation:", data.name),
        *(("Step:", describe_step(step)) for step in experiment.steps),
        ("Instances:", str(len(data))),
        ("Attributes:", str(len(data.attributes))),
        *([("", a.name) for a in data.attributes] if len(data.attributes) <= _MOST_ATTRIBUTES_LISTED else []),
        *([("Left out:", listed(left_out, most=20))] if left_out else []),
        ("Class:", data.target.name),
        ("Test mode:", experiment.test.title),
        ("Seed:", str(experiment.seed)),
    ]
    return aligned(rows, left=(0, 1))


def _summary(result: Result) -> str:
    scores = result.scores
    if isinstance(scores, Scores):
        wrong = scores.total - scores.correct
        rows = [
            ("Correctly Classified Instances", count_text(scores.correct), percent_text(scores.accuracy, 4)),
            ("Incorrectly Classified Instances", count_text(wrong), percent_text(scores.error_rate, 4)),
            ("Kappa statistic", score_text(scores.kappa, 4), ""),
            ("Balanced accuracy", percent_text(scores.balanced_accuracy, 4), ""),
            ("Matthews correlation", score_text(scores.mcc, 4), ""),
        ]
        if isinstance(costs := result.pipeline.decision, Costs):
            rows.append(("Total cost", count_text(costs.total(scores.confusion)), ""))
    else:
        rows = [
            ("Correlation coefficient", score_text(scores.correlation, 4), ""),
            ("R²", score_text(scores.r2, 4), ""),
        ]
    error_text = partial(score_text, digits=4) if result.classes else number_text
    rows += [
        ("Mean absolute error", error_text(scores.mae), ""),
        ("Root mean squared error", error_text(scores.rmse), ""),
        ("Relative absolute error", percent_text(scores.rae, 4), ""),
        ("Root relative squared error", percent_text(scores.rrse, 4), ""),
        ("Total Number of Instances", count_text(scores.total), ""),
    ]
    return "\n".join([aligned(rows, gap="     "), "", *summary_sentences(result)])


def summary_sentences(result: Result) -> list[str]:
    scores = result.scores
    measure, write = ("accuracy", percent_text) if result.classes else ("RMSE", partial(number_text, digits=4))
    lines = [f"These scores come from {tested_rows_text(result)}.", decision_text(result)]
    if result.experiment.awaits_final_score:
        lines.append(f"{counted(len(result.experiment.hidden_rows), 'test row')} stay hidden until the final score.")
    if isinstance(scores, Scores):
        low, high = map(percent_text, scores.accuracy_interval)
        guess = result.classes[scores.baseline_class]
        lines.append(f"Accuracy is {low} to {high} at {CONFIDENCE_LEVEL:.0%} confidence.")
        lines.append(f"Always guessing “{guess}” (ZeroR) gets {percent_text(scores.baseline_accuracy)}.")
    else:
        lines.append(f"Always guessing the mean (ZeroR) has an RMSE of {write(scores.baseline_rmse)}.")
    if not isinstance(result.experiment.test, TrainingSet):
        rows = f"{count_text(len(result.training_predictions))} of its" if result.training_is_sampled else "its"
        lines.append(
            f"On {rows} training rows, the final model's {measure} is {write(main_score(result.training_scores))}."
        )
    if not math.isnan(result.fold_spread):
        lines.append(f"Over the folds, the {measure} has a standard deviation of {write(result.fold_spread)}.")
    if not math.isnan(result.estimate_632):
        lines.append(f"The .632 estimate, which mixes in the training rows, is {write(result.estimate_632)}.")
    return [line for line in (*lines, verdict(result)) if line]


def _class_table(scores: Scores, classes: tuple[str, ...]) -> str:
    by_class = scores.by_class
    columns = {
        "TP Rate": by_class.recall,
        "FP Rate": by_class.false_positive_rate,
        "Precision": by_class.precision,
        "Recall": by_class.recall,
        "F-Measure": by_class.f1,
        "MCC": by_class.mcc,
        "ROC Area": by_class.roc_auc,
        "PRC Area": by_class.prc_auc,
        "Specificity": by_class.specificity,
    }
    rows = [
        ["", *columns, "Class"],
        *(["", *(score_text(score[i]) for score in columns.values()), name] for i, name in enumerate(classes)),
        ["Weighted Avg.", *(score_text(by_class.weighted(score)) for score in columns.values()), ""],
        ["Macro Avg.", *(score_text(by_class.macro(score)) for score in columns.values()), ""],
    ]
    return aligned(rows, left=(0, len(columns) + 1))
