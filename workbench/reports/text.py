"""A result as text, in the sections of Weka's report."""

from string import ascii_lowercase

from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL
from workbench.engine.wording import count_text, listed, percent_text, score_text, seconds_text
from workbench.reports.plain_tables import aligned

_MOST_ATTRIBUTES_LISTED = 100
TRAINING_SET_CAUTION = "These rows also built the model, so the scores are better than new rows would give."


def text_report(result: Result) -> str:
    sections = {
        "Run information": _run_information(result),
        "Classifier model (full training set)": (
            f"{result.model.text()}\n\nTime taken to build model: {seconds_text(result.fit_seconds)}"
        ),
        "Summary": _summary(result),
        "Detailed Accuracy By Class": _class_table(result),
        "Confusion Matrix": _confusion_matrix(result),
    }
    return "\n".join(f"=== {heading} ===\n\n{body}\n" for heading, body in sections.items())


def _run_information(result: Result) -> str:
    experiment, data = result.experiment, result.data
    left_out = [a.name for i, a in enumerate(data.attributes) if not a.is_usable and i != data.class_index]
    rows = [
        ("Scheme:", str(experiment.learner)),
        ("Relation:", data.name),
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
    scores, (low, high) = result.scores, result.scores.accuracy_interval
    rows = [
        ("Correctly Classified Instances", count_text(scores.correct), percent_text(scores.accuracy, 4)),
        (
            "Incorrectly Classified Instances",
            count_text(scores.total - scores.correct),
            percent_text(scores.error_rate, 4),
        ),
        ("Kappa statistic", score_text(scores.kappa, 4), ""),
        ("Mean absolute error", score_text(scores.mae, 4), ""),
        ("Root mean squared error", score_text(scores.rmse, 4), ""),
        ("Relative absolute error", percent_text(scores.rae, 4), ""),
        ("Root relative squared error", percent_text(scores.rrse, 4), ""),
        ("Total Number of Instances", count_text(scores.total), ""),
    ]
    lines = [
        aligned(rows, gap="     "),
        "",
        f"Accuracy is {percent_text(low)} to {percent_text(high)} at {CONFIDENCE_LEVEL:.0%} confidence.",
        f'Always guessing "{result.classes[scores.baseline_class]}" (ZeroR) gets '
        f"{percent_text(scores.baseline_accuracy)}.",
    ]
    if isinstance(result.experiment.test, TrainingSet):
        lines.append(TRAINING_SET_CAUTION)
    return "\n".join(lines)


def _class_table(result: Result) -> str:
    by_class = result.scores.by_class
    columns = {
        "TP Rate": by_class.recall,
        "FP Rate": by_class.false_positive_rate,
        "Precision": by_class.precision,
        "Recall": by_class.recall,
        "F-Measure": by_class.f1,
        "ROC Area": by_class.roc_auc,
    }
    rows = [
        ["", *columns, "Class"],
        *(["", *(score_text(score[i]) for score in columns.values()), name] for i, name in enumerate(result.classes)),
        ["Weighted Avg.", *(score_text(by_class.weighted(score)) for score in columns.values()), ""],
    ]
    return aligned(rows, left=(0, len(columns) + 1))


def _letters(index: int) -> str:
    """a, b, ..., z, aa, ab, ..."""
    letters = ""
    while index >= 0:
        letters, index = ascii_lowercase[index % 26] + letters, index // 26 - 1
    return letters


def _confusion_matrix(result: Result) -> str:
    letters = [_letters(index) for index in range(len(result.classes))]
    rows = [["", *letters, "  <-- classified as"]]
    for letter, name, counts in zip(letters, result.classes, result.scores.confusion.tolist(), strict=True):
        rows.append(["", *(count_text(count).replace(",", "") for count in counts), f"| {letter:>3} = {name}"])
    return aligned(rows, left=(len(letters) + 1,), gap=" ")
