import re

import pytest

from tests.tables import random_table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.trees.reasons import path_texts
from workbench.engine.trees.rules import node_rule


@pytest.mark.parametrize("learner", ["j48:pruned=false", "cart:pruning=none"])
def test_the_ways_to_all_nodes_are_those_of_their_rules(learner):
    tree = engine.classify(random_table(5), learner, test=engine.TrainingSet()).model.tree
    nodes = range(len(tree))
    assert path_texts(tree, nodes, Context()) == {node: node_rule(tree, node).conditions_text() for node in nodes}


def test_a_brief_way_counts_most_absent_words_and_names_all_else():
    lines = [f"this is about word{chr(97 + place % 12)} only,k{place % 12}" for place in range(120)]
    data = engine.load_text("\n".join(["text,kind", *lines]))
    steps = ["retype:attributes=text,to=text", "words"]
    tree = engine.classify(data, test=engine.TrainingSet(), filters=steps).model.tree
    whole, brief = (path_texts(tree, range(len(tree)), Context(), brief=brief) for brief in (False, True))
    assert max(text.count("absent") for text in whole.values()) > 8
    for node, text in brief.items():
        counted = sum(map(int, re.findall(r"(\d+) other word", text)))
        assert text.count("” is absent") == min(3, whole[node].count("absent")) == whole[node].count("absent") - counted
        assert text.count("present") == whole[node].count("present")
