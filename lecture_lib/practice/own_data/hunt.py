"""A table with a data leak that the student must find and repair. Fresh rows then test their estimate."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from ...arrays import Array
from ...data.table import TableError
from ...feedback.card import RIGHT
from ...feedback.exercise import Feedback
from ...wording import quoted_listing

Columns = Mapping[str, NDArray[np.number]]  # the last one holds the labels, as ±1
Mask = NDArray[np.bool_]

SHOWN = 6  # rows at each end of the table
FEWEST_ROWS = 100
STANDARD_ERRORS = 3
CLEARLY_HIGHER = 0.1
TOO_OPTIMISTIC = "Your test error is far too low, so this evaluation has a data leak."
HIDDEN_LEAK = (
    "Your test error is not far too low this time, but the leak is still there. With other features or other "
    "test rows, the SVM would use it. Look for the leak again."
)
NOT_TYPICAL = (
    "The leak is gone, but the two errors differ by more than chance can explain. Usual causes are a small "
    "training set, and test rows that were chosen by a feature or by the label."
)
HONEST = "You have repaired the leak. Chance can explain the difference that remains between the two errors."


@dataclass(frozen=True, repr=False)
class LeakyTable:
    """`has_leak(columns, features, in_test)` knows the answer. So many `rows_per_example` count as one."""

    _columns: Columns
    _fresh: Columns  # it has only the features and the label
    _has_leak: Callable[[Columns, Sequence[str], Mask], bool]
    _rows_per_example: int
    _advice: Callable[[Columns, Mask], str] = lambda columns, in_test: ""  # on a repair that could be better

    @property
    def features(self) -> list[str]:
        return list(self._fresh)[:-1]

    def __len__(self) -> int:
        return len(_labels(self._columns))

    def __getitem__(self, name: str) -> NDArray[np.number]:
        if name not in self._columns:
            raise TableError(f"There is no column {name!r}. The columns are {quoted_listing(self._columns)}.")
        return self._columns[name].copy()

    def __repr__(self) -> str:
        """The first rows and the last rows."""

        def line(cells: list[str]) -> str:
            pairs = zip(cells, self._columns, strict=True)
            return " ".join(cell.rjust(max(len(name), 5)) for cell, name in pairs)

        def lines(rows: range) -> list[str]:
            return [line([_cell(column[row]) for column in self._columns.values()]) for row in rows]

        gap = line(["⋮"] * len(self._columns))
        return "\n".join([line(list(self._columns)), *lines(range(SHOWN)), gap, *lines(range(-SHOWN, 0))])

    def sorted_by(self, name: str) -> "LeakyTable":
        order = np.argsort(self[name], kind="stable")
        return replace(self, _columns={key: column[order] for key, column in self._columns.items()})

    def evaluate(self, features: Sequence[str], in_test: ArrayLike) -> Feedback:
        """Train an SVM on the other rows, and compare its test error with its error on fresh rows."""
        mask = np.asarray(in_test)
        if problem := self._problem_with(features, mask):
            return Feedback(problem)
        test_error, fresh_error = self.errors(features, mask)
        detail = f"your test error:       {test_error:5.1%}\nerror on fresh rows:   {fresh_error:5.1%}"
        if self._has_leak(self._columns, features, mask):
            return Feedback(
                TOO_OPTIMISTIC if fresh_error > test_error + CLEARLY_HIGHER else HIDDEN_LEAK, detail
            )
        standard_error = np.sqrt(fresh_error * (1 - fresh_error) * self._rows_per_example / mask.sum())
        if abs(test_error - fresh_error) > STANDARD_ERRORS * standard_error:
            return Feedback(NOT_TYPICAL, detail)
        return Feedback(
            f"{HONEST} {self._advice(self._columns, mask)}".strip(), detail, passed=True, color=RIGHT
        )

    def errors(self, features: Sequence[str], in_test: Mask) -> tuple[float, float]:
        X, X_fresh = (
            np.column_stack([part[name] for name in features]) for part in (self._columns, self._fresh)
        )
        y = _labels(self._columns)
        svm = make_pipeline(StandardScaler(), SVC(C=10, gamma=1)).fit(X[~in_test], y[~in_test])
        return 1 - svm.score(X[in_test], y[in_test]), 1 - svm.score(X_fresh, _labels(self._fresh))

    def _problem_with(self, features: Sequence[str], mask: np.ndarray) -> str:
        if isinstance(features, str) or features is None or not len(features):
            return f"`features` must be a list with some of the names {quoted_listing(self.features)}."
        if others := [str(name) for name in features if name not in self.features]:
            return f"{others[0]!r} is not a feature. The features are {quoted_listing(self.features)}."
        if mask.dtype != bool or mask.shape != (len(self),):
            return f"`in_test` must hold `True` or `False` for each of the {len(self):,} rows."
        if min(mask.sum(), (~mask).sum()) < FEWEST_ROWS:
            return (
                f"Your test set has {mask.sum():,} of the {len(self):,} rows. "
                f"The test set and the training set each need at least {FEWEST_ROWS} rows."
            )
        if len(set(_labels(self._columns)[~mask])) < 2:
            return "Your training set has only one class. Do not choose the test rows by their label."
        return ""


def _labels(columns: Columns) -> Array:
    return np.asarray(list(columns.values())[-1], dtype=float)


def _cell(value: np.number) -> str:
    return f"{value:z.1f}" if isinstance(value, np.floating) else str(value)
