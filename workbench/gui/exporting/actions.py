"""Each of these asks for a file, and writes it in the background."""

from pathlib import Path, PurePath

from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.gui.exporting.run_chooser import RunChooser
from workbench.gui.session import Run, Session
from workbench.gui.widgets.basics import show_message
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background
from workbench.reports.code import files as code_files
from workbench.reports.code import script
from workbench.reports.document import files as report_files


def choose_runs_to_report(parent: QWidget, session: Session) -> None:
    def save(runs: list[Run]) -> None:
        if len(runs) == 1:
            save_report(parent, runs[0].result)
        elif path := _ask_for_report(parent, runs[0].result):
            named = [(run.name, run.result) for run in runs]
            save_in_background(parent, lambda job: report_files.save_joint_report(named, path, job), announce=path)

    assert session.current_run is not None
    if len(session.runs) == 1:
        save(session.runs)
    else:
        chooser = RunChooser(parent, session.runs, session.current_run)
        chooser.accepted.connect(lambda: save(chooser.chosen))
        chooser.open()


def save_report(parent: QWidget, result: Result) -> None:
    if path := _ask_for_report(parent, result):
        save_in_background(parent, lambda job: report_files.save_report(result, path, job), announce=path)


def _ask_for_report(parent: QWidget, result: Result) -> Path | None:
    return ask_save(parent, "Save report", _stem(result, "report"), report_files.REPORT_KINDS)


def save_script(parent: QWidget, result: Result) -> None:
    window, copies = parent.window(), list[Path]()

    def tell() -> None:
        if copies:
            show_message(window, "Script saved", script.copies_text(copies))

    if path := ask_save(parent, "Save Python script", _stem(result, "run"), {"py": "Python script"}):
        save_in_background(
            parent, lambda job: copies.extend(script.save_script(result, path, job)), tell, announce=path
        )


def save_tree_code(parent: QWidget, result: Result) -> None:
    if path := ask_save(parent, "Save tree as code", _stem(result, "tree"), code_files.CODE_KINDS):
        save_in_background(parent, lambda job: code_files.save_tree_code(result, path, job), announce=path)


def _stem(result: Result, what: str) -> str:
    return f"{PurePath(result.data.name).stem}_{what}"
