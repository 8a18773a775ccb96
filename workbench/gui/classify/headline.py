"""A result's main figures, and what they are of."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import count_text, percent_text, score_text
from workbench.gui.widgets.basics import ElidedLabel, card, column, label, plain_tip, row
from workbench.reports.explanations import EXPLANATIONS
from workbench.reports.text import TRAINING_SET_CAUTION


class _Figure(QWidget):
    def __init__(self, tip: str) -> None:
        super().__init__()
        self.figure, self.caption = label(look="figure"), label(look="muted", wrap=True)
        column(self.figure, (self.caption, 1), on=self, spacing=0)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setToolTip(plain_tip(tip))

    def set(self, figure: str, caption: str) -> None:
        self.figure.setText(figure)
        self.caption.setText(caption)


class Headline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.about, self.caution = ElidedLabel(look="muted"), label(TRAINING_SET_CAUTION, "caution", wrap=True)
        self.accuracy, self.baseline, self.kappa = (_Figure(EXPLANATIONS[n]) for n in ("accuracy", "baseline", "kappa"))
        figures = row((self.accuracy, 5), (self.baseline, 3), (self.kappa, 2), spacing=20)
        column(card(self.about, figures, self.caution, margin=12), on=self)

    def show_result(self, result: Result) -> None:
        experiment, scores = result.experiment, result.scores
        learner = LEARNERS[experiment.learner.name].title
        settings = f" ({experiment.learner.changes_text})" if experiment.learner.changes else ""
        data = f"{experiment.data.name}, predicting {result.data.target.name}"
        self.about.setText(f"{learner}{settings} · {data} · {experiment.test.title} · seed {experiment.seed}")
        on_training_rows = isinstance(experiment.test, TrainingSet)
        low, high = map(percent_text, scores.accuracy_interval)
        self.accuracy.set(
            f"{percent_text(scores.accuracy)} correct",
            f"{count_text(scores.correct)} of {count_text(scores.total)} {'training' if on_training_rows else 'test'} "
            f"rows · {low} to {high} at {CONFIDENCE_LEVEL:.0%} confidence",
        )
        guess = result.classes[scores.baseline_class]
        self.baseline.set(percent_text(scores.baseline_accuracy), f"by always guessing “{guess}”")
        self.kappa.set(score_text(scores.kappa, 2), "kappa")
        self.caution.setVisible(on_training_rows)
