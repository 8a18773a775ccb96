"""Saving the report of a run."""

import os
from collections.abc import Iterator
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
from workbench.reports.document.printing import pdf_bytes
from workbench.reports.document.setting import data_section, settings_section, steps_section

REPORT_KINDS = {"pdf": "PDF document", "html": "Web page"}
_SECTIONS = (headline, data_section, steps_section, settings_section, scores_section, curves_sections, model_sections)


def check_report_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower()[1:] not in REPORT_KINDS:
        raise InputError(f"A report is saved as .html or .pdf, not as “{Path(path).name}”.")


def save_report(result: Result, path: str | os.PathLike[str], context: Context) -> None:
    check_report_path(path)
    title = f"Predicting {shortened(result.data.target.name, 60)} in {shortened(result.data.name, 60)}"
    blocks = list(_blocks(result, title, context))
    is_pdf = Path(path).suffix.lower() == ".pdf"
    content = pdf_bytes(title, blocks, context) if is_pdf else html_page(title, blocks).encode()
    with replacing(path) as draft:
        draft.write_bytes(content)


def _blocks(result: Result, title: str, context: Context) -> Iterator[Block]:
    job = result.experiment
    yield Heading(title, level=1)
    yield Paragraph(
        f"{LEARNERS[job.learner.name].title} · {job.test.title} · Workbench {__version__} · {date.today()}", "note"
    )
    for section in _SECTIONS:
        context.check()
        yield from section(result)
