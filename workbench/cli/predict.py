"""Score every row of a file with a model that `workbench classify --save-model` saved.

Columns match by name, and no class column is needed. --out writes the file's own columns, then the prediction, the
probabilities and, for trees and rules, the reason.

examples:
  workbench predict credit.wbmodel applicants.csv
  workbench predict credit.wbmodel applicants.xlsx --out scored.xlsx
  workbench predict credit.wbmodel applicants.csv --map "income=Annual income" --out scored.csv
"""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

import numpy as np

from workbench.cli.output import terminal_context
from workbench.cli.tables import add_reading_arguments, naming_the_flag, reading_options
from workbench.engine.data.reading.matching import MissingColumns
from workbench.engine.data.writing.files import FORMATS
from workbench.engine.errors import InputError
from workbench.engine.evaluation.scores import Scores
from workbench.engine.storage.models import SavedModel, load_model
from workbench.engine.storage.new_files import likeliest_column
from workbench.engine.storage.scoring import Scored, check_scored_path, predict
from workbench.engine.wording import counted, number_text, score_text
from workbench.reports import scoring as words
from workbench.reports.plain_tables import aligned, confusion_text

# What was scored, and the file that it went to.
Answer = tuple[Scored, str | None]
_MOST_ROWS_PRINTED = 1000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", help="a .wbmodel file")
    add("file", metavar="FILE", help="the table to score")
    add("--out", metavar="F", help=f"the file to write: {', '.join(FORMATS)}")
    add("--map", action="append", default=[], metavar="ATTRIBUTE=COLUMN", help="use this column for it; repeatable")
    add("--class", dest="class_name", metavar="NAME", help="the column with the true classes, if it has another name")
    add("--no-reasons", action="store_true", help="leave out the reasons, which are long for a large tree")
    add_reading_arguments(parser)


def run(arguments: Namespace) -> Answer:
    if arguments.out:
        check_scored_path(arguments.out, arguments.file)
    with terminal_context() as context, naming_the_flag():
        model = load_model(arguments.model, context)
        try:
            scored = predict(
                model,
                arguments.file,
                mapping=_mapping(model, arguments.map, arguments.class_name),
                options=reading_options(arguments),
                reasons=not arguments.no_reasons,
                context=context,
            )
        except MissingColumns as error:
            example = shlex.quote(f"{error.missing[0]}={likeliest_column(error) or 'COLUMN'}")
            raise InputError(f"{error} If it is there under another name, add --map {example}.") from error
        if arguments.out:
            scored.save(arguments.out, context)
    return scored, arguments.out


def _mapping(model: SavedModel, pairs: Sequence[str], class_name: str | None) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        if "=" not in pair:
            raise InputError(f"--map needs the model's attribute, then =, then the file's column, not “{pair}”.")
        # Either name may hold an equals sign of its own.
        fitting = [attribute.name for attribute in model.attributes if pair.startswith(f"{attribute.name}=")]
        name = max(fitting, key=len, default=pair.partition("=")[0])
        mapping[name] = pair[len(name) + 1 :]
    if class_name is not None:
        if len(model.class_sources) != 1:
            raise InputError(f"A step makes “{model.target.name}” from several columns. Name those with --map.")
        mapping[min(model.class_sources)] = class_name
    return mapping


def as_json(answer: Answer) -> dict[str, Any]:
    scored, out = answer
    answers, scores = scored.answers, scored.scores
    facts: dict[str, Any] = {"predicted": scored.predicted}
    facts |= {"columns": scored.file.matched.columns, "notes": scored.notes, "out": out}
    if scored.classes:
        facts |= {"classes": scored.classes, "probabilities": answers.probabilities}
    if answers.reason_codes is not None:
        facts["reasons"] = np.array(answers.reasons, object)[answers.reason_codes]
    if scores is not None:
        own = ("confusion", "accuracy", "kappa") if isinstance(scores, Scores) else ("correlation", "r2")
        facts |= {name: getattr(scores, name) for name in (*own, "mae", "rmse")}
    return facts


def as_text(answer: Answer) -> str:
    scored, out = answer
    model, columns = scored.file.model, scored.file.matched.columns
    about = [
        f"{words.model_title(model)}. {words.training_text(model)}",
        f"{words.testing_figure(model)} {words.testing_text(model)}",
        *words.model_cautions(model),
    ]
    found = [
        f"{scored.file.path.name} has the {counted(len(model.needed), 'column')} that the model needs.",
        *(f"“{columns[name]}” is read as “{name}”." for name in model.needed if columns[name] != name),
        *scored.notes,
        *words.gaps_text(scored.file),
    ]
    parts = ["\n".join(about), "\n".join(found)]
    parts.append(f"{words.predictions_text(scored)} Saved to {out}." if out else _rows_text(scored))
    if scored.scores is not None:
        parts.append(words.scores_text(scored))
    if isinstance(scored.scores, Scores):
        parts.append(confusion_text(scored.scores.confusion, scored.classes))
    return "\n\n".join(parts)


def _rows_text(scored: Scored) -> str:
    answers, classes = scored.answers, scored.file.model.classes
    lines = [["row", "predicted", "probability" if classes else "", "reason" if answers.reasons else ""]]
    for row, said in enumerate(answers.predicted[:_MOST_ROWS_PRINTED].tolist()):
        cells = (classes[said], score_text(answers.probabilities[row, said])) if classes else (number_text(said), "")
        reason = "" if answers.reason_codes is None else answers.reasons[answers.reason_codes[row]]
        lines.append([str(row + 1), *cells, reason])
    more = len(scored) - _MOST_ROWS_PRINTED
    return aligned(lines, left=(1, 3)) + (f"\n… and {counted(more, 'more row')}. --out saves them all." * (more > 0))
