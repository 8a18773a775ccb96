import math
from dataclasses import fields

import numpy as np
import pytest

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.ensembles.packed_tree import PackedTree


def train(text, data, **options):
    spec = LEARNERS.parse(text)
    return LEARNERS[spec.name].fit(data, LEARNERS.settings(spec), Context(**options))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spec", ["j48", "cart:pruning=none"])
def test_a_packed_tree_is_the_same_tree(spec, seed):
    data = random_table(seed, missing=0.2 * (seed % 2), weighted=seed > 1)
    tree = train(spec, data).tree
    unpacked = PackedTree.of(tree).unpack(tree.attributes, tree.target)
    for before, after in zip((*tree.nodes, tree.sides), (*unpacked.nodes, unpacked.sides), strict=True):
        assert np.array_equal(before, after) and before.dtype == after.dtype


def test_a_tree_of_many_classes_packs_small():
    tree = train("id3", random_table(1, 3000, classes=26)).tree
    packed = PackedTree.of(tree)
    size = sum(getattr(getattr(packed, field.name), "nbytes", 0) for field in fields(packed))
    assert size < sum(array.nbytes for array in tree.nodes) / 6


@pytest.mark.parametrize("spec", ["bagging:size=6", "random-forest:trees=6"])
def test_the_answer_is_the_mean_of_the_trees_that_are_shown(spec, credit):
    model = train(spec, credit)
    trees = [model.member_tree(member) for member in range(6)]
    assert np.allclose(model.predict(credit), np.mean([tree.predict(credit, tree.answers()) for tree in trees], axis=0))
    assert len({model.member_text(member) for member in range(6)}) == 6
    assert all(tree.attributes == credit.input_attributes and tree.totals[0] == len(credit) for tree in trees)
    assert model.ranked_importances()[0][0] == train("j48", credit).tree.tested(0).name


def test_a_forest_follows_its_seed_not_its_threads():
    data = random_table(1, 4500)
    one, two, other = (
        train("random-forest:trees=4", data, threads=threads, seed=seed).predict(data)
        for threads, seed in ((1, 1), (2, 1), (2, 2))
    )
    assert np.array_equal(one, two) and not np.array_equal(one, other)


def test_a_forests_trees_try_different_attributes(credit):
    def roots(tried):
        model = train(f"random-forest:trees=20,attributes={tried}", credit)
        return {model.member_tree(member).tested(0).name for member in range(20)}

    assert len(roots(15)) == 1 and len(roots(1)) > 5


def test_adaboost_reweights_as_in_the_textbook():
    data = table(x=list(range(10)), label=list("pppqqqqppp"))
    model = train('adaboost:learner="cart:pruning=none,max_depth=1,min_leaf=1",rounds=3', data)
    errors = [3 / 10, 3 / 14, 2 / 11]
    votes = np.array([math.log((1 - error) / error) for error in errors])
    assert model.errors == pytest.approx(errors) and model.shares == pytest.approx(votes / votes.sum())
    assert model.predict(data).argmax(axis=1).tolist() == data.labels.tolist()


def test_adaboost_ends_at_a_perfect_or_a_useless_member():
    assert train("adaboost", table(x=list(range(8)), label=list("ppppqqqq"))).member_count == 1
    assert train("adaboost:learner=zeror", table(x=list(range(8)), label=list("pppppqqq"))).member_count == 1


@pytest.mark.parametrize("ensemble", ["bagging", "adaboost"])
def test_members_need_not_be_trees(ensemble, credit):
    model = train(f"{ensemble}:learner=logistic", credit)
    assert model.member_tree(0) is None and model.member_text(0).startswith("Logistic regression")
    assert model.importances() == {} and (model.predict(credit).argmax(axis=1) == credit.labels).mean() > 0.8


def test_members_that_do_not_suit_the_class_are_refused_with_a_remedy():
    data = engine.load_sample("diabetes")
    assert train("bagging:size=2", data).describe().startswith("Bagging of CART")
    with pytest.raises(InputError, match="OneR, which cannot predict a numeric class") as refusal:
        train("bagging:learner=oner", data)
    assert train(f"{refusal.value.remedy.learner},size=2", data).member_tree(0).is_regression
    with pytest.raises(InputError, match="Did you mean j48"):
        train("bagging:learner=j49", data)


@pytest.mark.parametrize("spec", ["bagging:learner=zeror", "adaboost:learner=zeror", "random-forest"])
def test_stop_is_heeded(spec, credit):
    with pytest.raises(Stopped):
        train(spec, credit, stop_flag=bytearray([1]))
