"""A tree as one SQLite query. It walks a table of branches, since nested CASEs have a limit on their depth."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from workbench.engine.errors import InputError
from workbench.engine.evaluation.decisions import Costs, Threshold
from workbench.reports.code.comments import comment
from workbench.reports.code.portable import Choice, Cut, Leaf, PortableTree

Cell = str | float | None

# A column's name is always qualified: SQLite would take an unknown "name" for a string.
_QUERY = """{about}
-- For SQLite 3.35 or later. It gives every row of the table named below, followed by its prediction.
-- Write numbers with a decimal point and dates as 2024-03-09 or 2024-03-09 14:30. NULL is a missing value.
WITH RECURSIVE
tree_rows AS MATERIALIZED (
  SELECT row_number() OVER () AS tree_row, * FROM {table}
),
-- A row at `node` that passes the test goes on to `next`. After a missing value, each branch gets a share of it.
-- A range is above `value` and at most `up_to`. Dates are in seconds since 1970.
{branches},
{leaves},
{columns},
{labels},
tree_cells AS MATERIALIZED (
  SELECT r.tree_row, c.name, c.kind, {cell} AS cell
  FROM tree_rows AS r, tree_columns AS c
),
-- A label that training did not have becomes 0. The bad JSON path stops the query at a cell that cannot be read.
tree_values AS MATERIALIZED (
  SELECT tree_row, name, CASE
    WHEN cell IS NULL THEN NULL
    WHEN kind = 'nominal' THEN CASE
      WHEN EXISTS (SELECT 1 FROM tree_labels AS l WHERE l.name = c.name AND l.label = CAST(cell AS TEXT))
        THEN CAST(cell AS TEXT)
      WHEN lower(trim(cell)) IN ({missing_marks}) THEN NULL
      ELSE (
        SELECT CASE count(*) WHEN 1 THEN min(label) ELSE 0 END FROM tree_labels AS l
        WHERE l.name = c.name
          AND (lower(label) = lower(trim(cell)) OR CAST(label AS NUMERIC) = label AND CAST(label AS NUMERIC) = cell)
      ) END
    WHEN lower(trim(cell)) IN ({gap_marks}) THEN NULL
    WHEN kind = 'numeric' AND CAST(cell AS NUMERIC) = cell THEN CAST(cell AS REAL)
    WHEN kind = 'date' AND trim(cell) LIKE '____-__-__%' AND julianday(trim(cell))
      THEN round((julianday(trim(cell)) - julianday('1970-01-01')) * 86400000) / 1000
    ELSE json_extract('{{}}', 'Cannot read ' || cell || ' in the column ' || name)
  END AS value
  FROM tree_cells AS c
),
tree_walk(tree_row, node, share) AS (
  SELECT tree_row, 1, 1.0 FROM tree_rows
  UNION ALL
  SELECT w.tree_row, b.next, w.share * b.share
  FROM tree_walk AS w
  CROSS JOIN tree_branches AS b ON b.node = w.node
  CROSS JOIN tree_values AS v ON v.tree_row = w.tree_row AND v.name = b.name
  WHERE CASE b.test
    WHEN 'range' THEN v.value IS NOT NULL AND coalesce(v.value > b.value, 1) AND coalesce(v.value <= b.up_to, 1)
    WHEN 'is' THEN v.value = b.value
    WHEN 'otherwise' THEN v.value <> 0
      AND NOT EXISTS (SELECT 1 FROM tree_branches AS o WHERE o.node = b.node AND o.value = v.value)
    WHEN 'missing' THEN v.value IS NULL
    WHEN 'unseen' THEN v.value = 0
    WHEN 'missing or unseen' THEN v.value IS NULL OR v.value = 0
  END
),
tree_answers AS MATERIALIZED (
  SELECT w.tree_row, l.class, sum(w.share * l.answer) AS answer
  FROM tree_walk AS w CROSS JOIN tree_leaves AS l ON l.node = w.node
  GROUP BY w.tree_row, l.class
){ending}
ORDER BY r.tree_row;
"""

_NUMBER = """
SELECT r.*, a.answer AS prediction
FROM tree_rows AS r CROSS JOIN tree_answers AS a ON a.tree_row = r.tree_row"""

_CLASS = """,
{classes},
{merits},
-- The first class with the highest merit, but for rounding.
tree_choices AS MATERIALIZED (
  SELECT m.tree_row, k.class, min(k.place)
  FROM (SELECT *, max(merit) OVER (PARTITION BY tree_row) AS highest FROM tree_merits) AS m
  CROSS JOIN tree_classes AS k ON k.class = m.class
  WHERE m.merit >= m.highest - 1e-9
  GROUP BY m.tree_row
)
SELECT r.*, c.class AS prediction, coalesce(a.answer, 0.0) AS probability
FROM tree_rows AS r
CROSS JOIN tree_choices AS c ON c.tree_row = r.tree_row
LEFT JOIN tree_answers AS a ON a.tree_row = r.tree_row AND a.class = c.class"""

_LIKELIEST = "tree_merits AS (SELECT tree_row, class, answer AS merit FROM tree_answers)"
_BY_THRESHOLD = """-- One class wins from its threshold up, and never below it.
tree_merits AS (
  SELECT tree_row, class, CASE WHEN class <> {positive} THEN answer WHEN answer >= {value} THEN 2 ELSE -1 END AS merit
  FROM tree_answers
)"""
_BY_COSTS = """{costs},
tree_merits AS (
  SELECT a.tree_row, c.predicted AS class, -sum(a.answer * c.cost) / {dearest} AS merit
  FROM tree_answers AS a CROSS JOIN tree_costs AS c ON c.actual = a.class
  GROUP BY a.tree_row, c.predicted
)"""


def tree_sql(tree: PortableTree) -> str:
    _check_names([column.name for column in tree.columns])
    cells = "".join(f"\n    WHEN {_literal(column.name)} THEN r.{_name(column.name)}" for column in tree.columns)
    leaves = (
        (number, tree.classes[place] if tree.classes else None, answer)
        for number, node in tree.nodes.items()
        if isinstance(node, Leaf)
        for place, answer in node.answers.items()
    )
    return _QUERY.format(
        about=comment("--", tree.about),
        table=_name(PurePath(tree.table_name).stem),
        branches=_table("tree_branches(node, name, test, value, up_to, next, share)", _branches(tree)),
        leaves=_table("tree_leaves(node, class, answer)", leaves),
        columns=_table("tree_columns(name, kind)", ((column.name, column.kind.value) for column in tree.columns)),
        labels=_table("tree_labels(name, label)", ((c.name, label) for c in tree.columns for label in c.values)),
        cell=f"CASE c.name{cells}\n  END" if cells else "NULL",
        missing_marks=_listed(tree.missing_marks),
        gap_marks=_listed(tree.gap_marks),
        ending=_deciding(tree) if tree.classes else _NUMBER,
    )


def _check_names(names: list[str]) -> None:
    spellings = Counter(name.encode().lower() for name in names)
    for name in names:
        if "\0" in name or spellings[name.encode().lower()] > 1:
            reason = "holds a null character" if "\0" in name else "differs from another only in its capitals"
            raise InputError(
                f"SQL cannot name the column “{name}”, which {reason}. Rename it in the file, or use Python."
            )


def _branches(tree: PortableTree) -> Iterator[tuple[Cell, ...]]:
    for number, node in tree.nodes.items():
        if isinstance(node, Cut):
            ends = [None, *node.limits, None]
            for place, child in enumerate(node.nodes):
                yield number, node.column, "range", ends[place], ends[place + 1], child, 1
            unknowns = {"missing": node.missing}
        elif isinstance(node, Choice):
            for label, child in node.nodes.items():
                yield number, node.column, "is", label, None, child, 1
            unknowns = {"otherwise": {node.otherwise: 1}} if node.otherwise else {}
            apart = {"missing": node.missing, "unseen": node.unseen}
            unknowns |= {"missing or unseen": node.missing} if node.missing == node.unseen else apart
        else:
            continue
        for test, shares in unknowns.items():
            for child, share in shares.items():
                yield number, node.column, test, None, None, child, share


def _deciding(tree: PortableTree) -> str:
    decision, classes, merits = tree.decision, tree.classes, _LIKELIEST
    if isinstance(decision, Threshold):
        merits = _BY_THRESHOLD.format(positive=_literal(decision.positive), value=float(decision.value))
    elif isinstance(decision, Costs):
        costs = [
            (classes[i], classes[j], float(c)) for i, line in enumerate(decision.cells) for j, c in enumerate(line)
        ]
        dearest = max(abs(cost) for *_, cost in costs) or 1.0
        merits = _BY_COSTS.format(costs=_table("tree_costs(actual, predicted, cost)", costs), dearest=dearest)
    return _CLASS.format(classes=_table("tree_classes(place, class)", enumerate(classes, 1)), merits=merits)


def _table(heading: str, rows: Iterable[tuple[Cell, ...]]) -> str:
    lines = ",\n".join(f"  ({_listed(row)})" for row in rows)
    places = range(1, heading.count(",") + 2)
    if not lines:
        return f"{heading} AS (SELECT {_listed(None for _ in places)} WHERE 0)"
    # Without the grouping, SQLite misjudges the size of a long list, and reads all of it for each step of each row.
    return f"{heading} AS MATERIALIZED (SELECT * FROM (VALUES\n{lines}\n) GROUP BY {_listed(places)})"


def _listed(cells: Iterable[Cell]) -> str:
    return ", ".join(map(_literal, cells))


def _literal(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "NULL" if cell is None else repr(cell)
    # Editors change the ends of lines, so control characters are spelled out.
    quoted = "'" + cell.replace("'", "''") + "'"
    return re.sub(r"[\x00-\x1f]", lambda found: f"' || char({ord(found[0])}) || '", quoted)


def _name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
