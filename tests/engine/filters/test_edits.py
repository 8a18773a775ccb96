from dataclasses import replace

import numpy as np
import pytest

from tests.stepping import after, cells, fitted, mixed_table, names, with_dates, with_texts
from tests.tables import random_table, table
from workbench.engine.catalogue import join_names, split_names
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.row_edits import row_list_text
from workbench.engine.filters.steps import replay

PEOPLE = table(
    age=[30, 17, None, 64, 30], town=["Ayr", "Bath", "Ayr", "Cork", "Ayr"], buys=["yes", "no", "no", None, "yes"]
)


def test_any_name_can_be_listed_in_a_spec():
    rng = np.random.default_rng(0)
    for _ in range(300):
        listed = tuple("".join(rng.choice(list("a;,'\" =:\n\\é"), rng.integers(5))) for _ in range(rng.integers(1, 4)))
        spec = FILTERS["remove"].spec(attributes=join_names(listed))
        assert split_names(FILTERS.settings(FILTERS.parse(str(spec)))["attributes"]) == listed
    assert split_names(" a b ; c;") == ("a b", "c")


def test_removing_keeping_and_renaming_follow_the_class():
    assert after(PEOPLE, "remove:attributes=age").target.name == "buys"
    assert after(PEOPLE, "remove:attributes=buys").class_index is None
    assert names(after(PEOPLE, "keep:attributes=town")) == ["town", "buys"]
    assert after(PEOPLE, "rename:attribute=buys,to=sale").target.name == "sale"


def test_an_ignored_attribute_stays_in_the_table_and_can_be_used_again():
    ignored = after(PEOPLE, "ignore:attributes=age")
    assert (ignored.inputs, ignored.attributes[0].role) == ((1,), Role.IGNORED)
    assert cells(after(ignored, "standardize"), "age") == cells(PEOPLE, "age")
    assert after(ignored, "use:attributes=age").inputs == (0, 1)


def test_a_numbered_class_gets_the_same_labels_in_a_file_too_short_to_decide():
    def numbered(grades):
        data = table(grade=grades, y=["a"] * len(grades))
        return data.with_column(0, replace(data.attributes[0], declared=False), data.columns[0])

    chosen, transforms = fitted(numbered([3, 1] * 6), "class:attribute=grade")
    other = replay(transforms, numbered([1, 7, None]))
    assert other.target == chosen.target and chosen.target.values == ("3", "1")
    assert other.labels.tolist() == [1, -1, -1]


def test_a_derived_attribute_can_be_the_class():
    data = after(PEOPLE, "derive:name=adult,formula=age >= 18", "class:attribute=adult")
    assert cells(data, data.target.name) == ["yes", "no", None, "yes", "yes"]


def test_numbers_become_labels_in_rising_order_and_back():
    data = table(x=[10, 2.5, None, 12345678901, 10], y=list("ababa"))
    labelled, transforms = fitted(data, "retype:attributes=x")
    assert labelled.attributes[0].values == ("2.5", "10", "12345678901")
    assert cells(after(labelled, "retype:attributes=x,to=numeric"), "x") == cells(data, "x")
    assert cells(replay(transforms, table(x=[3, 10], y=list("ab"))), "x") == [None, "10"]


def test_retyping_loses_no_cell_unless_told_to():
    data = table(rooms=["1", "2", "3+"], y=list("aba"))
    with pytest.raises(InputError, match=r"1 cell that cannot be numeric, such as “3\+” in row 3"):
        after(data, "retype:attributes=rooms,to=numeric")
    numeric, transforms = fitted(data, "retype:attributes=rooms,to=numeric,force=true")
    assert cells(numeric, "rooms") == [1, 2, None]
    assert cells(replay(transforms, table(rooms=["7"], y=["a"])), "rooms") == [7]


def test_dates_become_days_text_and_labels():
    data = with_dates(table(y=list("ab")), on=["1970-01-03", "1970-01-01T12:00"])
    assert cells(after(data, "retype:attributes=on,to=numeric"), "on") == [2, 0.5]
    for kind in ("numeric", "text", "nominal"):
        back = after(data, f"retype:attributes=on,to={kind}", "retype:attributes=on,to=date")
        assert cells(back, "on") == ["1970-01-03", "1970-01-01 12:00:00"]


def test_other_rows_are_read_as_the_first_ones_were():
    def written(price, day):
        return table(price=[price], day=[day], y=["a"])

    steps = ("retype:attributes=price,to=numeric", "retype:attributes=day,to=date")
    other = replay(fitted(written("1,5 €", "12/31/2024"), *steps)[1], written("1.250", "01/02/2024"))
    assert (cells(other, "price"), cells(other, "day")) == ([1250], ["2024-01-02"])
    with pytest.raises(InputError, match="order=day-first"):
        after(written("1", "01/02/2024"), steps[1])
    assert cells(after(written("1", "01/02/2024"), f"{steps[1]},order=day-first"), "day") == ["2024-02-01"]


def test_merging_and_renaming_values():
    merged, transforms = fitted(PEOPLE, "merge-values:attribute=town,values=Bath;Cork")
    assert merged.attributes[1].values == ("Ayr", "Bath or Cork")
    assert cells(after(PEOPLE, "merge-values:attribute=town,values=Cork,to=Ayr"), "town").count("Ayr") == 4
    assert after(PEOPLE, "rename-value:attribute=buys,value=no,to=never").target.values == ("yes", "never")
    other = replay(transforms, table(age=[1] * 4, town=["Ayr", "Bath", "Cork", "Derry"], buys=["yes"] * 4))
    assert other.attributes[1].values == ("Ayr", "Bath or Cork", "Derry")


def test_bands_have_fixed_limits_and_work_on_the_class():
    data = after(table(x=[1] * 4, age=[17, 18, None, 65]), "bands:attribute=age,cuts=64;17")
    assert cells(data, "age") == ["up to 17", "17 to 64", None, "above 64"] and data.target.is_nominal
    assert cells(after(PEOPLE, "bands:attribute=age,cuts=17,labels=child;adult"), "age")[:2] == ["adult", "child"]


def test_a_cell_is_found_by_its_row_in_the_file():
    data = with_dates(with_texts(PEOPLE, note=list("abcde")), on=["2020-01-01"] * 5)
    values = {"age": "65.5", "town": "Derry", "note": "new", "on": "2021-02-03", "buys": "no"}
    steps = [f"set-cell:row=4,attribute={name},value={value}" for name, value in values.items()]
    changed = after(data, "pick-rows:rows=1,action=remove", *steps)
    assert {name: changed.cell_text(2, changed.index(name)) for name in values} == values
    emptied = after(data, *(f"set-cell:row=1,attribute={name}" for name in values))
    assert [cells(emptied, name)[0] for name in values] == [None] * 5


def test_a_cell_in_a_row_that_was_set_aside_is_passed_over():
    assert cells(after(PEOPLE.take(np.array([0, 3])), "set-cell:row=5,attribute=age,value=1"), "age") == [30, 64]


def test_a_changed_cell_is_not_replayed_but_its_new_label_is_known():
    changed, transforms = fitted(PEOPLE, "set-cell:row=1,attribute=town,value=Derry")
    other = replay(transforms, table(age=[1] * 5, town=["Ayr", "Bath", "Cork", "Ely", "Derry"], buys=["yes"] * 5))
    assert cells(other, "town") == ["Ayr", "Bath", "Cork", "Ely", "Derry"]
    assert other.columns[1][4] == changed.columns[1][0]


@pytest.mark.parametrize(
    ("step", "rows"),
    [
        ("keep-rows:condition=age > 20", [1, 4, 5]),
        ("remove-rows:condition=age > 20", [2, 3]),
        ("pick-rows:rows=4-9;1;5", [1, 4, 5]),
        ("pick-rows:rows=2-3,action=remove", [1, 4, 5]),
        ("drop-duplicates", [1, 2, 3, 4]),
        ("drop-duplicates:attributes=town", [1, 2, 4]),
        ("drop-missing", [1, 2, 5]),
        ("drop-missing:attributes=buys", [1, 2, 3, 5]),
    ],
)
def test_row_steps_keep_row_numbers_and_weights_and_leave_nothing_to_replay(step, rows):
    kept, transforms = fitted(replace(PEOPLE, weights=np.arange(1.0, 6)), step)
    assert (kept.row_numbers.tolist(), kept.weights.tolist(), transforms) == (rows, rows, ())


def test_row_lists_are_short():
    assert row_list_text([9, 1, 2, 3, 3, 11, 12]) == "1-3;9;11-12"
    assert row_list_text([]) == ""


@pytest.mark.parametrize("seed", range(3))
def test_duplicates_are_those_that_pandas_finds(seed):
    data = mixed_table(seed, 60, missing=0.3).take(np.random.default_rng(seed).integers(60, size=100))
    for columns in (names(data), ["x0", "c0"]):
        kept = after(data, f"drop-duplicates:attributes={join_names(columns)}")
        assert kept.row_numbers.tolist() == data.row_numbers[~data.to_frame().duplicated(columns)].tolist()


def test_rows_that_differ_only_in_their_words_are_not_duplicates():
    data = with_texts(table(y=list("aaa")), note=["one two", "Two, one!", "three"])
    assert after(data, "words", "drop-duplicates").row_numbers.tolist() == [1, 3]


def test_a_sample_keeps_the_class_shares_and_depends_on_its_own_seed_alone():
    data = random_table(1, rows=300)
    sample = after(data, "sample:percent=20")
    assert sample.class_counts().tolist() == [20, 20, 20] and (np.diff(sample.row_numbers) > 0).all()
    assert sample.row_numbers.tolist() == after(data, "sample:percent=20", seed=5).row_numbers.tolist()
    assert sample.row_numbers.tolist() != after(data, "sample:percent=20,seed=2").row_numbers.tolist()
    assert len(after(data, "sample:rows=7")) == len(after(data, "sample:rows=7,stratified=false")) == 7


def test_text_can_become_labels():
    data = after(with_texts(PEOPLE, note=["b", "a", None, "b", "c"]), "retype:attributes=note")
    assert (data.attributes[2].kind, data.attributes[2].values) == (Kind.NOMINAL, ("b", "a", "c"))


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("remove", "“attributes” is not filled in"),
        ("remove:attributes=agee", "Did you mean “age”"),
        ("remove:attributes=age;town;buys", "every attribute"),
        ("ignore:attributes=buys", "is the class"),
        ("rename:attribute=age,to=town", "already an attribute"),
        ("derive:name=town,formula=1", "already an attribute"),
        ("retype:attributes=buys,to=text", "is the class"),
        ("merge-values:attribute=age,values=30", "needs a nominal attribute"),
        ("merge-values:attribute=town,values=Ely", "has no value “Ely”"),
        ("rename-value:attribute=town,value=Ayr,to=Bath", "already has a value"),
        ("set-cell:row=9,attribute=age,value=1", "no row 9"),
        ("set-cell:row=1,attribute=age,value=inf", "not a number"),
        ("bands:attribute=age,cuts=1;2,labels=a;b", "3 bands"),
        ("bands:attribute=age,cuts=;", "at least one limit"),
        ("keep-rows:condition=age > 100", "No row is left"),
        ("pick-rows:rows=5-2", "not a row number"),
    ],
)
def test_refusals_name_the_cause(step, words):
    with pytest.raises(InputError, match=words):
        after(PEOPLE, step)
