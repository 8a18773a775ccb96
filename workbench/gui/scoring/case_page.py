"""Scoring one case as it is typed."""

from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.storage.models import SavedModel
from workbench.engine.storage.ranges import far_notes, far_numbers, range_text
from workbench.engine.storage.scoring import Answers, answer
from workbench.engine.wording import counted, number_text
from workbench.gui.jobs import Lane
from workbench.gui.tree.inspector.shares import ShareTable, largest_first
from workbench.gui.widgets.basics import SPACING, STRETCH, ElidedLabel, card, column, label, splitter
from workbench.gui.widgets.case_form import CaseForm, case_table


class CasePage(QWidget):
    def __init__(self, model: SavedModel) -> None:
        super().__init__()
        self._model, self._lane, self.form = model, Lane(self), CaseForm()
        self.prediction, self.reason = ElidedLabel(look="figure"), label(wrap=True)
        self.cautions = label(look="caution", wrap=True)
        self.shares = ShareTable("Probabilities", ("Class", "Probability"), of_classes=True)
        heading = ElidedLabel(f"Predicted {model.target.name}", "muted")
        said = card(heading, self.prediction, self.reason, self.cautions, self.shares, STRETCH, margin=16)
        column(splitter((card(self.form), 2), (said, 3)), on=self).setContentsMargins(0, SPACING, 0, 0)
        self.form.edited.connect(self._score)
        self._lane.refused.connect(lambda error: self._show_problem(str(error)))
        needed = set(model.needed)
        asked = [(a, ends) for a, ends in zip(model.attributes, model.ranges.tolist(), strict=True) if a.name in needed]
        hints = {place: text for place, (a, ends) in enumerate(asked) if (text := range_text(a, *ends))}
        self.form.show_case([attribute for attribute, _ in asked], [None] * len(asked), hints=hints)
        self._score()

    def _score(self) -> None:
        if self.form.problem:
            self._lane.stop()
            self._show_problem(self.form.problem)
            return
        model, typed = self._model, dict(zip(self._model.needed, self.form.cells, strict=True))
        if typed and all(cell is None for cell in typed.values()):
            self._lane.stop()
            self._show("No case yet", "Fill in what you know. The answer follows as you type.", "")
            return

        def work(context: Context) -> tuple[Answers, list[str]]:
            case = case_table(model.attributes, [typed.get(attribute.name) for attribute in model.attributes])
            notes = list(far_notes(model, far_numbers(model, case)))
            if empty := sum(cell is None for cell in typed.values()):
                notes.append(f"Missing: {empty:,} of {counted(len(typed), 'value')}.")
            return answer(model, case, context), notes

        self._lane.start(work, lambda outcome: self._show_answer(*outcome))

    def _show_answer(self, answers: Answers, notes: list[str]) -> None:
        classes, predicted = self._model.classes, answers.predicted[0]
        reason = f"Reason: {answers.reasons[0]}." if answers.reasons else ""
        self._show(classes[predicted] if classes else number_text(predicted), reason, "\n".join(notes))
        if classes:
            self.shares.records.set_records(largest_first(classes, answers.probabilities[0]))
            self.shares.fit_height(most_rows=8)
            self.shares.show()

    def _show_problem(self, problem: str) -> None:
        self._show("No answer", "", problem)

    def _show(self, prediction: str, reason: str, cautions: str) -> None:
        self.prediction.setText(prediction)
        self.shares.hide()
        for line, text in ((self.reason, reason), (self.cautions, cautions)):
            line.setText(text)
            line.setVisible(bool(text))
