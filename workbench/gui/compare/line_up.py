"""The learners to compare, and on what."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from workbench.engine.catalogue import Parameter, Spec
from workbench.engine.comparing.entrants import BASELINE, Entrant, sensible_learners, usual_repeats
from workbench.engine.evaluation.experiment import MOST_SEED
from workbench.engine.evaluation.methods import MOST_FOLDS, MOST_REPEATS, CrossValidation
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted
from workbench.gui.importing import FILE_FILTERS
from workbench.gui.preferences import last_folder, preferences
from workbench.gui.session import Session
from workbench.gui.widgets.basics import STRETCH, button, column, disclosure, label, plain_tip, row
from workbench.gui.widgets.group_chooser import GroupChooser
from workbench.gui.widgets.parameter_form import form_layout, make_editor

_SPEC = Qt.ItemDataRole.UserRole
_FIRST_TICKED = ("j48", "cart", "naive-bayes", "knn", "linear")
_SETTINGS = (
    Parameter("folds", "Folds", 10, "Every learner is tested on the same folds.", low=2, high=MOST_FOLDS),
    Parameter("repeats", "Repeats", 1, "More shuffles make the order less a matter of luck.", low=1, high=MOST_REPEATS),
    Parameter("seed", "Seed", 1, "The same seed shuffles the rows the same way.", low=0, high=MOST_SEED, advanced=True),
)


class LineUp(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.other_files = session, list[Path]()
        self.learners = QListWidget()
        self.learners.setSpacing(1)
        self.learners.setAccessibleName("Learners")
        self.learners.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.editors, usual, rare = {p.name: make_editor(p) for p in _SETTINGS}, form_layout(), QWidget()
        form = form_layout(rare)
        for parameter in _SETTINGS:
            editor = self.editors[parameter.name]
            (form if parameter.advanced else usual).addRow(label(parameter.label, tip=parameter.help), editor.widget)
            editor.changed.connect(self.changed)
        self.group, self.more = GroupChooser(session), disclosure()
        self.scheduler = QLineEdit(str(preferences().value("scheduler", "")))
        self.scheduler.setPlaceholderText("none")
        self.scheduler.setAccessibleName("Dask scheduler")
        self.scheduler.setToolTip(
            plain_tip("A Dask scheduler's address, such as tcp://host:8786. It is sent your table.")
        )
        self.scheduler.editingFinished.connect(lambda: preferences().setValue("scheduler", self.scheduler.text()))
        form.addRow(label("Group by"), self.group)
        form.addRow(label("Dask cluster"), self.scheduler)
        tip = "Compare on further files too, each as it is read, with its own last attribute as the class."
        self.files_button = button("", self._choose_files, look="link", tip=tip)
        form.addRow(self.files_button)
        heading = label("&Learners", "heading", buddy=self.learners)
        column(heading, (self.learners, 1), usual, row(self.more, STRETCH), rare, on=self, spacing=6)
        rare.hide()
        self.more.toggled.connect(rare.setVisible)
        # A remembered address must not send the table anywhere unseen.
        self.more.setChecked(bool(self.scheduler.text()))
        self.learners.itemChanged.connect(self.changed)
        self.set_other_files([])
        for signal in (session.data_changed, session.runs_changed):
            signal.connect(self._list_learners)
        session.source_changed.connect(self._suit_size)
        self._list_learners()
        self._suit_size()

    def ticked(self) -> list[Spec]:
        return [item.data(_SPEC) for item in self._items() if item.checkState() == Qt.CheckState.Checked]

    def tick(self, specs: list[Spec]) -> None:
        for item in self._items():
            item.setCheckState(Qt.CheckState.Checked if item.data(_SPEC) in specs else Qt.CheckState.Unchecked)

    def tick_sensible(self) -> None:
        if (data := self._session.data) is not None and data.class_index is not None:
            self.tick(sensible_learners(data))

    def method(self) -> CrossValidation:
        return CrossValidation(
            int(self.editors["folds"].value), int(self.editors["repeats"].value), group=self.group.group
        )

    def seed(self) -> int:
        return int(self.editors["seed"].value)

    def set_other_files(self, paths: list[Path]) -> None:
        self.other_files = paths
        self.files_button.setText(f"Leave out the {counted(len(paths), 'other file')}" if paths else "Add other files…")

    def _choose_files(self) -> None:
        if self.other_files:
            self.set_other_files([])
        else:
            names, _ = QFileDialog.getOpenFileNames(self, "Further tables", str(last_folder()), FILE_FILTERS)
            self.set_other_files([Path(name) for name in names])

    def _items(self) -> list[QListWidgetItem]:
        return [self.learners.item(place) for place in range(self.learners.count())]

    def _list_learners(self) -> None:
        """Those that suit the class, as they come and with the settings that Classify's runs had."""
        data, before = self._session.data, self.ticked()
        has_classes = data is None or data.class_index is None or data.target.is_nominal
        specs = [*(entry.spec() for entry in LEARNERS), *(run.result.experiment.learner for run in self._session.runs)]
        self.learners.clear()
        for spec in dict.fromkeys(specs):
            entry = LEARNERS[spec.name]
            if spec != BASELINE and (entry.classifies if has_classes else entry.regresses):
                item = QListWidgetItem(Entrant(spec).name if spec.changes else entry.title, self.learners)
                item.setData(_SPEC, spec)
                item.setToolTip(plain_tip(f"{spec}\n{entry.summary}"))
        self.tick(before)
        if not self.ticked():
            self.tick([Spec(name) for name in _FIRST_TICKED])

    def _suit_size(self) -> None:
        if (source := self._session.source) is not None:
            self.editors["repeats"].set(usual_repeats(len(source)))
