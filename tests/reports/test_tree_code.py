"""The exported function and query are run, and must give the product's own answers."""

import csv
import datetime
import io
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PurePath

import numpy as np
import pytest

from tests.tables import random_table, table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind
from workbench.engine.filters.steps import replay
from workbench.reports.code.portable import portable_tree
from workbench.reports.code.tree_python import tree_python
from workbench.reports.code.tree_sql import tree_sql

UNPRUNED = "j48:pruned=false,min_leaf=1"


def trained(data, learner="j48", **settings):
    return engine.classify(data, learner, test=engine.TrainingSet(), **settings)


def module_of(result):
    module = {}
    exec(tree_python(portable_tree(result, Context())).encode(), module)
    return module


def queried(result, rows):
    def quoted(name):
        return '"' + name.replace('"', '""') + '"'

    name = quoted(PurePath(result.experiment.data.name).stem)
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE {name} ({', '.join(map(quoted, rows[0]))})")
        marks = ", ".join("?" * len(rows[0]))
        database.executemany(f"INSERT INTO {name} VALUES ({marks})", [list(row.values()) for row in rows])
        return [line[len(rows[0]) + 1 :] for line in database.execute(tree_sql(portable_tree(result, Context())))]


def rows_of(data):
    def cell(row, index):
        text = data.cell_text(row, index)
        return float(data.columns[index][row]) if text and data.attributes[index].kind is Kind.NUMERIC else text

    return [{a.name: cell(row, i) for i, a in enumerate(data.attributes)} for row in range(len(data))]


def with_surprises(data, seed=0):
    """The same rows, and then again with missing cells, unseen values, and numbers just beside the known ones."""
    rng, data = np.random.default_rng(seed), data.take(np.tile(np.arange(len(data)), 2))
    for index in data.inputs:
        attribute, column = data.attributes[index], data.columns[index].copy()
        chance = np.append(np.ones(len(data) // 2), rng.random(len(data) // 2))
        if attribute.is_nominal:
            column[chance < 0.3] = len(attribute.values)
            attribute = replace(attribute, values=(*attribute.values, "never seen"))
        elif attribute.kind is Kind.NUMERIC:
            column[chance < 0.5] = np.nextafter(column[chance < 0.5], np.inf)
        column[chance < 0.15] = -1 if attribute.is_nominal else np.nan
        data = data.with_column(index, attribute, column)
    return data


def assert_same_answers(result, data, rows=None):
    answers = result.pipeline.predict(replay(result.edits, data))
    decided, rows, module = result.pipeline.decide(answers), rows or rows_of(data), module_of(result)
    by_python, by_sql = [module["predict"](row) for row in rows], queried(result, rows)
    if result.classes:
        assert by_python == [line[0] for line in by_sql] == [result.classes[code] for code in decided]
        assert [list(module["probabilities"](row).values()) for row in rows] == answers.tolist()
        assert [line[1] for line in by_sql] == pytest.approx(answers[np.arange(len(rows)), decided])
    else:
        assert by_python == pytest.approx(decided)
        assert [line[0] for line in by_sql] == pytest.approx(decided)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("learner", ["j48", UNPRUNED, "j48:laplace=true", "j48:binary_splits=true", "cart"])
def test_random_tables(learner, seed):
    data = random_table(seed, rows=120, missing=0.1 * seed, weighted=seed == 3, classes=2 + seed)
    assert_same_answers(trained(data, learner), with_surprises(data, seed))


@pytest.mark.parametrize(
    "decision",
    [
        engine.Threshold("k1", 0.21),
        engine.Threshold("k1", 0),
        engine.BestThreshold("k2"),
        engine.Costs(((0, 1, 9), (4, 0, 1), (1, 7, 0))),
        engine.Costs(((0, 0, 0),) * 3),
    ],
)
def test_thresholds_and_costs(decision):
    data = random_table(5, missing=0.1)
    assert_same_answers(trained(data, decision=decision), with_surprises(data))


@pytest.mark.parametrize(
    "steps",
    [
        ["rename:attribute=x0,to=first", "remove:attributes=x1", "merge-values:attribute=c0,values=v0;v1"],
        ["replace-missing"],
        ["sqrt", "bands:attribute=x1,cuts=1;1.5;2", "remove-outliers"],
        ["normalize", "replace-missing", "standardize"],
        ["log", "rename:attribute=x0,to=first"],
        ["standardize", "discretize:method=equal-width", "replace-missing"],
        ["discretize:method=equal-width", "one-hot", "normalize"],
        ["one-hot:most_values=2", "replace-missing"],
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_steps_are_carried_through(steps, seed):
    data = random_table(seed, rows=150, missing=0.1)
    assert_same_answers(trained(data, UNPRUNED, filters=steps), with_surprises(data))


def test_id3_on_bins():
    data = random_table(1)
    assert_same_answers(trained(data, "id3", filters=["discretize"]), with_surprises(data))


def test_a_number_to_predict_and_a_former_class_among_the_inputs():
    data = engine.load_text("a,y,k\n" + "\n".join(f"{i % 7},{i % 7 + 10.5 * (i % 3)},{i % 3}" for i in range(90)))
    result = trained(data, "cart", filters=["class:attribute=y"])
    assert "k" in module_of(result)["COLUMNS"]
    assert_same_answers(result, data)
    diabetes = engine.load_sample("diabetes")
    assert_same_answers(trained(diabetes, "cart"), with_surprises(diabetes))


@pytest.mark.parametrize("learner", ["cart", "j48:binary_splits=true", "j48"])
def test_many_values(learner):
    codes = np.random.default_rng(0).integers(40, size=400)
    data = table(town=[f"t{code}" for code in codes], label=[f"k{code % 3}" for code in codes])
    assert_same_answers(trained(data, learner), with_surprises(data))


def test_dates():
    moments = [datetime.datetime(2024, 1, 1) + datetime.timedelta(hours=31 * i) for i in range(60)]
    data = engine.load_text(
        "when,label\n" + "\n".join(f"{moment},{'ab'[i // 7 % 2]}" for i, moment in enumerate(moments))
    )
    result = trained(data, UNPRUNED)
    assert result.model.tree.leaf_count > 4
    assert_same_answers(result, with_surprises(data))
    assert module_of(result)["predict"]({"when": moments[8]}) == "b"


def test_a_tree_deeper_than_python_or_sqlite_can_nest():
    data = table(x=list(range(1100)), label=["ab"[i % 2] for i in range(1100)])
    result = trained(data, "cart:pruning=none,min_leaf=1")
    assert result.model.tree.depths.max() > 1000
    assert_same_answers(result, with_surprises(data.take(np.arange(0, 1100, 99))))


def test_a_single_leaf_gives_a_tie_to_the_first_class():
    data = table(x=[1, 1, 1, 1], label=["z", "a", "a", "z"])
    assert module_of(trained(data))["predict"]({}) == "z"
    assert_same_answers(trained(data), data)


def test_cells_that_are_all_text_are_read_as_the_product_reads_them(tmp_path):
    result = trained(engine.load_sample("credit"), filters=["replace-missing"])
    with Path(result.experiment.data.source.path).open(encoding="utf-8") as file:
        header, body = file.readline(), file.read()
    text = header + body.upper().replace("?", "NA").replace(",T,", ", T,")
    (tmp_path / "new.csv").write_text(text, encoding="utf-8")
    data = engine.load_test(tmp_path / "new.csv", result.data).table
    assert_same_answers(result, data, list(csv.DictReader(io.StringIO(text))))


def test_a_number_matches_the_label_that_spells_it():
    data = table(code=["007", "8"] * 5, label=["a", "b"] * 5)
    assert_same_answers(trained(data), data, [{"code": number} for number in [7, 8.0] * 5])


def test_names_and_values_stay_text(awkward):
    result = trained(awkward, UNPRUNED)
    assert len(module_of(result)["COLUMNS"]) == len(awkward.inputs)
    assert_same_answers(result, with_surprises(awkward))


def test_the_query_finds_branches_and_leaves_by_index():
    query = tree_sql(portable_tree(trained(table(x=[1, 2, 3, 4], label=["a", "a", "b", "b"])), Context()))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE made (x)")
        plan = {line[3] for line in database.execute(f"EXPLAIN QUERY PLAN {query}")}
    assert "SCAN w" in plan
    assert not plan & {"SCAN b", "SCAN v", "SCAN l"}


def test_an_absent_column_or_an_unreadable_cell_fails():
    result = trained(table(x=[1, 2, 3, 4], label=["a", "a", "b", "b"]))
    with pytest.raises(KeyError, match="x"):
        module_of(result)["predict"]({"y": 1})
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        queried(result, [{"y": 1}])
    with pytest.raises(ValueError, match="1,5"):
        module_of(result)["predict"]({"x": "1,5"})
    with pytest.raises(sqlite3.OperationalError, match="Cannot read 1,5"):
        queried(result, [{"x": "1,5"}])


@pytest.mark.parametrize(
    ("sample", "step", "reason"),
    [
        ("iris", "pca", "principal component"),
        ("messages", "words", "counts a word"),
        (None, "derive:name=x,formula=x*2", "formula"),
        (None, "retype:attributes=x,to=nominal", "type changed"),
    ],
)
def test_steps_that_the_code_cannot_repeat_are_refused(sample, step, reason):
    data = engine.load_sample(sample) if sample else table(x=[1, 2] * 5, label=["a", "b"] * 5)
    with pytest.raises(engine.InputError, match=reason):
        portable_tree(trained(data, filters=[step]), Context())


def test_sql_refuses_names_that_it_cannot_tell_apart():
    data = table(a=[0, 0, 1, 1] * 5, A=[0, 1, 0, 1] * 5, label=["n", "n", "n", "y"] * 5)
    with pytest.raises(engine.InputError, match="capitals"):
        tree_sql(portable_tree(trained(data), Context()))
