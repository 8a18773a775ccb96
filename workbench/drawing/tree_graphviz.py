"""A tree in Graphviz's DOT language, with every node."""

import numpy as np

from workbench.drawing import tree_words
from workbench.drawing.tree_colours import inks
from workbench.drawing.tree_outline import Outline
from workbench.engine.trees.tree import Tree
from workbench.style import LIGHT, blend

# Graphviz reads backslash sequences and HTML entities even in quoted labels.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(tree_words.one_line(line).translate(_ESCAPES) for line in lines) + '"'


def graphviz_text(tree: Tree, caption: str = "", test_counts: np.ndarray | None = None) -> str:
    outline = Outline(tree, test_counts, every_node=True)
    lines = [
        "digraph tree {",
        f'  graph [label={_quoted(caption)}, labelloc=t, fontname="Helvetica", ordering=out]',
        f'  node [shape=box, style="rounded,filled", fillcolor=white, color="{LIGHT.muted}", fontname="Helvetica"]',
        f'  edge [color="{blend(LIGHT.surface, LIGHT.muted, 0.5)}", fontname="Helvetica", arrowhead=none]',
    ]
    for node in tree.reading_order.tolist():
        facts = tree_words.training_facts(outline, node), tree_words.tested_facts(outline, node)
        label = _quoted(tree_words.title(tree, node), *(", ".join(some) for some in facts if some))
        colours = inks(LIGHT, int(outline.hues[node]), tree.is_regression)
        look = f', fillcolor="{colours.tint.name()}", color="{colours.rim.name()}"' if tree.is_leaf[node] else ""
        lines.append(f"  n{node} [label={label}{look}]")
        if node:
            # Graphviz sets a label hard against its line, so spaces keep them apart.
            label = _quoted(f"  {', '.join(tree_words.branch_values(tree, node))} ")
            width = 1 + 7 * tree.totals[node] / (tree.totals[0] or 1)
            lines.append(f"  n{tree.parents[node]} -> n{node} [label={label}, penwidth={width:.1f}]")
    return "\n".join([*lines, "}", ""])
