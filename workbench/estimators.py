"""J48 as a scikit-learn estimator."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, column_or_1d, validate_data

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.predictions import most_probable
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.learner import MOST_CLASSES

_NUMBERS: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


class J48Classifier(ClassifierMixin, BaseEstimator):
    """C4.5, with the options of docs/j48.md.

    In a data frame, categories, strings and booleans are nominal attributes, and dates are dates. Any cell may be
    missing. An array is taken as numbers.
    """

    def __init__(
        self,
        confidence: float = 0.25,
        min_leaf: int = 2,
        pruned: bool = True,
        subtree_raising: bool = True,
        binary_splits: bool = False,
        laplace: bool = False,
        max_depth: int | None = None,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.pruned = pruned
        self.subtree_raising = subtree_raising
        self.binary_splits = binary_splits
        self.laplace = laplace
        self.max_depth = max_depth

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        j48 = LEARNERS["j48"]
        spec = j48.spec(**self.get_params() | {"max_depth": self.max_depth or 0})
        frame = self._frame(X, reset=True)
        if y is None:
            raise InputError("J48Classifier requires y to be passed, but the target y is None.")
        y = column_or_1d(check_array(y, ensure_2d=False, dtype=None, input_name="y"), warn=True)
        check_consistent_length(frame, y)
        check_classification_targets(y)
        # The tree breaks ties by the order in which the classes appear, as it does for a file.
        labels, appearing = pd.factorize(y)
        if len(appearing) > MOST_CLASSES:
            raise InputError(f"y has {len(appearing):,} classes, and the limit is {MOST_CLASSES:,}.")
        self._order = np.argsort(appearing)
        self.classes_ = appearing[self._order]
        self._categories = [_categories(column) for _, column in frame.items()]
        self._attributes = (
            *(_attribute(str(n), c, values) for (n, c), values in zip(frame.items(), self._categories, strict=True)),
            Attribute("class", Kind.NOMINAL, tuple(map(str, appearing))),
        )
        self.model_ = j48.fit(self._dataset(frame, labels), LEARNERS.settings(spec), Context())
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        frame = self._frame(X, reset=False)
        return self.model_.predict(self._dataset(frame, np.zeros(len(frame))))[:, self._order]

    def predict(self, X: Any) -> np.ndarray:
        probabilities, by_appearance = self.predict_proba(X), np.argsort(self._order)
        return self.classes_[by_appearance[most_probable(probabilities[:, by_appearance])]]

    def export_text(self) -> str:
        """The tree, as Weka prints it."""
        check_is_fitted(self)
        return self.model_.text()

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame) or X.empty:
            return pd.DataFrame(validate_data(self, X, reset=reset, **_NUMBERS), copy=False).add_prefix("x")
        validate_data(self, X, reset=reset, skip_check_array=True)
        return X

    def _dataset(self, frame: pd.DataFrame, labels: np.ndarray) -> Dataset:
        columns = []
        for (_, column), attribute, categories in zip(frame.items(), self._attributes, self._categories, strict=False):
            if categories is not None:
                columns.append(categories.get_indexer(column).astype(np.int32))
                continue
            if attribute.kind is Kind.DATE:
                column = (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
            columns.append(check_array(column, ensure_2d=False, input_name="X", **_NUMBERS))
        data = Dataset.of("X", self._attributes, [*columns, labels.astype(np.int32)])
        return replace(data, class_index=len(columns))


def _categories(column: pd.Series) -> pd.Index | None:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.categories
    known = column.dropna().infer_objects()
    return None if known.dtype.kind in "iufcM" else pd.Index(known.unique())


def _attribute(name: str, column: pd.Series, categories: pd.Index | None) -> Attribute:
    if categories is None:
        return Attribute(name, Kind.DATE if column.dropna().infer_objects().dtype.kind == "M" else Kind.NUMERIC)
    return Attribute(name, Kind.NOMINAL, tuple(map(str, categories)))
