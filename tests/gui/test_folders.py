import numpy as np
from PIL import Image

from tests.gui.driver import cells
from workbench.engine.context import Context
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import fit_steps
from workbench.engine.samples import load_sample
from workbench.gui.importing.dialog import ImportDialog
from workbench.gui.widgets.rows import RowsView


def matrix(app):
    return app.page("Overview").matrix


def test_a_folder_of_texts_goes_to_a_confusion_matrix(app, tmp_path):
    for label, words in ("ham", "see you at lunch"), ("spam", "win free cash"):
        (tmp_path / "mail" / label).mkdir(parents=True)
        for number in range(12):
            (tmp_path / "mail" / label / f"{number}.txt").write_text(f"{words} {number}", encoding="utf-8")
    app.window.open_path(tmp_path / "mail")
    app.settle()
    app.click(app.tab("Classify").banner.button)
    app.train()
    assert [step.name for step in app.session.steps] == ["words"]
    assert matrix(app).isVisible()
    assert app.session.current_run.result.scores.confusion.tolist() == [[12, 0], [0, 12]]


def test_a_folder_of_pictures_goes_to_a_confusion_matrix_at_the_chosen_size(app, tmp_path, qtbot):
    for label, turn in ("across", 90), ("down", 0):
        (tmp_path / "shades" / label).mkdir(parents=True)
        for number in range(12):
            Image.linear_gradient("L").rotate(turn + number).save(tmp_path / "shades" / label / f"{number}.png")
    app.window.open_path(tmp_path / "shades")
    app.settle()
    app.window.change_reading()
    dialog = app.window.findChild(ImportDialog)
    qtbot.waitUntil(dialog.form.boxes["picture_size"].isVisible)
    app.choose(dialog.form.boxes["picture_size"], "8 × 8")
    qtbot.waitUntil(dialog.open_button.isEnabled)
    app.click(dialog.open_button)
    app.settle()
    assert len(app.session.data.inputs) == 64
    app.train()
    assert matrix(app).isVisible()
    assert app.session.current_run.result.scores.accuracy > 0.9


def test_rows_show_as_pictures_only_if_the_grid_is_whole(app, qtbot):
    digits, view = load_sample("digits.csv"), RowsView("Digits")
    qtbot.addWidget(view)
    view.show_rows(digits, np.array([5, 0]))
    view.show()
    heading, side = view.verticalHeader(), view.rowHeight(0)
    shot = heading.grab().toImage()
    painted = {shot.pixelColor(x, side + side // 2 + 2).red() for x in range(heading.width() - side, heading.width())}
    assert {round(255 * digits.columns[32 + column][0] / 16) for column in range(8)} <= painted
    assert view.rows.picture(1).pixelColor(3, 0).red() == round(255 * digits.columns[3][0] / 16)
    assert len(cells(view)[0]) == len(digits.attributes)
    view.show_rows(fit_steps(digits, [FILTERS.parse("remove:attributes=pixel_3_3")], Context())[0])
    assert view.rows.pixels is None and view.rowHeight(0) < side
    view.close()
