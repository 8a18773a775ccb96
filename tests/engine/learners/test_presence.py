import numpy as np
import pytest

from workbench import engine
from workbench.drawing.tree_words import branch_values
from workbench.engine.context import Context


def run(learner, measure):
    messages = engine.load_sample("messages")
    return engine.classify(messages, learner, filters=[f"words:measure={measure}"], test=engine.TrainingSet())


def edges(tree):
    return {value for node in range(1, len(tree)) for value in branch_values(tree, node)}


@pytest.mark.parametrize("learner", ["cart", "id3", "oner", "ripper"])
def test_rules_ask_whether_a_word_is_there_and_predict_as_they_read(learner):
    result = run(learner, "presence")
    rules = [rule for rule in result.model.rules() if rule.covered]
    assert {condition.text().split(" is ")[1] for rule in rules for condition in rule.conditions} == {
        "absent",
        "present",
    }
    right = (result.predictions.predicted == result.predictions.actual).sum()
    assert right == sum(rule.correct for rule in rules)


@pytest.mark.parametrize("learner", ["random-forest:trees=2", "gradient-boosting:rounds=2"])
def test_members_ask_whether_a_word_is_there(learner):
    assert edges(run(learner, "presence").model.member_tree(1)) == {"absent", "present"}


def test_tf_idf_keeps_its_thresholds():
    tree = run("id3", "tf-idf").model.tree
    assert np.all(tree.nodes.threshold[~tree.is_leaf] > 0)


def test_the_working_names_the_same_test():
    result, context = run("cart", "presence"), Context()
    offers = result.model.explain(result.training_data(None, context), 0, context).offers
    assert [offer.test for offer in offers if offer.chosen] == ["absent or present"]
