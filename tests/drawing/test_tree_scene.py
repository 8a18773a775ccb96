from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from benchmarks.made_trees import bushy, chain, fan, made_tree
from tests.tables import random_table, table
from workbench import engine
from workbench.drawing import tree_words
from workbench.drawing.tree_cards import Cards, Lettering
from workbench.drawing.tree_opening import LEGIBLE_ZOOM, Opening, fitting_zoom
from workbench.drawing.tree_outline import Outline
from workbench.drawing.tree_scene import TreeScene, rectangle
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.learners import LEARNERS


def grown(data, learner="j48", **settings):
    return LEARNERS[learner].fit(data, {**LEARNERS[learner].defaults, **settings}, Context()).tree


@pytest.fixture
def cards(qapp):
    return lambda tree, **options: Cards(Outline(tree, **options), Lettering(qapp.font()))


def whole(cards):
    return TreeScene(cards, np.ones(len(cards.outline.tree), bool), sideways=True)


def said(scene):
    """Each drawn node's label, title and details."""
    cards = [scene.cards.card(n, f, scene.sideways) for n, f in zip(scene.nodes, scene.folded, strict=True)]
    labels = ["", *(scene.cards.label(node).words for node in scene.nodes[1:])]
    return [
        (label, c.title.words, *(d.words for d in c.details + c.tested)) for label, c in zip(labels, cards, strict=True)
    ]


def overlaps(ones, others):
    a, b = ones[:, None], others[None]
    return (np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2]) > 1e-3).all(axis=2)


def assert_tidy(scene):
    """No card or label covers another, no edge runs through any, and siblings are in order."""
    parts = np.vstack([scene.boxes, scene.labels[1:]])
    assert np.array_equal(overlaps(parts, parts), np.eye(len(parts), dtype=bool))
    assert all(scene.bounds.contains(rectangle(part)) for part in parts)
    ends, thickness = scene.edges[1:].reshape(-1, 2, 2), (0, 0.1) if scene.sideways else (0.1, 0)
    assert not overlaps(np.hstack([ends.min(axis=1), ends.max(axis=1) + thickness]), parts).any()
    across = scene.boxes[1:, 1 if scene.sideways else 0]
    assert (np.diff(across)[np.diff(scene.parents[1:]) == 0] > 0).all()


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("folded_share", [0, 0.2])
def test_nothing_overlaps_in_trees_of_any_shape(cards, sideways, folded_share):
    sizes = []
    for seed in range(40):
        rng = np.random.default_rng(seed)
        tree = made_tree(bushy(rng.integers(3, 250), seed, (2, 2, 2, 3, 5, 30)[: 3 + seed % 4]), 2 + seed % 5, seed)
        tested = tree.nodes.counts * rng.integers(2, size=(len(tree), 1)) if seed % 3 == 0 else None
        unfolded = (rng.random(len(tree)) >= folded_share) | (tree.depths == 0)
        root = int(rng.choice(np.flatnonzero(~tree.is_leaf))) if seed % 7 == 0 else 0
        scene = TreeScene(cards(tree, test_counts=tested, every_node=bool(seed % 2)), unfolded, sideways, root)
        assert_tidy(scene)
        sizes.append(len(scene))
    assert max(sizes) > 100


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("learner", ["j48", "cart"])
def test_a_grown_tree_opens_legibly_and_accounts_for_every_row(cards, learner, seed):
    tree, room = grown(random_table(seed, rows=600, missing=0.1 * (seed % 2)), learner, pruned=False), QSizeF(630, 350)
    scene = Opening(cards(tree), room).legibly()
    assert_tidy(scene)
    assert fitting_zoom(scene, room) >= LEGIBLE_ZOOM and len(scene) >= 9 and scene.folded.any()
    assert scene.outline.totals[scene.nodes[scene.child_count == 0]].sum() == pytest.approx(600)
    assert len(Opening(cards(tree), room * 2).legibly()) > len(scene)


def test_the_tree_turns_to_suit_the_room_unless_told(cards):
    tennis, wide = cards(grown(engine.load_sample("play-tennis"))), cards(made_tree([7] + [0] * 7), every_node=True)
    small = Opening(tennis, QSizeF(480, 340)).legibly()
    assert (len(small), small.sideways, small.folded.any()) == (8, False, False)
    assert Opening(wide, QSizeF(480, 420)).legibly().sideways
    assert not Opening(wide, QSizeF(480, 420), sideways=False).legibly().sideways


@pytest.fixture
def colours():
    colour = ["red"] * 3 + ["green"] * 4 + ["blue"] * 5
    data = table(colour=colour, label=["stop"] * 3 + ["go"] * 8 + ["stop"])
    declared = replace(data.attributes[0], values=("red", "green", "blue", "grey", "pink"))
    return grown(replace(data, attributes=(declared, data.attributes[1])))


def test_like_leaves_share_an_edge_and_empty_ones_are_tucked_away(cards, colours):
    scene = whole(cards(colours))
    assert said(scene) == [
        ("", "colour", "12 rows"),
        ("red", "stop", "3 rows"),
        ("green, blue", "go", "9 rows, 1 wrong"),
    ]
    assert scene.outline.members(2) == [2, 3] and scene.place_of(2) == scene.place_of(3) == 2
    assert scene.edge_widths[2] > scene.edge_widths[1]
    assert "2 empty branches tucked away" in tree_words.description(scene.outline, 0)
    assert [line[0] for line in said(whole(cards(colours, every_node=True)))][1:] == list(colours.attributes[0].values)


def test_an_empty_branch_shows_when_test_rows_reach_it_or_it_is_wanted(cards, colours):
    tested = np.array([[3, 1], [0, 0], [1, 0], [0, 1], [0, 0], [2, 0]], float)
    assert said(whole(cards(colours, test_counts=tested)))[1:] == [
        ("red", "stop", "3 rows", "no test rows"),
        ("green, blue", "go", "9 rows, 1 wrong", "2 test rows, 1 wrong"),
        ("grey, pink", "go", "no rows", "2 test rows, 2 wrong"),
    ]
    assert TreeScene(cards(colours), np.ones(6, bool), True, wanted=np.array([5])).place_of(5) == 3


def test_a_summary_counts_leaves_and_never_rounds_up_to_pure(cards):
    tree = made_tree([2, 0, 0], classes=2)
    tree.nodes.counts[:] = [[999, 1], [999, 0], [0, 1]]
    card = cards(tree).card(0, folded=True, sideways=True)
    assert (card.link.words, card.details[0].words[:16]) == ("+ 2 leaves", "1,000 rows, 99% ")


def test_long_names_shorten_and_stay_whole_in_the_description(cards):
    name, value = "a question that goes on " * 9, "an answer\nthat goes on " * 9
    scene = whole(cards(grown(table(**{name: [value] * 3 + ["no"] * 3}, label=list("aaabbb")))))
    assert "…" in said(scene)[0][1] and "…" in said(scene)[1][0] and "\n" not in said(scene)[1][0]
    assert f"{name} is {value}" in tree_words.description(scene.outline, 1)


def test_regression_dates_and_subsets(cards):
    days = table(day=[86400.0 * day for day in range(0, 40, 2)], price=[1.0] * 10 + [7.0, 9.0] * 5)
    days = replace(days, attributes=(replace(days.attributes[0], kind=Kind.DATE), days.attributes[1]))
    assert said(whole(cards(grown(days, "cart", min_leaf=10, pruned=False))))[1:] == [
        ("≤ 1970-01-20", "1", "10 rows"),
        ("> 1970-01-20", "8", "10 rows, ± 1"),
    ]
    letters = table(letter=list("abcdef") * 5, size=[0.0, 0.0, 10.0, 10.0, 99.0, 99.0] * 5)
    labels = [line[0] for line in said(whole(cards(grown(letters, "cart", pruned=False))))]
    assert sorted(labels) == ["", "a, b", "a, b, c, d", "c, d", "e, f"]


def test_a_word_is_absent_or_present(cards):
    messages = engine.load_sample("messages")
    tree = engine.classify(messages, "j48", filters=["words"], test=engine.TrainingSet()).model.tree
    root, lower, upper = said(whole(cards(tree)))[:3]
    assert (root[1], lower[0], upper[0]) == (f"“{tree.tested(0).name}”", "absent", "present")


@pytest.mark.parametrize("shape", [chain(2000), fan(2000), [0]], ids=["deep", "wide", "one leaf"])
def test_extreme_shapes_are_laid_out(cards, shape):
    tree = made_tree(shape)
    scene = whole(cards(tree, every_node=True))
    assert len(scene) == len(tree) and scene.outline.leaf_counts[0] == tree.leaf_count
    assert scene.place_at(scene.box(len(tree) - 1).center()) == len(tree) - 1
    assert Opening(cards(tree), QSizeF(600, 400)).legibly().nodes[0] == 0
