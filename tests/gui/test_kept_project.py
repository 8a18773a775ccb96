from PySide6.QtWidgets import QTableView

from tests.gui.driver import cells
from tests.saved.facts import PROJECTS


def shown_cells(tab):
    tables = [table for table in tab.findChildren(QTableView) if table.isVisible()]
    return {cell for table in tables for line in cells(table) for cell in line}


def test_a_released_project_shows_its_runs_comparison_and_ranking(app):
    app.window.open_path(PROJECTS / "format-1-every-record.wbproject")
    app.settle()
    assert len(app.session.runs) == 13
    classify = app.tab("Classify")
    for run in app.session.runs:
        app.session.show_run(run)
        app.settle()
        assert classify.result.headline.isVisible()
    assert any("J48" in str(cell) for cell in shown_cells(app.tab("Compare")))
    assert "width" in shown_cells(app.tab("Select attributes"))
