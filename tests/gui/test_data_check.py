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
    session.undo()
    app.settle()
    assert [finding.remedy for finding in check.findings] == ["Balance the classes in training"]
