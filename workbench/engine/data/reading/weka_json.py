"""Weka's JSON layout: ARFF's header and rows, with every value a string."""

from dataclasses import replace
from typing import Any

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.declared import KINDS, BadRow, Rows, declared_dataset
from workbench.engine.errors import InputError

_CLASS_KINDS = (Kind.NOMINAL, Kind.NUMERIC)


def is_weka_layout(document: Any) -> bool:
    header = document.get("header") if isinstance(document, dict) else None
    return isinstance(header, dict) and _are_objects(header.get("attributes")) and _are_objects(document.get("data"))


def read_weka_json(name: str, document: dict[str, Any], context: Context) -> Dataset:
    declarations = document["header"]["attributes"]
    attributes = [_attribute(declaration) for declaration in declarations]
    rows = Rows(attributes)
    for number, row in enumerate(document["data"], 1):
        context.check()
        tokens, weight = _words(row.get("values")), _word(row.get("weight", "1"))
        try:
            if row.get("sparse") is True:
                pairs = [token.partition(":") for token in tokens]
                rows.add([pair[2] for pair in pairs], weight, places=[pair[0] for pair in pairs])
            else:
                rows.add(tokens, weight)
        except BadRow as fault:
            raise InputError(f"row {number:,} {fault}") from None
    patterns = [_word(declaration.get("dateformat", "")) for declaration in declarations]
    data = declared_dataset(name, attributes, patterns, [rows.part()], context)
    marked = (i for i, a in enumerate(attributes) if declarations[i].get("class") is True)
    return replace(data, class_index=next((i for i in marked if attributes[i].kind in _CLASS_KINDS), None))


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _word(value: Any) -> str:
    if isinstance(value, str):
        value = value.encode(errors="replace")
    return value.decode() if isinstance(value, bytes) else "?"


def _words(values: Any) -> list[str]:
    return [_word(value) for value in values] if isinstance(values, list) else []


def _attribute(declaration: dict[str, Any]) -> Attribute:
    name, kind = _word(declaration.get("name", "")), _word(declaration.get("type"))
    if kind == "nominal":
        return Attribute(name, Kind.NOMINAL, tuple(dict.fromkeys(_words(declaration.get("labels")))), declared=True)
    if kind not in KINDS:
        raise InputError(f"“{name}” is not declared as a numeric, nominal, string or date attribute.")
    return Attribute(name, KINDS[kind], declared=True)
