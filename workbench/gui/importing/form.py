"""The reading options as a form."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from workbench.engine.data.reading.options import (
    DATE_ORDERS,
    DECIMAL_MARKS,
    SEPARATORS,
    AmbiguousFile,
    ReadOptions,
    Source,
)
from workbench.gui.widgets.basics import combo_box, label, plain_tip

_AUTOMATIC = "Automatic"
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western European": "windows-1252",
    "Central European": "windows-1250",
    "Cyrillic": "windows-1251",
    "Greek": "windows-1253",
    "Turkish": "windows-1254",
    "Hebrew": "windows-1255",
    "Arabic": "windows-1256",
    "Baltic": "windows-1257",
    "Thai": "cp874",
    "Japanese": "cp932",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Korean": "cp949",
    "Old Macintosh": "mac-roman",
}
_TITLES = {
    "table": "Table",
    "query": "Query",
    "separator": "Separator",
    "encoding": "Encoding",
    "skip_rows": "Rows to skip",
    "header": "Header",
    "decimal": "Decimal mark",
    "date_order": "Date order",
    "missing": "Missing marks",
    "merge_case": "Letter case",
    "picture_size": "Picture size",
}
_CHOICES: dict[str, dict[str, Any]] = {
    "table": {},
    "separator": {name.capitalize(): mark for name, mark in SEPARATORS.items()} | {"Colon": ":"},
    "encoding": _ENCODINGS,
    "header": {"First row": True, "None": False},
    "decimal": {name.capitalize(): mark for name, mark in DECIMAL_MARKS.items()},
    "date_order": {order.replace("-", " ").capitalize(): order for order in DATE_ORDERS},
    "merge_case": {"Merge: Yes = YES": True, "Keep apart": False},
    "picture_size": {f"{size} × {size}": size for size in (8, 12, 16, 20, 24, 28, 32, 48, 64)},
}
_VALUES = ("decimal", "date_order", "missing", "merge_case")
_FOR_FORMAT = {
    "text": ("separator", "encoding", "skip_rows", "header", *_VALUES),
    "workbook": ("table", "skip_rows", "header", *_VALUES),
    "JSON": ("table", "encoding", *_VALUES),
    "SQLite": ("table", "query", *_VALUES),
    "ARFF": ("encoding",),
    "texts": ("encoding",),
    "pictures": ("picture_size",),
}


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self.boxes = {name: self._box(name, getattr(options, name)) for name in _CHOICES}
        self.skip_rows = QSpinBox(minimum=-1, maximum=100_000)
        self.skip_rows.setSpecialValueText(_AUTOMATIC)
        self.skip_rows.setValue(-1 if options.skip_rows is None else options.skip_rows)
        self.skip_rows.valueChanged.connect(self.changed)
        self.query = QLineEdit(options.query or "", placeholderText="SELECT …")
        marks = "" if options.missing is None else ", ".join(options.missing) or ","
        self.missing = QLineEdit(marks, placeholderText="?, NA, N/A, null, …")
        self.missing.setToolTip(
            plain_tip("Marks with commas between, in place of the usual ones. Blanks always count.")
        )
        for editor in (self.query, self.missing):
            editor.textEdited.connect(self.changed)
        self._editors: dict[str, QWidget] = {"skip_rows": self.skip_rows, "query": self.query, "missing": self.missing}
        self._editors |= self.boxes
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._titles = {name: label(title, buddy=self._editors[name]) for name, title in _TITLES.items()}
        for name, title in self._titles.items():
            self._form.addRow(title, self._editors[name])
        self._show_format("text")

    def _box(self, name: str, value: Any) -> QComboBox:
        box = combo_box(_TITLES[name], letters=20)
        for text, choice in {_AUTOMATIC: None, **_CHOICES[name]}.items():
            box.addItem(text, choice)
        if value is not None and value not in _CHOICES[name].values():
            box.addItem(str(value), value)
        box.setCurrentIndex(0 if value is None else box.findData(value))
        box.currentIndexChanged.connect(self.changed)
        return box

    def options(self) -> ReadOptions:
        marks = [mark.strip() for mark in self.missing.text().split(",")]
        return ReadOptions(
            skip_rows=None if self.skip_rows.value() < 0 else self.skip_rows.value(),
            query=self.query.text().strip() or None,
            missing=None if marks == [""] else tuple(filter(None, marks)),
            **{name: box.currentData() for name, box in self.boxes.items()},
        )

    def _show_format(self, format_name: str) -> None:
        """Offer only the options that mean something for this kind of file."""
        self._titles["table"].setText("Sheet" if format_name == "workbook" else _TITLES["table"])
        for name, editor in self._editors.items():
            is_wanted = name in _FOR_FORMAT.get(format_name, ())
            self._form.setRowVisible(editor, is_wanted and (name != "table" or self.boxes[name].count() > 1))

    def _offer_tables(self, tables: Sequence[str]) -> None:
        box = self.boxes["table"]
        for table in tables:
            if box.findData(table) < 0:
                box.addItem(table, table)

    def ask(self, question: AmbiguousFile) -> None:
        if question.option == "table":
            self._offer_tables(question.choices)
            self._show_format(question.format)
        box = self.boxes[question.option]
        self._form.setRowVisible(box, True)
        box.setItemText(0, "Choose…")
        box.setFocus()

    def show_decisions(self, source: Source) -> None:
        """Say beside each “Automatic” what it came to."""
        self._offer_tables(source.tables)
        self._show_format(source.format)
        for name, box in self.boxes.items():
            found = getattr(source.found, name) if box.currentIndex() == 0 else None
            text = box.itemText(box.findData(found)) or found
            box.setItemText(0, _AUTOMATIC if found is None else f"{_AUTOMATIC}: {text}")
        skipped = source.found.skip_rows if source.asked.skip_rows is None else None
        self.skip_rows.setSpecialValueText(_AUTOMATIC if skipped is None else f"{_AUTOMATIC}: {skipped}")
