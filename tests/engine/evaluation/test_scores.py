import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from tests.tables import random_table
from workbench import engine
from workbench.engine.evaluation.curves import Ranking


@pytest.fixture(params=[False, True], ids=["plain", "weighted"])
def result(request):
    return engine.classify(random_table(5, rows=300, missing=0.1, weighted=request.param))


def test_averages_and_whole_matrix_scores_match_scikit_learn(result):
    said, scores, by_class = result.predictions, result.scores, result.scores.by_class
    both, weights = (said.actual, said.predicted), {"sample_weight": said.weights}
    assert scores.mcc == pytest.approx(metrics.matthews_corrcoef(*both, **weights))
    assert scores.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(*both, **weights))
    assert by_class.macro(by_class.f1) == pytest.approx(metrics.f1_score(*both, average="macro", **weights))
    assert by_class.weighted(by_class.f1) == pytest.approx(metrics.f1_score(*both, average="weighted", **weights))
    one = (said.actual == 1, said.predicted == 1)
    assert by_class.mcc[1] == pytest.approx(metrics.matthews_corrcoef(*one, **weights))
    assert by_class.specificity[1] == pytest.approx(metrics.recall_score(*one, pos_label=False, **weights))


def test_curves_match_scikit_learn(result):
    said, ranking = result.predictions, Ranking.for_class(result.predictions, 1)
    both, weights = (said.actual == 1, said.probabilities[:, 1]), {"sample_weight": said.weights}
    assert np.allclose(ranking.roc(), metrics.roc_curve(*both, drop_intermediate=False, **weights)[:2])
    precision, recall, _ = metrics.precision_recall_curve(*both, **weights)
    assert np.allclose(ranking.precision_recall(), [recall[-2::-1], precision[-2::-1]])
    assert ranking.prc_area == pytest.approx(metrics.average_precision_score(*both, **weights))
    found, expected = calibration_curve(*both, n_bins=10)
    assert np.allclose(Ranking.of(both[1], both[0], np.ones(len(said))).calibration()[:2], [expected, found])


def test_lift_in_a_worked_example():
    ranking = Ranking.of(np.array([0.9, 0.8, 0.3, 0.1]), np.array([True, False, True, False]), np.ones(4))
    assert np.allclose(ranking.lift(), [[0.25, 0.5, 0.75, 1], [2, 1, 4 / 3, 1]])


def test_regression_scores_match_scikit_learn():
    result = engine.classify(engine.load_sample("diabetes"), "cart", test=engine.Split(70))
    actual, predicted, scores = result.predictions.actual, result.predictions.predicted, result.scores
    mean = np.full(len(actual), result.data.labels[result.folds[0].training_rows].mean())
    assert scores.r2 == pytest.approx(metrics.r2_score(actual, predicted))
    assert scores.correlation == pytest.approx(np.corrcoef(actual, predicted)[0, 1])
    for own, relative, peer in (
        (scores.mae, scores.rae, metrics.mean_absolute_error),
        (scores.rmse, scores.rrse, metrics.root_mean_squared_error),
    ):
        assert (own, relative) == pytest.approx((peer(actual, predicted), peer(actual, predicted) / peer(actual, mean)))


def test_costs_amount_to_a_threshold(credit):
    by_costs = engine.classify(credit, "naive-bayes", decision=engine.Costs(((0, 4), (1, 0))))
    by_threshold = engine.classify(credit, "naive-bayes").with_decision(engine.Threshold("+", 1 / 5))
    assert np.array_equal(by_costs.scores.confusion, by_threshold.scores.confusion)
    assert np.array_equal(by_costs.scores.confusion, Ranking.for_class(by_costs.predictions, 0).confusion(1 / 5))


def test_a_chosen_threshold_does_not_depend_on_the_test_rows(credit):
    def thresholds(data):
        result = engine.classify(data, "naive-bayes", test=engine.Split(70), decision=engine.BestThreshold("+"))
        return result, result.kept_pipelines[0].decision.value

    result, chosen = thresholds(credit)
    labels = credit.labels.copy()
    labels[result.predictions.rows] ^= 1
    assert chosen != 0.5
    assert thresholds(credit.with_column(15, credit.target, labels))[1] == chosen
