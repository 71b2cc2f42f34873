"""Whether neighbouring rows resemble each other, as rows in time order or the rows of one person do."""

import numpy as np

from ..arrays import Array, Indices
from ..data.copies import Codes, column_codes
from ..data.table import Table

# Rows in random order have a ratio near 1, and the breast-cancer data have 0.9. A slow sensor has 0.1.
DEPENDENT_RATIO = 0.65
STANDARD_ERRORS = 3.5  # by chance, the ratio of n rows varies by at most about 1/√n
MOST_CATEGORIES = 20


def neighbours_resemble(table: Table, rows: Indices) -> bool:
    """Only these rows count. Each class is taken by itself, so sorting by the label has no effect."""
    rows = rows[np.argsort(table._file_classes[rows], kind="stable")]
    X = table.X[rows]
    y = table._file_classes[rows]
    limit = dependent_ratio(len(rows))
    if neighbour_ratio(X, y) >= limit:
        return False
    # A table that is sorted by age has neighbours of the same age, and its rows are still independent.
    is_key, sections = _sorting_categories(column_codes(table)[rows], y)
    columns = table._columns().values()
    others = [k for features, key in zip(columns, is_key, strict=True) if not key for k in features]
    unsorted = [k for k in others if not _is_monotonic(X[:, k], sections)]
    return neighbour_ratio(X[:, unsorted], y) < limit


def dependent_ratio(pairs: int) -> float:
    """A lower ratio of squared distances shows a dependence that matters, and that is not due to chance."""
    return float(min(DEPENDENT_RATIO, 1 - STANDARD_ERRORS / np.sqrt(pairs)))


def neighbour_ratio(X: Array, y: Array) -> float:
    """Within the classes: the mean squared distance of neighbouring rows, divided by that of any two rows."""
    classes = [X[y == sign] for sign in np.unique(y)]
    varies = np.any([np.ptp(rows, axis=0) > 0 for rows in classes], axis=0)
    if not varies.any():
        return 1.0
    of_neighbours = np.sum([np.sum(np.diff(rows, axis=0) ** 2, axis=0) for rows in classes], axis=0)
    of_any_two = np.sum([2 * len(rows) * np.var(rows, axis=0) for rows in classes], axis=0)
    return float(np.mean(of_neighbours[varies] / of_any_two[varies]))  # so the units do not matter


def _sorting_categories(codes: Codes, y: Array) -> tuple[np.ndarray, Indices]:
    """The columns of categories by which the rows are sorted, and the number of each row's section."""
    is_key = np.full(codes.shape[1], False)
    sections = _runs(y)
    candidates = [k for k, column in enumerate(codes.T) if len(np.unique(column)) <= MOST_CATEGORIES]
    while True:
        keys = (k for k in candidates if _divides(codes[:, k], sections))
        if (key := next(keys, None)) is None:
            return is_key, sections
        is_key[key] = True
        sections = _runs(sections, codes[:, key])


def _divides(column: Codes, sections: Indices) -> bool:
    """Whether each value stands in one piece in each section, and some section has several values."""
    pieces = _runs(sections, column)[-1] + 1
    combinations = len(np.unique(column + sections.astype(np.uint64)))
    return bool(sections[-1] + 1 < pieces == combinations)


def _runs(*columns: np.ndarray) -> Indices:
    """A number for each row, which grows whenever a column changes its value."""
    changes = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return np.append(0, np.cumsum(changes))


def _is_monotonic(feature: Array, sections: Indices) -> bool:
    steps = np.diff(feature)[np.diff(sections) == 0]
    return bool(steps.any() and (np.all(steps >= 0) or np.all(steps <= 0)))
