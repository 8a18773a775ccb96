"""Saving the report of a run, or of several."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from workbench import __version__
from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.result import Result
from workbench.engine.learners import LEARNERS
from workbench.engine.saving import replacing
from workbench.engine.wording import shortened
from workbench.reports.document.blocks import Block, Heading, Paragraph, html_page
from workbench.reports.document.curves import curves_sections
from workbench.reports.document.findings import headline, scores_section
from workbench.reports.document.model import model_sections
from workbench.reports.document.overview import overview_section
from workbench.reports.document.printing import pdf_bytes
from workbench.reports.document.setting import data_section, settings_section, steps_section

REPORT_KINDS = {"pdf": "PDF document", "html": "Web page"}
_Section = Callable[[Result], Iterable[Block]]
_OWN_SECTIONS = (steps_section, settings_section, scores_section, curves_sections, model_sections)


def check_report_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower()[1:] not in REPORT_KINDS:
        raise InputError(f"A report is saved as .html or .pdf, not as “{Path(path).name}”.")


def save_report(result: Result, path: str | os.PathLike[str], context: Context) -> None:
    check_report_path(path)
    title, sections = _title(result), (headline, data_section, *_OWN_SECTIONS)
    opening: list[Block] = [Heading(title, level=1), Paragraph(f"{_about(result)} · {_made()}", "note")]
    _save(title, [[*opening, *_blocks(result, sections, context)]], path, context)


def save_joint_report(runs: Sequence[tuple[str, Result]], path: str | os.PathLike[str], context: Context) -> None:
    """The named runs side by side, and then a chapter for each. A table that they all use is described once."""
    check_report_path(path)
    results = {f"{place}. {name}": result for place, (name, result) in enumerate(runs, 1)}
    first, titles = runs[0][1], set(map(_title, results.values()))
    title = titles.pop() if len(titles) == 1 else f"A report on {len(runs):,} runs"
    shares_data = all(_has_same_data(first, result) for result in results.values())
    opening: list[Block] = [Heading(title, level=1), Paragraph(f"{len(runs):,} runs · {_made()}", "note")]
    chapters = [[*opening, *overview_section(results), *(data_section(first) if shares_data else ())]]
    sections = (headline, *([] if shares_data else [data_section]), *_OWN_SECTIONS)
    for name, result in results.items():
        context.progress((len(chapters) - 1) / len(runs), f"Reporting on {name}")
        opening = [Heading(shortened(name, 80), level=1), Paragraph(f"{_title(result)} · {_about(result)}", "note")]
        chapters.append([*opening, *_blocks(result, sections, context)])
    _save(title, chapters, path, context)


def _has_same_data(one: Result, other: Result) -> bool:
    job, other_job = one.experiment, other.experiment
    return job.data is other_job.data and all(
        getattr(job, part) == getattr(other_job, part) for part in ("steps", "test", "seed")
    )


def _title(result: Result) -> str:
    return f"Predicting {shortened(result.data.target.name, 60)} in {shortened(result.data.name, 60)}"


def _about(result: Result) -> str:
    return f"{LEARNERS[result.experiment.learner.name].title} · {result.experiment.test.title}"


def _made() -> str:
    return f"Workbench {__version__} · {date.today()}"


def _blocks(result: Result, sections: Iterable[_Section], context: Context) -> Iterator[Block]:
    for section in sections:
        context.check()
        yield from section(result)


def _save(title: str, chapters: Sequence[Sequence[Block]], path: str | os.PathLike[str], context: Context) -> None:
    if Path(path).suffix.lower() == ".pdf":
        content = pdf_bytes(title, chapters, context)
    else:
        content = html_page(title, [block for chapter in chapters for block in chapter]).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)
