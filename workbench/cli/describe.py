"""Show a table's attributes with their types and statistics, and how the file was read.

example:
  workbench describe credit.csv
"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

from workbench.cli.output import terminal_context
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.description import reading_text
from workbench.engine.data.summary import Summary, summaries, value_text
from workbench.engine.wording import counted, date_text, listed
from workbench.reports.plain_tables import aligned

Description = tuple[Dataset, list[Summary]]


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)


def run(arguments: Namespace) -> Description:
    with terminal_context() as context:
        data = load_table(arguments, context)
        return data, summaries(data, range(len(data.attributes)), context)


def as_json(description: Description) -> dict[str, Any]:
    data, described = description
    return {
        "rows": len(data),
        "class": None if data.class_index is None else data.target.name,
        "reading": {"format": data.source.format, "tables": data.source.tables, **asdict(data.source.found)},
        "notes": list(data.notes),
        "attributes": [_attribute_json(summary) for summary in described],
    }


def _attribute_json(summary: Summary) -> dict[str, Any]:
    attribute = summary.attribute
    facts: dict[str, Any] = {"name": attribute.name, "type": attribute.kind, "role": attribute.role}
    facts |= {"missing": summary.missing, "distinct": summary.distinct}
    ends = {"min": summary.minimum, "max": summary.maximum}
    if attribute.kind is Kind.NUMERIC:
        facts |= ends | {"mean": summary.mean, "median": summary.median, "deviation": summary.deviation}
    elif attribute.kind is Kind.DATE:
        facts |= {key: date_text(end, "T") if summary.distinct else None for key, end in ends.items()}
    elif attribute.is_nominal:
        facts["values"] = dict(zip(attribute.values, summary.value_counts, strict=True))
    return facts


def as_text(description: Description) -> str:
    data, described = description
    heading = f"{data.name}: {counted(len(data), 'row')}, {counted(len(described), 'attribute')}"
    heading += ", no class" if data.class_index is None else f", class {data.target.name}"
    heading += f"\n{reading_text(data)}"
    rows = [("attribute", "type", "missing", "distinct", "values")]
    for summary in described:
        attribute = summary.attribute
        kind = attribute.kind if attribute.role is Role.INPUT else f"{attribute.kind}, {attribute.role}"
        rows.append((attribute.name, kind, f"{summary.missing:,}", f"{summary.distinct:,}", _values_text(summary)))
    return "\n\n".join(filter(None, [heading, aligned(rows, left=(0, 1, 4)), "\n".join(data.notes)]))


def _values_text(summary: Summary) -> str:
    attribute = summary.attribute
    if attribute.is_ordered and summary.distinct:
        low, high, mean = (value_text(attribute, value) for value in (summary.minimum, summary.maximum, summary.mean))
        return f"{low} to {high}, mean {mean}"
    return listed([f"{value} ({count:,})" for value, count in zip(attribute.values, summary.value_counts, strict=True)])
