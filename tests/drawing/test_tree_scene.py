from itertools import combinations

import pytest

from tests.tables import random_table
from workbench import engine
from workbench.drawing.tree_scene import TreeScene


@pytest.mark.parametrize("seed", range(8))
def test_no_boxes_or_labels_overlap(qapp, seed):
    tree = engine.classify(random_table(seed), "j48:pruned=false", test=engine.TrainingSet()).model.tree
    scene = TreeScene(tree, qapp.font())
    boxes = [scene.box(node) for node in range(len(tree))] + [scene.edge_box(node) for node in range(1, len(tree))]
    assert len(tree) > 20
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert all(scene.bounds.contains(box) for box in boxes)
