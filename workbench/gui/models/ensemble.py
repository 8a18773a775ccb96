"""What an ensemble relies on, and its members one at a time."""

from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QSpinBox, QStackedWidget, QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.learners.ensembles.ensemble import Ensemble
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.models.bars import Bars
from workbench.gui.tree.view import TreeView
from workbench.gui.widgets.basics import ElidedLabel, card, column, label, row, splitter
from workbench.gui.widgets.tables import Field, RecordTable

_MOST_ATTRIBUTES = 5000
_MOST_LINES = 2000
_IMPORTANCE = (
    "An attribute's share of what all the tests achieved on the training rows. It tends to flatter attributes with "
    "many values."
)
_FIELDS = (
    Field("Attribute", lambda pair: pair[0]),
    Field("Share", lambda pair: pair[1], percent_text, _IMPORTANCE),
)


class View(QWidget):
    _model: Ensemble

    def __init__(self) -> None:
        super().__init__()
        self.importance = RecordTable("Importance", _FIELDS)
        self._bars = Bars(self.importance, 1, letters=8)
        self.number = QSpinBox(minimum=1)
        self.number.setKeyboardTracking(False)
        self.number.setAccessibleName("Member")
        self.heading, self.note = ElidedLabel(look="heading"), ElidedLabel(look="muted")
        self.tree, self.text, self._member = (
            TreeView(),
            QPlainTextEdit(readOnly=True, tabChangesFocus=True),
            QStackedWidget(),
        )
        self.text.setAccessibleName("What the member learned")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        # A font with only its family set follows the window's text size.
        self.text.setFont(QFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).families()))
        self._member.addWidget(self.tree)
        self._member.addWidget(self.text)
        self._ranking, self._unpacking = Lane(self), Lane(self)
        self._importance_card = card(label("Importance", "heading", tip=_IMPORTANCE), (self.importance, 1))
        members = QWidget()
        column(row(label("Mem&ber", buddy=self.number), self.number, (self.note, 1)), (self._member, 1), on=members)
        column(self.heading, (splitter((self._importance_card, 2), (members, 3)), 1), on=self)
        self.number.valueChanged.connect(self._show_member)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, Ensemble)
        self._model = model
        self.heading.setText(model.describe())
        self.importance.records.set_records([])
        self._ranking.start(lambda _: model.ranked_importances()[:_MOST_ATTRIBUTES], self._show_importances)
        self.number.setMaximum(model.member_count)
        self.number.setSuffix(f" of {model.member_count:,}")
        self.number.setValue(1)
        self._show_member()

    def _show_importances(self, ranked: list[tuple[str, float]]) -> None:
        self._bars.largest = ranked[0][1] if ranked else 1
        self.importance.records.set_records(ranked)
        self._importance_card.setVisible(bool(ranked))

    def _show_member(self) -> None:
        model, member = self._model, self.number.value() - 1

        def show(made: Tree | str) -> None:
            self.note.setText(model.member_note(member))
            self._member.setCurrentWidget(self.text if isinstance(made, str) else self.tree)
            if isinstance(made, str):
                self.text.setPlainText("\n".join(made.splitlines()[:_MOST_LINES]))
            else:
                self.tree.show_tree(made, caption=counted(made.leaf_count, "leaf", "leaves"))

        self._unpacking.start(lambda _: model.member_tree(member) or model.member_text(member), show)
