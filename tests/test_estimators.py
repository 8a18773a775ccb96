import numpy as np
import pandas as pd
from sklearn.utils.estimator_checks import check_estimator

from workbench import engine
from workbench.engine.samples import SAMPLES
from workbench.estimators import J48Classifier


def test_it_passes_scikit_learns_checks():
    results = check_estimator(J48Classifier(), on_fail=None, on_skip=None)
    assert len(results) > 40
    assert not [(result["check_name"], result["exception"]) for result in results if result["status"] == "failed"]


def test_a_frame_gives_the_tree_and_answers_of_the_same_file(credit):
    frame = pd.read_csv(SAMPLES[0].path, na_values="?")
    inputs, model = frame.drop(columns="approved"), engine.classify(credit, test=engine.TrainingSet()).model
    estimator = J48Classifier().fit(inputs, frame["approved"])
    assert estimator.export_text() == model.text()
    assert np.array_equal(estimator.predict_proba(inputs), model.predict(credit))


def test_dates_are_dates_and_unseen_values_are_missing():
    inputs = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=12), "shop": ["a", "b", "b"] * 4})
    assert "day <= 2024-01-06: z" in J48Classifier().fit(inputs, ["z"] * 6 + ["y"] * 6).export_text()
    estimator = J48Classifier().fit(inputs, [1, 0, 0] * 4)
    assert np.allclose(estimator.predict_proba(inputs.assign(shop="new")), [2 / 3, 1 / 3])
    assert estimator.predict(inputs).tolist() == [1, 0, 0] * 4
