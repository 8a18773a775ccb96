"""Choosing a filter and its settings, with a preview of what it does."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from workbench.engine.catalogue import Holds, Spec, join_names
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.words import prose_names
from workbench.gui.jobs import Lane
from workbench.gui.preprocess.difference import Difference
from workbench.gui.preprocess.drafts import Drafts
from workbench.gui.preprocess.filter_chooser import FilterChooser
from workbench.gui.preprocess.pickers import filter_form
from workbench.gui.preprocess.preview import Preview
from workbench.gui.preprocess.step_list import TIMING_MEANS, timing_mark
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, button, card, column, label, plain_tip, row, scrolled, splitter
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.progress import Progress

_TYPING_PAUSE_MS = 200


class StepDialog(QDialog):
    """Adds a step, or with a `place` changes the one there. `selected` names the attributes to start with."""

    def __init__(
        self, parent: QWidget, session: Session, step: Spec, place: int | None = None, selected: Sequence[str] = ()
    ) -> None:
        super().__init__(parent)
        assert session.prepared is not None
        self._session, self._steps, self._selected = session, session.steps, selected
        self._drafts, self._is_new = Drafts(session.prepared, place), place is None
        # Each filter keeps its settings while another is looked at.
        self._settings = {step.name: step} if step.changes or place is not None else {}
        self.form: ParameterForm | None = None
        self._starting, self._trying = Lane(self), Lane(self)
        self.typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)

        self.chooser, self.preview = FilterChooser(), Preview()
        self.title, self.summary = label(look="title", wrap=True), label(look="muted", wrap=True)
        self.message, self.timing = label(wrap=True), label(look="muted", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setMargin(30)
        self._outcome = QStackedWidget()
        self._outcome.addWidget(self.message)
        self._outcome.addWidget(self.preview)
        self.apply_button = button("Add step" if self._is_new else "Change step", self._apply, look="primary")
        self.apply_button.setDefault(True)
        self._lay_out(parent)

        self.chooser.chosen.connect(self._start_form)
        self.typing.timeout.connect(self._try_out)
        self._trying.refused.connect(self._show_message)
        self._starting.refused.connect(self._show_message)
        self.finished.connect(self._starting.stop)
        self.finished.connect(self._trying.stop)
        self.finished.connect(self.typing.stop)
        session.data_changed.connect(self._catch_up)
        self.chooser.choose(step.name)

    def _lay_out(self, parent: QWidget) -> None:
        self._form_place = column()
        settings = scrolled(column(self.title, self.summary, self._form_place, STRETCH))
        outcome = card((self._outcome, 1), Progress(self._trying), margin=14)
        panes = splitter((card(self.chooser), 10), (card(settings, margin=14), 12), (outcome, 26))
        buttons = row((self.timing, 1), button("Cancel", self.reject), self.apply_button)
        column((panes, 1), buttons, on=self).setContentsMargins(10, 10, 10, 10)
        self.setWindowTitle("Add a step" if self._is_new else "Change a step")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        line, room = self.fontMetrics().height(), parent.window().size()
        self.resize(min(72 * line, room.width() - 40), min(40 * line, room.height() - 60))

    def _catch_up(self) -> None:
        """A change that was still being worked out when this opened has arrived."""
        if self._is_new and self.isVisible() and self._session.prepared:
            self._drafts = Drafts(self._session.prepared, None)
            self._start_form(self.chooser.current)
        else:
            self.reject()

    def _start_form(self, name: str) -> None:
        entry = FILTERS[name]
        if self.form:
            self._settings[self.form.entry.name] = self.form.spec()
            self.form.hide()
            self.form.deleteLater()
        self.form = None
        self.typing.stop()
        self._trying.stop()
        self.title.setText(entry.title)
        self.summary.setText(entry.summary)
        self._show_message("")
        step = self._settings.get(name, entry.spec())
        self._starting.start(
            lambda context: self._drafts.start_of(step, context).data, lambda data: self._show_form(name, data)
        )

    def _show_form(self, name: str, data: Dataset) -> None:
        self.form = filter_form(FILTERS[name], data)
        self.form.set_spec(self._settings.get(name) or self._first_settings(name, data))
        self._form_place.addWidget(self.form)
        self.form.changed.connect(self._wait_for_typing)
        self._try_out()

    def _first_settings(self, name: str, data: Dataset) -> Spec:
        """One attribute is always selected, so it takes several to narrow a filter that would work on all."""
        entry = FILTERS[name]
        settings = {"attributes": join_names(prose_names(data))} if name == "words" else {}
        for parameter in entry.parameters:
            if parameter.holds is Holds.ATTRIBUTE and self._selected:
                settings[parameter.name] = self._selected[0]
            elif parameter.holds is Holds.ATTRIBUTES and (len(self._selected) > 1 or not parameter.blank_means):
                settings[parameter.name] = join_names(self._selected)
        return entry.spec(**settings)

    def _wait_for_typing(self) -> None:
        self._trying.stop()
        self._allow("Wait for the preview.")
        self.typing.start()

    def _try_out(self) -> None:
        assert self.form is not None
        step, entry = self.form.spec(), self.form.entry
        steps, place = self._drafts.steps_with(step)
        self.timing.setText(TIMING_MEANS[timing_mark(steps, place)])
        settings = FILTERS.settings(step)
        if blank := [p.label for p in entry.parameters if settings[p.name] == "" and not p.blank_means]:
            self._show_message(f"Fill in “{blank[0]}” to see what this step does.")
        else:
            self._trying.start(lambda context: self._drafts.try_out(step, context), self._show_preview)

    def _show_preview(self, change: Difference) -> None:
        self.preview.show_difference(change)
        self._outcome.setCurrentWidget(self.preview)
        self._allow("")

    def _show_message(self, message: InputError | str) -> None:
        self.message.setText(str(message))
        self.message.setProperty("look", "caution" if isinstance(message, InputError) else "muted")
        self.style().polish(self.message)
        self._outcome.setCurrentWidget(self.message)
        self._allow(str(message) or "Wait for the preview.")

    def _allow(self, obstacle: str) -> None:
        self.apply_button.setEnabled(not obstacle)
        self.apply_button.setToolTip(plain_tip(obstacle))

    def _apply(self) -> None:
        assert self.form is not None
        step = self.form.spec()
        steps, place = self._drafts.steps_with(step)
        if self._is_new:
            self._session.add_step(step)
        else:
            self._session.replace_steps(self._steps, steps, f"Change step {place + 1}")
        self.accept()
