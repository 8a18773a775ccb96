"""The learners that scikit-learn fits: their plain arrays must answer as it does."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Words
from workbench.engine.errors import InputError
from workbench.engine.learners import LEARNERS, gradient_boosting, logistic, mlp
from workbench.engine.learners.library import machine_fitting
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.examples import Examples
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.trees.text import tree_text

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def settings(spec):
    return LEARNERS.settings(LEARNERS.parse(spec))


def train(spec, data):
    return LEARNERS[spec.partition(":")[0]].fit(data, settings(spec), Context(threads=1))


def made(classes, words=False, rows=150, seed=2):
    """With 0 classes, the class is a number."""
    data = random_table(seed, rows, classes=classes or 20, missing=0.1, weighted=True)
    if not classes:
        numbers = np.array([50 + 3.0 * int(data.target.values[code][1:]) for code in data.labels])
        data = data.with_column(data.class_index, Attribute("label", Kind.NUMERIC), numbers)
    if words:
        counts = sparse.csr_array(np.random.default_rng(seed).poisson(0.3, (rows, 8)))
        data = replace(data, words=Words(tuple(Attribute(f"w{i}", Kind.NUMERIC) for i in range(8)), counts))
    return data


def encoded(data):
    encoding, outcome = Encoding.of(data, Context()), Outcome.of(data)
    return encoding, outcome, Examples.of(data, encoding, outcome, Context())


def answers_of(fitted, matrix, outcome):
    if outcome.is_numeric:
        return outcome.centre + outcome.scale * fitted.predict(matrix).reshape(-1, 1)
    return fitted.predict_proba(matrix)


def test_encoding_uses_the_training_rows_figures():
    data = table(x=[1, 3, None, 100], c=["a", "b", None, "new"], same=[0.1] * 3 + [9], label=list("pqpq"))
    encoding = Encoding.of(data.take(np.arange(3)), Context())
    assert list(map(encoding.column_name, range(encoding.width))) == [("x",), ("c", "a"), ("c", "b"), ("same",)]
    assert np.allclose(encoding.matrix(data), [[-1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0], [98, 0, 0, 0]])


@pytest.mark.parametrize("spec", ["logistic", "svm", "svm:kernel=polynomial", "mlp", "gradient-boosting:rounds=9"])
def test_weights_and_new_numbers_may_be_of_any_size(spec):
    data = engine.load_sample("iris")
    for weight in (1e-4, 1e6):
        model = train(spec, replace(data, weights=data.weights * weight))
        assert (model.predict(data).argmax(axis=1) == data.labels).mean() > 0.93
    assert np.isfinite(model.predict(data.with_column(0, data.attributes[0], np.full(150, 1.7e308)))).all()


def test_words_and_many_values_stay_sparse():
    plain, worded = made(2), made(2, words=True)
    both = np.hstack([encoded(plain)[2].matrix, worded.words.counts.toarray()])
    assert np.array_equal(encoded(worded)[2].matrix.toarray(), both)
    many = table(c=[f"v{row % 10_000}" for row in range(20_000)], label=["p", "q"] * 10_000)
    assert encoded(many)[2].matrix.nnz == 20_000


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_regressions_answer_as_scikit_learn_does(classes, words):
    data = made(classes, words)
    _, outcome, (matrix, targets, weights) = encoded(data)
    matrix = matrix.toarray() if words else matrix
    peer = (LogisticRegression(C=2, tol=1e-10, max_iter=9999) if classes else LinearRegression()).fit(
        matrix, targets, weights
    )
    answers = train("logistic:ridge=0.5" if classes else "linear", data).predict(data)
    assert np.allclose(answers, answers_of(peer, matrix, outcome), atol=1e-5)


@pytest.mark.parametrize("ridge", [0, 30])
def test_least_squares_in_batches_is_that_of_all_the_rows(ridge):
    data = made(0, rows=9000)
    _, outcome, examples = encoded(data)
    peer, model = (Ridge(ridge) if ridge else LinearRegression()).fit(*examples), train(f"linear:ridge={ridge}", data)
    assert np.allclose(model.weights[:, 0], peer.coef_) and np.allclose(model.intercepts, peer.intercept_)
    assert np.allclose(model.predict(data), answers_of(peer, examples.matrix, outcome))


def test_a_head_start_leads_to_the_same_logistic_regression(monkeypatch):
    data = made(4)
    usual = train("logistic", data)
    monkeypatch.setattr(logistic, "_LEAST_WORK_FOR_A_HEAD_START", 0)
    assert np.allclose(train("logistic", data).predict(data), usual.predict(data), atol=1e-6)


def test_coefficients_are_in_the_attributes_own_units():
    rng = np.random.default_rng(1)
    size, day, colour = rng.normal(900, 200, 40), rng.integers(19_000, 20_000, 40), ["red", "blue", None, "red"] * 10
    price = 5 + 0.02 * size - 0.5 * day + [{"red": 0, "blue": 7, None: -3}[value] for value in colour]
    data = table(size=size.tolist(), day=(86400.0 * day).tolist(), colour=colour, price=price.tolist())
    model = train("linear", data.with_column(1, Attribute("day", Kind.DATE), data.columns[1]))
    (equation,) = model.facts()["equations"]
    wanted = {"size": 0.02, "day": -0.5, "colour = blue": 7, "colour is missing": -3}
    assert equation["coefficients"] == pytest.approx(wanted) and equation["intercept"] == pytest.approx(5)
    assert "colour = blue" in model.text()


def test_unpenalised_odds_ratios_are_those_of_the_table():
    data = table([30, 10, 20, 60], smokes=["no", "no", "yes", "yes"], health=["well", "ill", "well", "ill"])
    model = train("logistic:ridge=0.000001", data)
    assert model.titles == ["well against ill"] and model.terms.names == ("smokes = yes",)
    assert np.exp([model.terms.intercepts[0], model.terms.coefficients[0, 0]]) == pytest.approx([3, 1 / 9], rel=1e-4)


def test_the_terms_of_several_classes_give_the_log_odds_against_the_last():
    data = engine.load_sample("iris")
    model = train("logistic", data)
    logs = np.log(model.predict(data))
    sums = data.input_matrix().T @ model.terms.coefficients + model.terms.intercepts
    assert np.allclose(sums, logs[:, :2] - logs[:, 2:])


def test_least_squares_gets_a_ridge_only_when_rows_are_few():
    numbers = np.random.default_rng(1).normal(size=(31, 200))
    data = table(**{f"x{i}": line.tolist() for i, line in enumerate(numbers)})
    assert (train("linear", data).ridge, train("linear", data.take(np.arange(31))).ridge) == (0, 1)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_machines_decide_as_scikit_learn_does(kernel, classes, words):
    data, spec = made(classes, words), f"svm:kernel={kernel}"
    model, examples = train(spec, data), encoded(data)[2]
    peer = machine_fitting.estimator(classes, settings(spec), model.machines.gamma).fit(*examples)
    decisions = model.machines.decisions(examples.matrix)
    assert model.support_rows.tolist() == peer.support_.tolist()
    assert np.allclose(model.machines.only(len(model.titles) - 1).decisions(examples.matrix), decisions[:, -1:])
    if classes == 0:
        assert np.allclose(model.predict(data), answers_of(peer, examples.matrix, model.outcome))
        return
    wanted = peer.set_params(decision_function_shape="ovo").decision_function(examples.matrix)
    assert np.allclose(decisions, -wanted[:, None] if classes == 2 else wanted)
    agreement = (model.predict(data).argmax(axis=1) == peer.predict(examples.matrix)).mean()
    assert agreement == 1 if classes == 2 else agreement > 0.85
    assert model.support_margins.max() < 1.01


def test_the_textbook_margin():
    data = table(x=[1, 2, 4, 6], label=["no", "no", "yes", "yes"])
    model = train("svm:cost=1000", data)
    assert sorted(model.support_rows) == [1, 2]
    assert [model.terms.coefficients[0, 0], model.terms.intercepts[0]] == pytest.approx([-1, 3], abs=1e-3)


@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_solver_for_many_rows_finds_much_the_same_machines(classes, monkeypatch):
    data = made(classes, rows=600)
    exact = train("svm", data)
    monkeypatch.setattr(machine_fitting, "_MOST_LINEAR_ROWS_FOR_LIBSVM", 0)
    monkeypatch.setattr(machine_fitting, "_MOST_LINEAR_ROWS_A_CLASS_FOR_LIBSVM", 0)
    quick = train("svm", data)
    assert np.abs(quick.predict(data) - exact.predict(data)).mean() < 0.03 * exact.outcome.scale
    assert len(set(quick.support_rows) & set(exact.support_rows)) > 0.9 * len(exact.support_rows)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("spec", ["svm", "svm:kernel=rbf,cost=100,gamma=0.5"])
def test_svm_probabilities_hold_on_new_rows_even_when_it_overfits(spec, classes):
    data = random_table(4, 2600, classes=classes)
    test = data.take(np.arange(600, 2600))
    answers = train(spec, data.take(np.arange(600))).predict(test)
    assert answers.max(axis=1).mean() == pytest.approx((answers.argmax(axis=1) == test.labels).mean(), abs=0.06)


@pytest.mark.parametrize("classes", [0, 4])
@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_comparing_all_pairs_at_once_finds_the_same_machines(kernel, classes, monkeypatch):
    data, spec = made(classes, words=kernel == "rbf"), f"svm:kernel={kernel}"
    usual = train(spec, data)
    monkeypatch.setattr(machine_fitting, "_FEW_COLUMNS", 0)
    assert np.allclose(train(spec, data).predict(data), usual.predict(data), atol=0.01 * usual.outcome.scale)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_the_network_answers_as_scikit_learn_does(classes, words):
    data, spec = made(classes, words), "mlp:layers=2,units=6,epochs=20"
    model, examples = train(spec, data), encoded(data)[2]
    peer = mlp.estimator(len(data), not classes, settings(spec), 1).fit(*examples)
    assert np.allclose(model.predict(data), answers_of(peer, examples.matrix, model.outcome))
    assert np.allclose(model.losses, peer.loss_curve_) and model.layer_sizes[1:3] == [6, 6]


def test_ctrl_c_never_leaves_a_half_trained_network(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("sklearn.neural_network.MLPClassifier._backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        train("mlp", made(2))


@pytest.mark.parametrize(
    ("spec", "classes", "limit"),
    [
        ("mlp:units=2000", 2, "50,000,000"),
        ("logistic", 2000, "50,000,000"),
        ("svm", 100, "50,000,000"),
        ("svm", 301, "300"),
    ],
)
def test_a_model_too_large_is_refused_before_any_matrix_is_made(spec, classes, limit, monkeypatch):
    monkeypatch.delattr(Encoding, "matrix")
    data = table(c=[f"v{row}" for row in range(30_000)], label=[f"k{row % classes}" for row in range(30_000)])
    with pytest.raises(InputError, match=limit):
        train(spec, data)


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 4])
def test_boosting_answers_as_scikit_learn_does(classes, words):
    data, spec = made(classes, words, rows=1200), "gradient-boosting:rounds=6"
    many = Attribute("c1", Kind.NOMINAL, tuple(f"v{code}" for code in range(400)))
    data = data.with_column(data.index("c1"), many, np.random.default_rng(1).integers(-1, 400, 1200, np.int32))
    training = data.take(np.arange(800))
    model = train(spec, training)
    peer = gradient_boosting.estimator(not classes, 2, settings(spec), 1)
    peer.fit(model.columns.matrix(training), model.outcome.targets(training), training.weights)
    assert np.allclose(model.predict(data), answers_of(peer, model.columns.matrix(data), model.outcome))
    assert sum(model.importances().values()) == pytest.approx(1)


def test_boosted_trees_as_shown_add_up_to_the_prediction():
    data = random_table(1, classes=20)
    data = data.with_column(data.class_index, Attribute("label", Kind.NUMERIC), 10.0 * data.labels)
    model, total = train("gradient-boosting:rounds=5", data), 0
    for member in range(model.member_count):
        tree = model.member_tree(member)
        columns = [data.columns[data.index(attribute.name)] for attribute in tree.attributes]
        total += tree.predict(data.of("shown", tree.attributes, columns), tree.answers())
    assert np.allclose(total + model.outcome.numbers(model.baseline), model.predict(data))


@pytest.mark.parametrize(
    ("cells", "test"),
    [
        (["a", "b", None], "x in {b, missing}"),
        ([1, 5, None], "x (missing is high) <= 3"),
        ([None, 1, 5], "x = missing"),
    ],
)
def test_boosted_trees_say_where_missing_values_go(cells, test):
    model = train("gradient-boosting:rounds=1,leaves=2", table(x=cells * 10, label=["p", "q", "q"] * 10))
    assert test in tree_text(model.member_tree(0))


def test_boosting_keeps_the_telling_words():
    counts = np.random.default_rng(1).poisson(0.2, (200, 2000))
    counts[:, 1234] = np.arange(200) % 2
    words = Words(tuple(Attribute(f"w{i}", Kind.NUMERIC) for i in range(2000)), sparse.csr_array(counts))
    model = train("gradient-boosting:rounds=2", replace(table(label=["p", "q"] * 100), words=words))
    assert len(model.columns.sources) < 2000 and model.ranked_importances()[0][0] == "w1234"


def test_the_catalogue_loads_no_library_and_training_prints_no_warning():
    script = """
import sys
from workbench import engine
from workbench.engine.learners import LEARNERS
assert not {"sklearn", "numba"} & set(sys.modules)
engine.classify(engine.load_sample("iris"), "mlp:epochs=2")
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
