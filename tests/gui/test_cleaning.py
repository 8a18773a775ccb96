from workbench.engine.filters import FILTERS


def test_balancing_comes_last_and_settles_its_finding_until_it_is_undone(app, write):
    app.open(write("rare.csv", "x,c\n" + "".join(f"{i},{'no' if i % 20 else 'yes'}\n" for i in range(200))))
    session, check = app.window.session, app.preprocess.check
    session.add_step(FILTERS.parse("standardize"))
    app.settle()
    app.go_to(app.preprocess.pages, "Check (1)")
    app.click(check.remedy_buttons[0])
    app.settle()
    assert [step.name for step in session.steps] == ["standardize", "balance"]
    assert not check.findings
    assert app.window.workspace.class_chooser.summary.text().startswith("200 rows, 380 for training")
    session.undo()
    app.settle()
    assert [finding.remedy for finding in check.findings] == ["Balance the classes in training"]


def test_the_newest_step_is_in_sight(app):
    app.open_sample("iris.csv")
    table = app.preprocess.steps.table
    for row in range(1, 12):
        app.window.session.add_step(FILTERS.parse(f"pick-rows:rows={row},action=remove"))
        app.settle()
        assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))
