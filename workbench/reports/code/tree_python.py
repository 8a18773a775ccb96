"""A tree as a Python module that needs only the standard library."""

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.evaluation.decisions import Costs, Threshold
from workbench.engine.wording import date_text
from workbench.reports.code.comments import comment
from workbench.reports.code.portable import Choice, Cut, Leaf, PortableTree

# The tree is a table and not nested ifs: Python allows only 100 levels of those, and a missing value takes several.
_HEAD = '''"""A decision tree. Call predict(row), where row is a dictionary with a key for each of COLUMNS.

Write numbers with a decimal point and dates as 2024-03-09 or 2024-03-09 14:30. None is a missing value.
"""

{about}

from collections import namedtuple
from datetime import datetime, timezone

# A number goes to the first of `nodes` whose limit it does not exceed, or else to the last.
# A missing value goes to all the nodes of `missing`, in those shares.
Cut = namedtuple("Cut", "column limits nodes missing")
# A value that training did not have goes the way of a missing one, unless `unseen` gives another.
Choice = namedtuple("Choice", "column nodes missing otherwise unseen", defaults=[None, None])
Leaf = namedtuple("Leaf", "answer")
UNSEEN = object()


def date(text):
    moment = datetime.fromisoformat(text)
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()

'''

_WALK = '''

def read(cell, kind):
    """A cell as a number or one of its column's values, or None where it is missing."""
    text = str(cell)
    if cell is None or (not isinstance(cell, str) and text in ("nan", "NaT", "<NA>")):
        return None
    if callable(kind):
        return None if text.strip().lower() in MISSING_NUMBERS else kind(text.strip())
    if text in kind:
        return text
    if text.strip().lower() in MISSING_VALUES:
        return None
    alike = [value for value in kind if loosely(value) == loosely(text)]
    return alike[0] if len(alike) == 1 else UNSEEN


def loosely(text):
    """YES is yes, and 7.0 is 007."""
    text = text.strip()
    return float(text) if text.removeprefix("-").replace(".", "", 1).isdecimal() else text.casefold()


def leaves(row):
    """The answer of each leaf that the row reaches, with the share of the row that gets there."""
    values = {column: read(row[column], kind) for column, kind in COLUMNS.items()}
    waiting = [(1, 1.0)]
    while waiting:
        number, share = waiting.pop()
        node = TREE[number]
        if isinstance(node, Leaf):
            yield node.answer, share
            continue
        value = values[node.column]
        if value is None:
            onward = node.missing
        elif value is UNSEEN:
            onward = node.unseen or node.missing
        elif isinstance(node, Cut):
            onward = {node.nodes[sum(value > limit for limit in node.limits)]: 1.0}
        else:
            onward = {node.nodes.get(value, node.otherwise): 1.0}
        waiting += [(child, share * part) for child, part in onward.items()]
'''

_NUMBER = """

def predict(row):
    return sum(share * answer for answer, share in leaves(row))
"""

_CLASS = '''

def probabilities(row):
    chances = dict.fromkeys(CLASSES, 0.0)
    for answer, share in leaves(row):
        for name, chance in answer.items():
            chances[name] += share * chance
    return chances


def best(merits):
    """The first class with the highest merit, but for rounding."""
    highest = max(merits.values())
    return next(name for name, merit in merits.items() if merit >= highest - 1e-9)


def predict(row):
'''

_LIKELIEST = "    return best(probabilities(row))\n"
_BY_THRESHOLD = """    chances = probabilities(row)
    return POSITIVE if chances.pop(POSITIVE) >= THRESHOLD else best(chances)
"""
_BY_COSTS = """    chances, dearest = probabilities(row), max(abs(cost) for line in COSTS for cost in line) or 1
    expected = [sum(chance * cost for chance, cost in zip(chances.values(), column)) for column in zip(*COSTS)]
    return best({name: -cost / dearest for name, cost in zip(CLASSES, expected)})
"""


def tree_python(tree: PortableTree) -> str:
    dates = {column.name for column in tree.columns if column.kind is Kind.DATE}
    lines = [
        _HEAD.format(about=comment("#", tree.about)),
        "COLUMNS = {",
        *(f"    {column.name!r}: {_kind(column)}," for column in tree.columns),
        "}",
        f"MISSING_VALUES = {tree.missing_marks!r}",
        f"MISSING_NUMBERS = {tree.gap_marks!r}",
        *([f"CLASSES = {list(tree.classes)!r}"] if tree.classes else []),
    ]
    ending = _CLASS + _LIKELIEST if tree.classes else _NUMBER
    if isinstance(decision := tree.decision, Threshold):
        lines.append(f"POSITIVE, THRESHOLD = {decision.positive!r}, {float(decision.value)!r}")
        ending = _CLASS + _BY_THRESHOLD
    elif isinstance(decision, Costs):
        costs = [list(map(float, line)) for line in decision.cells]
        lines += ["# A line for each actual class, and a column for each predicted one.", f"COSTS = {costs!r}"]
        ending = _CLASS + _BY_COSTS
    nodes = (f"    {tree.indent(n)}{n}: {_node(node, tree.classes, dates)}," for n, node in tree.nodes.items())
    return "\n".join([*lines, "", "TREE = {", *nodes, "}", ""]) + _WALK + ending


def _kind(column: Attribute) -> str:
    if column.is_nominal:
        return "{" + ", ".join(map(repr, column.values)) + "}"
    return "date" if column.kind is Kind.DATE else "float"


def _node(node: Cut | Choice | Leaf, classes: tuple[str, ...], dates: set[str]) -> str:
    if isinstance(node, Leaf):
        answer = {classes[place]: chance for place, chance in node.answers.items()} if classes else node.answers[0]
        return f"Leaf({answer!r})"
    if isinstance(node, Cut):
        limits = (f"date({date_text(n)!r})" if node.column in dates and n % 1 == 0 else repr(n) for n in node.limits)
        return f"Cut({node.column!r}, limits=[{', '.join(limits)}], nodes={node.nodes}, missing={node.missing})"
    otherwise = f", otherwise={node.otherwise}" if node.otherwise else ""
    unseen = f", unseen={node.unseen}" if node.unseen != node.missing else ""
    return f"Choice({node.column!r}, nodes={node.nodes!r}{otherwise}, missing={node.missing}{unseen})"
