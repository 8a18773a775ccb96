"""What the list of attributes says about each one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor

from workbench.engine.context import Context
from workbench.engine.data import attribute as attributes
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Column, Dataset
from workbench.engine.data.summary import Summary, summaries, word_summaries
from workbench.engine.wording import counted
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import plain_tip
from workbench.gui.widgets.tables import Field, Index, RecordModel, RecordTable, Role

NAME_COLUMN = 1


@dataclass(frozen=True, eq=False)
class Line:
    # Among the attributes and then the words.
    index: int
    attribute: Attribute
    missing: int
    distinct: int
    is_class: bool = False
    # None for a word.
    column: Column = None
    rows_with_word: int = 0

    @property
    def is_word(self) -> bool:
        return self.column is None

    @cached_property
    def is_unused(self) -> bool:
        return not (self.is_class or self.attribute.is_usable)

    @cached_property
    def type_text(self) -> str:
        if self.is_word:
            return f"word, {counted(self.rows_with_word, 'row')}"
        remark = "class" if self.is_class else "ignored" if self.is_unused else ""
        kind = "ID" if self.is_unused and self.attribute.role is attributes.Role.IDENTIFIER else self.attribute.kind
        return f"{kind}, {remark}" if remark else kind


def why_unused(attribute: Attribute) -> str:
    if attribute.role is attributes.Role.IDENTIFIER:
        return "This looks like an identifier, so learners do not use it. It still labels the rows."
    if attribute.kind is Kind.TEXT:
        return "Learners cannot use text as it is. They can count its words, or treat each text as a value."
    return "" if attribute.is_usable else "This attribute is ignored: learners do not use it."


def lines_of(data: Dataset, earlier: Sequence[Line], context: Context) -> list[Line]:
    """The commonest words come first. Columns that the `earlier` lines have counted are not counted again."""
    columns = [data.columns[index] for index in range(len(data.attributes))]
    known: dict[int, Line | Summary] = {id(line.column): line for line in earlier}
    fresh = [index for index, column in enumerate(columns) if id(column) not in known]
    known.update(zip((id(columns[index]) for index in fresh), summaries(data, fresh, context), strict=True))
    lines = [
        Line(index, attribute, known[id(column)].missing, known[id(column)].distinct, index == data.class_index, column)
        for index, (attribute, column) in enumerate(zip(data.attributes, columns, strict=True))
    ]
    words = zip(data.words.attributes if data.words else (), word_summaries(data), strict=True)
    numbered = enumerate(words, len(lines))
    word_lines = (Line(i, word, 0, distinct, rows_with_word=rows) for i, (word, (rows, distinct)) in numbered)
    return lines + sorted(word_lines, key=lambda line: -line.rows_with_word)


class _TypeField(Field):
    def sort_key(self, record: Line) -> tuple[str, int]:
        """The commonest words come first."""
        return "word" if record.is_word else record.type_text.casefold(), -record.rows_with_word


FIELDS = (
    Field("No.", lambda line: line.index + 1, str),
    Field("Name", lambda line: line.attribute.name),
    _TypeField("Type", lambda line: line.type_text),
    Field("Missing", lambda line: line.missing, "{:,}".format, "Rows that have no value here."),
    Field("Distinct", lambda line: line.distinct, "{:,}".format, "How many different values occur."),
)


def longest_texts(lines: Sequence[Line]) -> list[str]:
    """For each of the fields."""
    return [max(map(field.text, lines), key=len) for field in FIELDS]


class LinesTable(RecordTable):
    """Takes its widths from the longest texts. Qt would ask the model for thousands of cells at each change."""

    longest: Sequence[str] = ("",) * len(FIELDS)

    def sizeHintForColumn(self, column: int) -> int:
        return self.fontMetrics().horizontalAdvance(self.longest[column] + "MM")


class LinesModel(RecordModel):
    # The old name and the new.
    renamed = Signal(str, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(FIELDS, parent)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.records[index.row()]
        if line.is_unused and role == Role.ForegroundRole:
            return QColor(theme().muted)
        if line.is_unused and role == Role.ToolTipRole:
            return plain_tip(f"{line.attribute.name}\n{why_unused(line.attribute)}")
        return super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_rename = index.column() == NAME_COLUMN and not self.records[index.row()].is_word
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if can_rename else super().flags(index)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        name = self.records[index.row()].attribute.name
        if value.strip() and value != name:
            self.renamed.emit(name, value.strip())
        return False
