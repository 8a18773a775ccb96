from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import OneClassSVM

from tests.stepping import after, cells, with_texts
from tests.tables import table
from workbench.engine.filters import outliers, smote


def lopsided(seed=0, common=60, rare=13):
    points = np.random.default_rng(seed).normal(size=(2, common + rare + 1))
    return table(a=points[0].tolist(), b=(100 * points[1]).tolist(), y=["common"] * common + ["rare"] * rare + [None])


@pytest.mark.parametrize(
    ("method", "count"), [("oversample", 60), ("undersample", 13), ("smote", 60), ("weights", 36.5)]
)
def test_every_class_gets_the_same_weight_and_unlabelled_rows_stay(method, count):
    balanced = after(lopsided(), f"balance:method={method}")
    assert balanced.class_counts() == pytest.approx([count, count])
    assert balanced.weights[~balanced.labelled].tolist() == [1]


def test_balancing_goes_by_weight():
    data = replace(lopsided(), weights=np.array([1.0] * 60 + [3.0] * 14))
    assert after(data, "balance").class_counts().tolist() == [60, 60]


def test_oversampling_repeats_rows_evenly_as_the_seed_says():
    first, again, other = (after(lopsided(), "balance", seed=seed).row_numbers.tolist() for seed in (1, 1, 2))
    assert first == again != other
    assert set(np.bincount(first)[61:74]) == {4, 5}


def test_smote_rows_lie_between_a_row_and_one_of_scikit_learns_nearest_neighbours():
    data = lopsided()
    points = after(data, "balance:method=smote,neighbours=2").input_matrix().T / data.input_matrix().std(axis=1)
    rare = points[60:73]
    starts, ends = rare.repeat(2, axis=0), rare[NearestNeighbors(n_neighbors=2).fit(rare).kneighbors()[1].ravel()]
    for point in points[len(data) :]:
        detours = sum(np.linalg.norm(point - end, axis=1) for end in (starts, ends)) - np.linalg.norm(
            starts - ends, axis=1
        )
        assert detours.min() < 1e-9 and not (point == rare).all(axis=1).any()


def test_smote_mixes_words_copies_labels_and_copes_with_a_lone_row(monkeypatch):
    monkeypatch.setattr(smote, "_MOST_COMPARED", 3)
    data = table(x=[0] * 9 + [1, 2, None, 3, 7], c=list("aaaaaaaaabbccd"), y=list("aaaaaaaaabbbbc"))
    grown = after(with_texts(data, note=["x1"] * 9 + ["p", "q", "r", "s", "z"]), "words", "balance:method=smote")
    assert grown.words.counts.sum(axis=1) == pytest.approx(np.ones(27))
    assert set(cells(grown, "c")[14:19]) <= {"b", "c"} and cells(grown, "x")[19:] == [7] * 8


def test_fences_lie_so_many_ranges_beyond_the_quartiles():
    # The quartiles are 3 and 7.
    data = table(x=[-3, 2, 3, 4, 5, 6, 7, 13.5, 20, None], flag=[0] * 9 + [1], y=["a"] * 10)
    assert cells(after(data, "remove-outliers"), "x") == [-3, 2, 3, 4, 5, 6, 7, 13.5, None]
    assert cells(after(data, "remove-outliers:factor=1.5"), "x") == [-3, 2, 3, 4, 5, 6, 7, None]


def test_a_rare_class_is_not_removed_for_being_different():
    data = table(x=[*range(40), *range(900, 905)], y=["usual"] * 40 + ["fraud"] * 5)
    assert after(data, "remove-outliers").class_counts().tolist() == [40, 5]
    assert after(data, "remove-outliers:by_class=false").class_counts().tolist() == [40, 0]


def test_the_svm_removes_what_scikit_learn_puts_clearly_outside():
    data = lopsided(common=400, rare=0)
    points = after(data, "standardize").input_matrix().T
    heights = OneClassSVM(nu=0.1, gamma=0.5).fit(points).decision_function(points)
    kept = after(data, "remove-outliers:method=svm,percent=10,by_class=false").row_numbers - 1
    assert len(kept) == 361 and (heights < -0.1).sum() > 15
    assert heights[kept].min() > -0.1 and np.delete(heights, kept).max() < 0.1


def test_the_svm_judges_rows_beyond_its_sample(monkeypatch):
    monkeypatch.setattr(outliers, "_MOST_SVM_ROWS", 100)
    data = after(lopsided(common=500), "set-cell:row=7,attribute=a,value=9", "set-cell:row=8,attribute=b,value=-900")
    assert not {7, 8} & set(after(data, "remove-outliers:method=svm,percent=2").row_numbers)
