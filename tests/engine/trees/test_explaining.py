import numpy as np
import pytest

from tests.tables import random_table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.sweep import sweep
from workbench.engine.learners import LEARNERS
from workbench.engine.trees.importance import importances
from workbench.engine.trees.rules import rows_at

SPECS = ["j48", "j48:binary_splits=true,pruned=false", "id3:max_depth=4", "cart"]


def model_of(data, spec="j48"):
    return engine.classify(data, spec, test=engine.TrainingSet()).model


def test_buys_computer_has_the_textbooks_gains():
    data = engine.load_sample("buys-computer")
    explanation = model_of(data).explain(data, 0, Context())
    assert [round(offer.gain, 3) for offer in explanation.offers] == [0.247, 0.029, 0.152, 0.048]
    assert round(explanation.offers[1].gain_ratio, 3) == 0.019
    assert explanation.reason.startswith("“age” has the highest gain ratio")


def test_a_numeric_gain_is_given_before_and_after_its_penalty():
    data = engine.load_sample("tax-cheat")
    explanation = model_of(data).explain(data, 0, Context())
    income = explanation.offers[2]
    # Seven cuts leave two rows a side.
    assert (income.gain_before_penalty, income.gain) == pytest.approx((0.2813, 0.2813 - np.log2(7) / 10), abs=1e-4)
    assert explanation.pruned
    assert "cut back" in explanation.reason


@pytest.mark.parametrize("spec", SPECS)
def test_every_node_is_explained_by_the_test_it_has(credit, spec):
    model, context = model_of(credit, spec), Context()
    explanations = [model.explain(credit, node, context) for node in range(len(model.tree))]
    for node in np.flatnonzero(~model.tree.is_leaf):
        assert [offer.attribute for offer in explanations[node].offers if offer.chosen] == [model.tree.tested(node)]
    raised = [node for node, explanation in enumerate(explanations) if explanation.raised]
    assert bool(raised) == (spec == "j48")
    assert any(explanations[node].count < model.tree.totals[node] for node in raised) == bool(raised)


@pytest.mark.parametrize("spec", SPECS)
@pytest.mark.parametrize("seed", range(4))
def test_rules_predict_as_the_tree_does_on_complete_rows(spec, seed):
    data = random_table(seed, rows=400)
    model, new = model_of(data.take(np.arange(200)), spec), data.take(np.arange(200, 400))
    rules = list(model.rules())
    meets = np.array([np.all([c.holds(new.input_values(c.index)) for c in rule.conditions], axis=0) for rule in rules])
    assert (meets.sum(axis=0) == 1).all()
    assert [rules[place].class_index for place in meets.argmax(axis=0)] == model.predict(new).argmax(axis=1).tolist()
    assert all(len({c.index for c in rule.conditions}) == len(rule.conditions) for rule in rules)


def test_conditions_on_one_attribute_are_merged():
    rule = model_of(engine.load_sample("iris")).rules()[1]
    assert rule.conditions_text() == "petal width is above 0.6 and at most 1.7 AND petal length is at most 4.9"
    assert (rule.outcome, rule.covered, rule.correct) == ("versicolor", 48, 47)


def test_walking_the_training_rows_gives_the_trees_own_counts(credit):
    tree = model_of(credit).tree
    assert np.allclose(tree.class_counts(credit), tree.nodes.counts)
    assert np.allclose([rows_at(tree, credit, node)[1].sum() for node in range(len(tree))], tree.totals)
    leaves, divided = tree.main_leaves(credit)
    shares = tree.row_shares(credit, divided.argmax()) * tree.is_leaf
    assert np.count_nonzero(shares) > 1
    assert (shares.sum(), shares.argmax()) == (pytest.approx(1), leaves[divided.argmax()])


def test_importance_is_the_share_of_entropy_removed():
    shares = importances(model_of(engine.load_sample("play-tennis")).tree)
    assert shares == pytest.approx([0.2467 / 0.9403, 0, 0.3468 / 0.9403, 0.3468 / 0.9403], abs=1e-3)


def test_a_sweep_gives_the_errors_of_separate_runs(credit):
    experiment = Experiment(credit, LEARNERS.parse("j48:pruned=false"), engine.CrossValidation(5))
    for point in sweep(experiment, "confidence", [0.01, 0.5], Context()):
        spec = f"j48:confidence={point.value}"
        run, own = (engine.classify(credit, spec, test=test) for test in (experiment.test, engine.TrainingSet()))
        assert point.model.text() == run.model.text()
        assert (point.test_error, point.training_error) == pytest.approx((run.scores.error_rate, own.scores.error_rate))
