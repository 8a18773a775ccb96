"""A result's main figures, and what they are of."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.methods import TrainingSet
from workbench.engine.evaluation.result import Result, main_score
from workbench.engine.evaluation.scores import CONFIDENCE_LEVEL, NumberScores, Scores
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import count_text, counted, number_text, percent_text, score_text
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, label, plain_tip, row
from workbench.reports.explanations import EXPLANATIONS
from workbench.reports.tuning import searched_text, tuning_sentences
from workbench.reports.verdicts import decision_text, main_score_text, missed_rare_class, tested_rows_text, verdict


class _Figure(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure, self.caption = label(look="figure"), label(look="muted", wrap=True)
        column(self.figure, (self.caption, 1), on=self, spacing=0)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)

    def set(self, figure: str, caption: str, explanation: str) -> None:
        self.figure.setText(figure)
        self.caption.setText(caption)
        self.setToolTip(plain_tip(EXPLANATIONS[explanation]))


class Headline(QWidget):
    final_score_wanted = Signal()
    threshold_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.about, self.caution = ElidedLabel(look="muted"), label(look="caution", wrap=True)
        self.tested, self.training, self.baseline, self.agreement = (_Figure() for _ in range(4))
        self.note = label(look="muted", wrap=True)
        tip = "Build the model on the training and validation rows, and score it on the hidden rows. Do this last."
        self.final_button = button("Get the final score", self.final_score_wanted.emit, tip=tip)
        self.threshold_button = button("Set a threshold", self.threshold_wanted.emit, look="link")
        figures = row((self.tested, 9), (self.training, 4), (self.baseline, 5), (self.agreement, 2), spacing=16)
        sentences = column(self.note, self.caution, spacing=2)
        lines = column(self.about, figures, row((sentences, 1), self.threshold_button, self.final_button), spacing=4)
        column(card(lines), on=self)

    def show_result(self, result: Result, hidden_rows_used: bool) -> None:
        experiment, scores = result.experiment, result.scores
        learner = LEARNERS[experiment.learner.name].title
        settings = f" ({experiment.learner.changes_text})" if experiment.learner.changes else ""
        if chosen := result.pipeline.chosen:
            settings = f" (tuned: {searched_text(result, chosen)})"
        data = f"{experiment.data.name}, predicting {result.data.target.name}"
        steps = f" · {counted(len(experiment.steps), 'step')}" if experiment.steps else ""
        self.about.setText(f"{learner}{settings} · {data}{steps} · {experiment.test.title} · seed {experiment.seed}")
        if isinstance(scores, Scores):
            self._show_classes(result, scores)
        else:
            self._show_numbers(result, scores)
        rows = f"{len(result.training_predictions):,} of its" if result.training_is_sampled else "its"
        own_score = main_score_text(result, main_score(result.training_scores))
        self.training.set(own_score, f"on {rows} training rows", "training")
        self.training.setVisible(not isinstance(experiment.test, TrainingSet))
        note = " ".join(filter(None, [*tuning_sentences(result), _hidden_rows_text(result), decision_text(result)]))
        used = "Other runs have already used those rows, so it will not be an untouched one." * hidden_rows_used
        for line, text in ((self.note, note), (self.caution, f"{used} {verdict(result)}".strip())):
            line.setText(text)
            line.setVisible(bool(text))
        self.threshold_button.setVisible(bool(missed_rare_class(result)))
        self.final_button.setVisible(experiment.awaits_final_score)

    def _show_classes(self, result: Result, scores: Scores) -> None:
        low, high = map(percent_text, scores.accuracy_interval)
        rows = f"{count_text(scores.correct)} of {tested_rows_text(result)}"
        interval = f"{low} to {high} at {CONFIDENCE_LEVEL:.0%} confidence"
        self.tested.set(f"{percent_text(scores.accuracy)} correct", f"{rows} · {interval}", "accuracy")
        guess = result.classes[scores.baseline_class]
        self.baseline.set(percent_text(scores.baseline_accuracy), f"by always guessing “{guess}”", "baseline")
        self.agreement.set(score_text(scores.kappa, 2), "kappa", "kappa")

    def _show_numbers(self, result: Result, scores: NumberScores) -> None:
        self.tested.set(f"RMSE {number_text(scores.rmse, 4)}", f"on {tested_rows_text(result)}", "number_rmse")
        self.baseline.set(number_text(scores.baseline_rmse, 4), "by always guessing the mean", "number_baseline")
        self.agreement.set(score_text(scores.r2, 2), "R²", "r2")


def _hidden_rows_text(result: Result) -> str:
    experiment = result.experiment
    if experiment.awaits_final_score:
        return f"The final score will come from {counted(len(experiment.hidden_rows), 'hidden row')}."
    if len(experiment.hidden_rows):
        return "This is the final score, from the hidden rows. Settings changed from here on have seen them."
    return ""
