from workbench.engine.samples import SAMPLES

CREDIT, IRIS = (next(sample.path for sample in SAMPLES if sample.file == name) for name in ("credit.csv", "iris.csv"))


def test_each_file_and_learner_has_the_accuracy_of_classify(workbench):
    results = workbench("compare", CREDIT, IRIS, "--learner", "j48", "knn:k=3", "--json")["results"]
    assert [(r["file"], r["learner"]) for r in results] == [
        (f.name, s) for f in (CREDIT, IRIS) for s in ("j48", "knn:k=3")
    ]
    assert results[2]["accuracy"] == workbench("classify", IRIS, "--json")["accuracy"]


def test_the_table_is_printed_with_its_conclusion_and_saved(workbench, tmp_path):
    assert "J48 did best, with 96.0%." in workbench("compare", IRIS, "--learner", "j48", "--out", tmp_path / "t.md")
    assert "| J48 | 96.0% |" in (tmp_path / "t.md").read_text("utf-8")
    assert "does not suit" in workbench("compare", IRIS, "--by", "rmse", refused=True)
