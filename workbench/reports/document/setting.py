"""The sections that say what was done: the data, the steps, the learner and the test."""

from collections.abc import Iterator

from workbench.engine.catalogue import Parameter, Value
from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.description import reading_text
from workbench.engine.data.summary import summarise, value_text
from workbench.engine.evaluation.decisions import Costs
from workbench.engine.evaluation.result import Result
from workbench.engine.filters.steps import describe_step, divide_steps
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import count_text, counted, listed, number_text, shortened
from workbench.reports.document.blocks import Block, Heading, Paragraph, Table, left_out
from workbench.reports.text import notes_of
from workbench.reports.tuning import tuning_sentences

_MOST_ATTRIBUTES, _MOST_NOTES, _MOST_STEPS, _MOST_COST_CLASSES = 40, 20, 60, 10
_MOST_LETTERS = 500


def data_section(result: Result) -> Iterator[Block]:
    source, data, notes = result.experiment.data, result.data, notes_of(result)
    yield Heading("Data")
    yield Paragraph(f"{source.name} has {_size(source)}. {reading_text(source)}.")
    if _size(source) != _size(data):
        yield Paragraph(f"The run uses {_size(data)}, which the table below describes.")
    yield from (Paragraph(shortened(note, _MOST_LETTERS), "note") for note in notes[:_MOST_NOTES])
    yield left_out(len(notes), _MOST_NOTES, "notes on reading")
    places = [data.index(data.target.name), *(i for i in range(len(data.attributes)) if i != data.class_index)]
    rows = [_attribute_row(data, index) for index in places[:_MOST_ATTRIBUTES]]
    yield Table(["Attribute", "Type", "Values", "Missing"], rows, left=(0, 1, 2))
    yield left_out(len(places), _MOST_ATTRIBUTES, "attributes")


def _size(data: Dataset) -> str:
    return f"{counted(len(data), 'row')} and {counted(len(data.attributes), 'attribute')}"


def _attribute_row(data: Dataset, index: int) -> list[str]:
    attribute, summary = data.attributes[index], summarise(data, index)
    if attribute.is_nominal:
        counts = sorted(zip(attribute.values, summary.value_counts, strict=True), key=lambda pair: -pair[1])
        values = listed([f"{shortened(value)} ({count:,})" for value, count in counts], most=4)
    elif attribute.is_ordered and summary.distinct:
        values = f"{value_text(attribute, summary.minimum)} to {value_text(attribute, summary.maximum)}"
        values += f", mean {number_text(summary.mean, 4)}" if attribute.kind is Kind.NUMERIC else ""
    else:
        values = f"{summary.distinct:,} different"
    role = ", the class" if index == data.class_index else "" if attribute.is_usable else ", not an input"
    return [shortened(attribute.name, 40), f"{attribute.kind}{role}", values, count_text(summary.missing)]


def steps_section(result: Result) -> Iterator[Block]:
    if steps := result.experiment.steps:
        once = len(divide_steps(steps)[0])
        rows = [
            [
                f"{place + 1}. {shortened(describe_step(step), _MOST_LETTERS)}",
                "Once" if place < once else "For each model",
            ]
            for place, step in enumerate(steps[:_MOST_STEPS])
        ]
        yield Heading("Steps")
        yield Table(["Step", "Run"], rows, left=(0, 1))
        yield left_out(len(steps), _MOST_STEPS, "steps")
        if once < len(steps):
            yield Paragraph("A step that is run for each model learns from that model's training rows alone.", "note")


def settings_section(result: Result) -> Iterator[Block]:
    job = result.experiment
    learner, settings = LEARNERS[job.learner.name], LEARNERS.settings(result.pipeline.chosen or job.learner)
    rows = [["Learner", learner.title, ""]]
    for parameter in learner.parameters:
        if not parameter.only_if or settings[parameter.only_if[0]] in parameter.only_if[1]:
            value, usual = (_setting_text(parameter, v) for v in (settings[parameter.name], parameter.default))
            rows.append([parameter.label, value, "" if value == usual else usual])
    yield Heading("Settings")
    yield Paragraph(" ".join([learner.summary, *tuning_sentences(result)]))
    rows += [["Test", job.test.title, ""], ["Seed", str(job.seed), ""]]
    yield Table(["Setting", "Value", "Default" if any(row[2] for row in rows) else ""], rows, left=(0, 1, 2))
    if isinstance(job.decision, Costs):
        names = [shortened(name, 12) for name in result.pipeline.classes[:_MOST_COST_CLASSES]]
        lines = zip(names, job.decision.cells, strict=False)
        rows = [[name, *map(number_text, line[: len(names)])] for name, line in lines]
        yield Paragraph("The cost of each prediction, with a row for each actual class:")
        yield Table(["", *names], rows, is_full_width=False)
        yield left_out(len(job.decision.cells), _MOST_COST_CLASSES, "classes")


def _setting_text(parameter: Parameter, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return parameter.lowest_means if parameter.lowest_means and value == parameter.low else str(value)
