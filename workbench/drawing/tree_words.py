"""What a drawn node and its edge say."""

import math

import numpy as np

from workbench.drawing.tree_outline import Outline
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.trees.kernels.basics import EACH_VALUE, EPSILON, SUBSETS
from workbench.engine.trees.text import branch_test
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import count_text, counted, listed, number_text

_OPERATORS = {"=": "", "!=": "not ", "<=": "≤ ", ">": "> "}
_MOST_CLASSES_DESCRIBED = 8
_MOST_VALUES_DESCRIBED = 60


def one_line(text: str) -> str:
    """Without line breaks, and without the control characters that SVG cannot hold."""
    if text.isprintable():
        return text
    return " ".join("".join(" " if letter < " " or letter in "\ufffe\uffff" else letter for letter in text).split())


def _name(attribute: Attribute) -> str:
    return f"“{attribute.name}”" if attribute.is_word else attribute.name


def title(tree: Tree, node: int) -> str:
    return tree.outcome(node) if tree.is_leaf[node] else _name(tree.tested(node))


def branch_values(tree: Tree, node: int) -> list[str]:
    """What leads to a node: one comparison, or some values."""
    parent = tree.parents[node]
    if tree.nodes.test[parent] in (EACH_VALUE, SUBSETS):
        return [tree.tested(parent).values[code] for code in _codes_left(tree, node)]
    operator, value = branch_test(tree, node)
    if operator == "!=" and len(tree.tested(parent).values) == 2:
        return [other for other in tree.tested(parent).values if other != value]
    if tree.tested(parent).is_word and tree.nodes.threshold[parent] == 0:
        return ["present" if operator == ">" else "absent"]
    return [_OPERATORS[operator] + value]


def _codes_left(tree: Tree, node: int) -> list[int]:
    """A branch's values, without those that an earlier test on the attribute has sent elsewhere."""
    codes, parent = tree.branch_codes(node), tree.parents[node]
    if len(codes) == 1:
        return codes
    steps = np.array(tree.path(parent)[1:], np.int64)
    earlier = steps[tree.nodes.attribute[tree.parents[steps]] == tree.nodes.attribute[parent]]
    return sorted(set(codes).intersection(*(tree.branch_codes(step) for step in earlier))) or codes


def edge_values(outline: Outline, node: int) -> list[str]:
    return [value for member in outline.members(node) for value in branch_values(outline.tree, member)]


def condition(outline: Outline, node: int) -> str:
    """The attribute above a node, with what it must be to get there."""
    attribute = outline.tree.tested(outline.tree.parents[node])
    values = listed(edge_values(outline, node), _MOST_VALUES_DESCRIBED, "or")
    return f"{_name(attribute)}{' is' if attribute.is_nominal else ''} {values}"


def _short(count: float) -> float:
    """Missing values and weights leave fractions of rows, which matter only in small counts."""
    return round(float(count), 0 if count >= 100 else 1 if count >= 1 else 2)


def _rows(count: float, noun: str = "row") -> str:
    if count < EPSILON:
        return f"no {noun}s"
    return counted(_short(count), noun) if _short(count) else f"< 0.01 {noun}s"


def _wrong(count: float) -> list[str]:
    return [f"{count_text(_short(count))} wrong"] if _short(count) else []


def training_facts(outline: Outline, node: int, folded: bool = False) -> list[str]:
    """The rows of a node, then how well a leaf or a folded part does on them."""
    tree, total = outline.tree, outline.totals[node]
    if tree.is_empty[node] or not (folded or tree.is_leaf[node]):
        return [_rows(total)]
    if tree.is_regression:
        if folded:
            return [_rows(total), f"mean {tree.outcome(node)}"]
        spread = math.sqrt(max(outline.errors[node], 0) / total)
        return [_rows(total), f"± {number_text(spread, 3)}"] if spread else [_rows(total)]
    if folded:
        # A mixed part must not be rounded up to a pure one.
        percent = min(round(100 * (1 - outline.errors[node] / total)), 100 - (outline.errors[node] > EPSILON))
        name = tree.outcome(node)
        # “73% 9” or “51% -” would not read as a class.
        return [_rows(total), f"{percent}% {name}" if len(name) > 1 and name[0].isalpha() else f"{percent}% “{name}”"]
    return [_rows(total), *_wrong(outline.errors[node])]


def tested_facts(outline: Outline, node: int, folded: bool = False) -> list[str]:
    tree = outline.tree
    if outline.test_counts is None or not (folded or tree.is_leaf[node]):
        return []
    counts = outline.test_counts[node]
    total = counts.sum()
    wrong = [] if folded else _wrong(total - counts[tree.majorities[node]])
    return [_rows(total, "test row"), *wrong]


def description(outline: Outline, node: int) -> str:
    """Everything about a node, with nothing shortened."""
    tree, node = outline.tree, int(outline.stand_ins[node])
    lines = [f"When {condition(outline, node)}"] if node else []
    if tree.is_leaf[node]:
        lines.append(f"Predicts {title(tree, node)}")
    else:
        lines.append(f"Tests {title(tree, node)}, with {counted(outline.leaf_counts[node], 'leaf', 'leaves')} below")
        children = tree.children(node)
        if tucked := int(outline.tucked[children.start : children.stop].sum()):
            lines.append(f"{counted(tucked, 'empty branch', 'empty branches')} tucked away")
    for counts, noun in ((outline.counts, "training row"), (outline.test_counts, "test row")):
        if counts is not None:
            lines += [counted(round(counts[node].sum(), 2), noun), *_class_lines(tree, counts[node])]
    if tree.is_regression and not tree.is_empty[node]:
        lines.append(f"Mean {tree.outcome(node)}")
    return "\n".join(lines)


def _class_lines(tree: Tree, counts: np.ndarray) -> list[str]:
    present = [] if tree.is_regression else [c for c in np.argsort(-counts, kind="stable") if counts[c] > 0]
    lines = [f"    {tree.target.values[c]}: {count_text(counts[c])}" for c in present[:_MOST_CLASSES_DESCRIBED]]
    others = len(present) - len(lines)
    return [*lines, f"    and {counted(others, 'other class', 'other classes')}"] if others else lines


def find(tree: Tree, text: str, context: Context) -> np.ndarray:
    """The nodes whose attribute, class or edge has this text in it, from the top down. Whole names come first."""
    wanted, whole, partly = text.casefold(), [], []
    for node in range(len(tree)):
        context.check()
        names = [name.casefold() for name in (title(tree, node), *(branch_values(tree, node) if node else ()))]
        if wanted in names:
            whole.append(node)
        elif any(wanted in name for name in names):
            partly.append(node)
    return np.array(whole + partly, np.int64)
