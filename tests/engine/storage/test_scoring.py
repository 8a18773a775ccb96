import csv
import re
import zipfile

import numpy as np
import pytest

from tests.saved.make import houses
from tests.tables import random_table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.writing.files import FORMATS
from workbench.engine.errors import Stopped
from workbench.engine.storage import scoring
from workbench.engine.trees.rules import node_rule

TRAINING = "size,colour,spare,sold\n" + "".join(
    f"{size},{colour},{size % 3},{'yes' if size > 6 and colour == 'red' else 'no'}\n"
    for size in range(1, 13)
    for colour in ("red", "blue")
)


@pytest.fixture
def trained(write):
    def train(text=TRAINING, **job):
        return engine.classify(engine.load(write("train.csv", text)), test=engine.TrainingSet(), **job)

    return train


def rows_of(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def test_the_output_keeps_each_cell_as_written_and_adds_the_answers(trained, write, tmp_path):
    new = write("new.csv", 'Code;COLOUR;size;reason\n007;red;"9,50";NA\n1e3; blue ;-2,0;"a,b"\n;red;?;\n')
    engine.predict(trained(), new).save(tmp_path / "out.csv")
    heading, *rows = rows_of(tmp_path / "out.csv", ";")
    assert heading[4:] == ["predicted sold", "probability of no", "probability of yes", "reason (2)"]
    assert [row[:4] for row in rows] == [
        ["007", "red", "9,50", "NA"],
        ["1e3", " blue ", "-2,0", "a,b"],
        ["", "red", "?", ""],
    ]
    assert rows[0][4:7] == ["yes", "0", "1"]
    assert set(rows[0][7].split(" AND ")) == {"size is above 6", "colour is red"}
    assert rows[2][5:7] == ["0,5", "0,5"]
    assert ["missing value" in row[7] for row in rows] == [False, False, True]


def test_a_tree_needs_only_what_it_tests_and_others_need_every_input(trained, write):
    new = write("new.csv", "size,paint\n9,red\n")
    with pytest.raises(engine.MissingColumns, match="lacks “colour”, which"):
        engine.predict(trained(), new)
    assert engine.predict(trained(), new, mapping={"colour": "paint"}).predicted == ["yes"]
    with pytest.raises(engine.MissingColumns, match="lacks “spare”"):
        engine.predict(trained(learner="logistic"), new, mapping={"colour": "paint"})
    with pytest.raises(engine.InputError, match="no attribute called “color”"):
        engine.predict(trained(), new, mapping={"color": "paint"})


def test_needs_are_traced_through_the_steps_and_no_step_drops_a_row(trained, write):
    steps = ["derive:name=area,formula=size ^ 2", "remove:attributes=size", "keep-rows:condition=area > 1"]
    result = trained(filters=[*steps, "drop-duplicates", "drop-missing", "remove-outliers"])
    assert engine.predict(result, write("a.csv", "size,colour\n1,red\n1,red\n?,blue\n900,red\n")).predicted == [
        *("no", "no", "no", "yes")
    ]
    with pytest.raises(engine.MissingColumns, match="“size”"):
        engine.predict(result, write("b.csv", "area,colour\n1,red\n"))


def test_unseen_values_words_and_far_numbers_are_noted(trained, write):
    scored = engine.predict(trained(), write("new.csv", "size,colour,spare\n14,pink,x\n900,red,99\nbig,red,1\n"))
    assert (scored.file.matched.unseen, scored.file.far) == ({"colour": {"pink": 1}}, {"size": (1, 900)})
    assert [any(word in note for note in scored.notes) for word in ("pink", "big", "1 to 12", "spare")] == [1, 1, 1, 0]


def test_the_steps_settle_which_values_are_unseen(trained, write):
    result = trained(filters=["retype:attributes=spare,to=nominal", "words:attributes=colour"], learner="logistic")
    scored = engine.predict(result, write("new.csv", "size,colour,spare\n9,dark red,1.5\n9,red,1.5\n9,red,1\n"))
    assert scored.notes == ["Values of “spare” that training lacked count as missing (2 rows): “1.5”."]


def test_the_note_says_that_a_formula_reads_an_unseen_value(trained, write):
    result = trained(filters=["derive:name=warm,formula=colour = 'red'"], learner="naive-bayes")
    (note,) = engine.predict(result, write("new.csv", "size,colour,spare\n9,pink,1\n")).notes
    assert note.endswith("“pink”. A formula still reads them as they are.")


def test_true_classes_go_through_the_steps_and_a_new_label_counts_as_wrong(trained, write):
    result = trained(filters=["rename-value:attribute=sold,value=yes,to=gone"])
    scored = engine.predict(result, write("new.csv", "size,colour,sold\n9,red,yes\n9,red,no\n1,red,maybe\n1,red,\n"))
    assert (len(scored), scored.classes) == (4, ("no", "gone", "maybe"))
    assert scored.scores.confusion.tolist() == [[0, 1, 0], [0, 1, 0], [1, 0, 0]]
    assert engine.predict(result, write("none.csv", "size,colour,sold\n9,red,?\n")).scores is None


def test_a_label_for_each_row_makes_no_huge_matrix(trained, write):
    new = write("new.csv", "size,colour,sold\n" + "".join(f"1,red,n{row}\n" for row in range(500)))
    scores = engine.predict(trained(), new).scores
    assert (len(scores.confusion), scores.total, scores.correct) == (23, 500, 0)


def test_the_threshold_and_the_costs_decide(trained, write):
    new = write("new.csv", "size,colour\n9,?\n")
    assert engine.predict(trained(decision=engine.Threshold("yes", 0.4)), new).predicted == ["yes"]
    assert engine.predict(trained(decision=engine.Threshold("yes", 0.6)), new).predicted == ["no"]
    assert engine.predict(trained(decision=engine.Costs(((0, 1), (5, 0)))), new).predicted == ["yes"]


def test_without_a_header_a_class_chosen_by_a_step_may_be_left_out(trained, write):
    training = "".join(f"{'big' if size > 6 else 'small'},{size}.1,{size % 2}.5\n" for size in range(1, 13))
    result = trained(training, filters=["class:attribute=column 1"])
    assert engine.predict(result, write("new.csv", "11,0.5\n2,0.5\n")).predicted == ["big", "small"]


@pytest.mark.parametrize("learner", ["j48", "cart:pruning=none", "id3", "oner", "ripper"])
@pytest.mark.parametrize("seed", range(3))
def test_each_reason_is_a_rule_that_the_row_meets(learner, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "_BLOCK_CELLS", 0)
    monkeypatch.setattr(scoring, "_LEAST_BLOCK_ROWS", 70)
    data = random_table(seed, missing=0.1 * seed)
    engine.save(data, tmp_path / "rows.arff")
    result = engine.classify(data, learner, test=engine.TrainingSet())
    answers, rules = engine.predict(result, tmp_path / "rows.arff").answers, list(result.model.rules())
    for row, code in enumerate(answers.reason_codes):
        met = [r for r in rules if all(c.holds(data.input_values(c.index))[row] for c in r.conditions)]
        if met:
            assert answers.reasons[code] == (met[0].conditions_text() or "no other rule applies")
            assert answers.predicted[row] == met[0].class_index
        else:
            leaf = result.model.tree.main_leaves(data)[0][row]
            assert answers.reasons[code].endswith(f"where {node_rule(result.model.tree, leaf).conditions_text()}")


@pytest.mark.parametrize("ending", FORMATS)
def test_every_format_holds_every_row_and_column(ending, trained, write, tmp_path):
    new = write("new.csv", houses(30, seed=5))
    scored = engine.predict(trained(houses(50, seed=1)), new)
    scored.save(tmp_path / f"out{ending}")
    before, after = engine.load(new), engine.load(tmp_path / f"out{ending}")
    assert [after.cell_text(row, after.index("predicted sold")) for row in range(30)] == scored.predicted
    for index in range(len(before.attributes)):
        assert all(before.cell_text(row, index) == after.cell_text(row, index) for row in range(30))


def test_plain_numbers_and_dates_keep_their_types_outside_csv(trained, write):
    new = write("new.csv", "size,colour,code,on,odd\n1.50,red,007,2024-03-09,2024-13-45\n,red,8,,2024-01-01\n")
    kinds = [attribute.kind for attribute in engine.predict(trained(), new).table().attributes[:5]]
    assert kinds == ["numeric", "text", "text", "date", "text"]


def test_a_european_files_numbers_and_dates_get_types_where_nothing_is_lost(trained, write):
    columns = {
        "size": (["1.234,5", "n/a"], ["1234.5", None]),
        "colour": (["red", "red"], ["red", "red"]),
        "on": (["31.01.2024", "01.02.2024"], ["2024-01-31", "2024-02-01"]),
        "fee": (["5,50 €", "6,00 £"], ["5,50 €", "6,00 £"]),
        "share": (["5%", "7%"], ["5%", "7%"]),
        "code": (["0", "007"], ["0", "007"]),
        "at": (["2024-01-31T10:00:00+02:00"] * 2, ["2024-01-31T10:00:00+02:00"] * 2),
        "land": (["NA", "NA"], ["NA", "NA"]),
    }
    lines = [columns, *zip(*(written for written, _ in columns.values()), strict=True)]
    table = engine.predict(trained(), write("new.csv", "\n".join(map(";".join, lines)))).table()
    for index, (_, kept) in enumerate(columns.values()):
        assert [table.cell_text(row, index) for row in range(2)] == kept


def test_a_type_that_is_asked_for_is_kept_or_refused(trained, write):
    new, options = write("new.csv", "size,colour,code\n9,red,12\n"), engine.ReadOptions()
    fitting = options.changed(types={"code": "text", "size": "numeric"})
    assert engine.predict(trained(), new, options=fitting).table().attributes[2].kind == "text"
    with pytest.raises(engine.InputError, match="learned “size” as numeric, so “size” cannot be read as nominal"):
        engine.predict(trained(), new, options=options.changed(types={"size": "nominal"}))


def test_a_needed_column_of_which_nothing_can_be_read_is_refused(trained, write):
    rows = "".join(f"{size} sq m,red,{size}\n" for size in range(5, 10))
    new = write("new.csv", f"size,colour,area\n{rows}")
    with pytest.raises(engine.MissingColumns, match="needs numbers for “size”, but “size” in new"):
        engine.predict(trained(), new)
    assert engine.predict(trained(), new, mapping={"size": "area"}).predicted == ["no", "no", "yes", "yes", "yes"]


@pytest.mark.parametrize(("size", "half"), [("9,25", "0,5"), ("9.25", "0.5")])
def test_the_probabilities_take_the_files_decimal_mark(trained, write, tmp_path, size, half):
    engine.predict(trained(), write("new.csv", f"size;colour\n{size};\n")).save(tmp_path / "out.csv")
    assert rows_of(tmp_path / "out.csv", ";")[1][3:5] == [half, half]


def test_a_long_file_is_copied_and_scored_in_order(trained, write, tmp_path, monkeypatch):
    monkeypatch.setattr(scoring, "_BLOCK_CELLS", 0)
    rows = [[str(row % 12), "red", "'=1" if row == 70_000 else f"row {row:060}"] for row in range(80_000)]
    scored = engine.predict(trained(), write("new.csv", "\n".join(map(",".join, [["size", "colour", "x"], *rows]))))
    scored.save(tmp_path / "out.csv")
    assert scored.file.matched.file.columns[2].num_chunks > 1
    assert [row[:4] for row in rows_of(tmp_path / "out.csv")[1:]] == [
        [*row, "yes" if int(row[0]) > 6 else "no"] for row in rows
    ]


def test_gaps_are_counted_apart_from_words_among_numbers(trained, write):
    new = write("new.csv", "size,colour,spare\n,red,\nbig,?,\n?,pink,\n")
    assert engine.predict(trained(), new).file.gaps == {"size": 2, "colour": 1}


def test_awkward_names_stay_text(trained, write, tmp_path):
    names = ["<b>x</b>", "$a$", "=1+1", "'; --"]
    rows = "".join(f"{name},-1-{i},{names[i % 4]}\n" for i in range(4) for name in [names[i - 1]] * 3)
    text = f"=2+2,<i>y</i>,@class\n{rows}"
    scored = engine.predict(trained(text), write("new.csv", text))
    for ending in (".csv", ".xlsx", ".json"):
        scored.save(tmp_path / f"out{ending}")
        back = engine.load(tmp_path / f"out{ending}")
        assert set(back.attributes[back.index("predicted @class")].values) == set(names)
    assert not [cell for row in rows_of(tmp_path / "out.csv") for cell in row if cell.startswith(("=", "@", "-"))]
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert not any(tag in book.read("xl/worksheets/sheet1.xml") for tag in (b"<f>", b"<b>", b"<i>"))


def test_scoring_a_scored_file_keeps_its_guarded_cells(trained, write, tmp_path):
    engine.predict(trained(), write("new.csv", "size,colour,x\n1,red,'=1+1\n")).save(tmp_path / "out.csv")
    assert rows_of(tmp_path / "out.csv")[1][2] == "'=1+1"


def test_the_scored_file_is_never_overwritten(trained, write):
    new = write("new.csv", TRAINING)
    with pytest.raises(engine.InputError, match="under another name"):
        engine.predict(trained(), new).save(new)
    assert new.read_text() == TRAINING


def test_a_number_gets_errors_and_scoring_can_be_stopped(trained, write):
    result, new = (
        trained(houses(50, 1), learner="linear", filters=["class:attribute=price"]),
        write("n.csv", houses(9, 2)),
    )
    scored, prices = engine.predict(result, new), engine.load(new).columns[6]
    assert scored.scores.mae == pytest.approx(np.abs(scored.predicted - prices).mean())
    assert scored.table().attributes[-1].name == "predicted price"
    context = Context()
    context.stop()
    with pytest.raises(Stopped):
        scoring.score_file(scored.file, context)


@pytest.mark.parametrize("steps", [["one-hot"], ["replace-missing"], ["replace-missing", "one-hot"]])
def test_an_unseen_value_gets_the_answer_of_a_missing_one_whatever_the_steps(trained, write, steps):
    scored = engine.predict(trained(filters=steps), write("new.csv", "size,colour\n9,pink\n9,?\n"))
    unseen, missing = scored.answers.probabilities.tolist()
    assert unseen == missing


@pytest.mark.parametrize("learner", ["j48", "ripper"])
@pytest.mark.parametrize(
    "steps", [["standardize"], ["log", "normalize"], ["standardize", "sqrt"], ["normalize", "log"]]
)
def test_reasons_are_in_the_units_of_the_file(trained, write, learner, steps):
    training = "size,sold\n" + "".join(f"{size},{'yes' if 0 < size < 7 else 'no'}\n" for size in range(-9, 19)) * 3
    new = write("new.csv", "size\n-3\n4\n9\n")
    plain, rescaled = (engine.predict(trained(training, learner=learner, filters=own), new) for own in ([], steps))
    limits = [re.findall(r"-?\d\S*", " ".join(scored.answers.reasons)) for scored in (plain, rescaled)]
    assert len(limits[0]) >= 2
    # RIPPER cuts half way between two values, and a curve moves that point a little.
    slack = 0.05 if learner == "ripper" else 0
    assert list(map(float, limits[1])) == pytest.approx(list(map(float, limits[0])), abs=slack)


@pytest.mark.parametrize(
    ("new", "said"),
    [
        ("size,colour\n,red\n?,red\n", "No row has a value for “size”"),
        ("size,colour,size\n1,red,9\n", "Both “size” and “size (2)”"),
        ("Size,colour,SIZE\n1,red,9\n", "Both “Size” and “SIZE”"),
        ("size,colour\n0.09,red\n0.02,red\n", "percentages"),
    ],
)
def test_a_doubtful_column_is_not_scored_in_silence(trained, write, new, said):
    (note,) = engine.predict(trained(), write("new.csv", new)).notes
    assert said in note
