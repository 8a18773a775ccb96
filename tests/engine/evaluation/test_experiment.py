import numpy as np
import pytest
from sklearn import metrics

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.evaluation.kernels.ordering import shuffled
from workbench.engine.evaluation.scores import wilson_interval


def test_credit_split_gives_wekas_scores(credit):
    scores = engine.classify(credit, test=engine.Split(70)).scores
    assert scores.confusion.tolist() == [[76, 22], [7, 102]]
    measures = [scores.kappa, scores.mae, scores.rmse, scores.rae, scores.rrse, scores.weighted_roc_auc]
    assert measures == pytest.approx([0.7168, 0.1958, 0.3288, 0.3945, 0.6563, 0.9010], abs=1e-4)
    assert scores.baseline_accuracy == 109 / 207


def test_shuffle_follows_javas_generator():
    # new java.util.Random(42).nextInt(10) is 0, so the last row swaps with the first.
    assert shuffled(10, 42)[-1] == 0
    assert sorted(shuffled(1024, 7)) == list(range(1024))


@pytest.mark.parametrize("seed", range(5))
def test_folds_test_each_row_once_and_are_stratified(seed):
    data = random_table(seed, rows=103)
    folds = engine.CrossValidation(7).folds(data, seed)
    assert sorted(np.concatenate([fold.test_rows for fold in folds])) == list(range(103))
    for fold in folds:
        assert sorted([*fold.training_rows, *fold.test_rows]) == list(range(103))
    assert np.ptp([np.bincount(data.labels[fold.test_rows]) for fold in folds], axis=0).max() <= 1


def test_a_result_leads_back_to_rows_folds_and_models(credit):
    result = engine.classify(credit, test=engine.CrossValidation(5))
    predictions = result.predictions
    assert sorted(predictions.row_numbers) == list(range(1, 691))
    for fold, model in enumerate(result.fold_models):
        in_fold = predictions.folds == fold
        assert model.tree.totals[0] == pytest.approx(552)
        assert np.array_equal(model.predict(credit.take(predictions.rows[in_fold])), predictions.probabilities[in_fold])


@pytest.mark.parametrize("seed", range(4))
def test_scores_match_scikit_learn(seed):
    result = engine.classify(random_table(seed, missing=0.1, weighted=seed % 2))
    said, scores = result.predictions, result.scores
    weights = {"sample_weight": said.weights}
    assert np.allclose(scores.confusion, metrics.confusion_matrix(said.actual, said.predicted, **weights))
    assert scores.kappa == pytest.approx(metrics.cohen_kappa_score(said.actual, said.predicted, **weights))
    theirs = metrics.precision_recall_fscore_support(said.actual, said.predicted, **weights)
    assert np.allclose([scores.by_class.precision, scores.by_class.recall, scores.by_class.f1], theirs[:3])
    areas = [metrics.roc_auc_score(said.actual == c, said.probabilities[:, c], **weights) for c in range(3)]
    assert np.allclose(scores.by_class.roc_auc, areas)


def test_wilson_interval_matches_a_worked_example():
    assert wilson_interval(0.8, 100) == pytest.approx((0.7112, 0.8666), abs=1e-4)


def test_zeror_has_no_precision_for_a_class_it_never_guesses(credit):
    scores = engine.classify(credit, "zeror").scores
    assert scores.accuracy == scores.baseline_accuracy == 383 / 690
    assert np.isnan(scores.by_class.precision[0])


def test_rows_without_a_class_are_not_scored():
    data = table(x=list(range(12)), kind=["a"] * 5 + [None] * 2 + ["b"] * 5)
    assert engine.classify(data, test=engine.CrossValidation(3)).scores.total == 10


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (table(x=[1] * 12, kind=["a"] * 12), "only one value"),
        (table(x=[1, 2, 3], kind=list("aba")), "at least 10 rows"),
        (table(kind=list("ab") * 6), "no usable attribute"),
        (table(x=[1] * 12, size=[0.5, 1.5] * 6), "is numeric"),
    ],
)
def test_unusable_tables_are_refused_with_the_cause(data, cause):
    with pytest.raises(engine.InputError, match=cause):
        engine.classify(data)
