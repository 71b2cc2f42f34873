"""Features and labels under their names."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Indices
from ..wording import count, listing

if TYPE_CHECKING:
    import pandas as pd

JOINS_NO_ROWS = (
    "WARNING: groups= joins no rows, because every row has another value. "
    "It needs a column that has the same value in all rows of one person or object."
)


class TableError(ValueError):
    """A problem in the data that its owner can fix. A notebook shows it without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Table:
    """Features `X`, labels `y` of ±1, and `class_names` as (negative, positive). It prints as a summary.

    Rows with the same value in `groups` belong together, as the rows of one person do.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        feature_names: Sequence[str],
        class_names: Sequence[str],
        name: str = "Table",
        notes: Sequence[str] = (),
        groups: ArrayLike | None = None,
    ) -> None:
        self.X = np.array(X, dtype=float, order="C")
        self.feature_names = [str(feature) for feature in feature_names]
        if np.ndim(y) != 1 or self.X.shape != (np.size(y), len(self.feature_names)):
            raise ValueError(
                f"X has shape {self.X.shape} and y {np.shape(y)}, with {len(feature_names)} names. "
                "X needs a row for each label and a column for each name."
            )
        if not np.isfinite(self.X).all():
            raise ValueError("X contains NaN or infinity. Drop those rows, or fill them in.")
        if set(np.unique(y)) != {-1, 1} or len(class_names) != 2:
            raise ValueError("y must hold both -1 and +1 and nothing else, and class_names a name for each.")
        if groups is not None and np.shape(groups) != np.shape(y):
            raise ValueError(f"groups has shape {np.shape(groups)}. It needs one value for each label.")
        self.y = np.array(y, dtype=int)
        self.groups = np.arange(len(self.y)) if groups is None else np.array(groups)
        self.class_names = (str(class_names[0]), str(class_names[1]))
        self._name = name
        self._notes = list(notes)
        self._whole = self.y  # the labels before any sample was taken
        self._file_classes = self.y  # a file may have more than two classes, and be sorted by them
        self._has_named_groups = groups is not None
        self._possible_groups: dict[str, Indices] = {}  # the dropped columns whose values repeat
        self._column_of: dict[str, str] = {}  # for the 0/1 features of a column of categories
        self._recipe: Any = None  # how `load_table` read it, if it comes from a file

    def select(self, *names: str) -> "Table":
        """A table with only these features, in this order. A panel takes one that has two features."""
        positions = [self._position(name) for name in names]
        return self._part(slice(None), self.X[:, positions], names, notes=[])

    def columns(self, *names: str) -> "pd.DataFrame":
        """These features as a DataFrame."""
        import pandas as pd  # nothing else needs it, and it takes several seconds to load in a browser

        frame = pd.DataFrame(self.select(*names).X, columns=list(names))
        frame.attrs["class_names"] = tuple(map(str, self.class_names))  # for the panel's legend
        return frame

    def _columns(self) -> dict[str, list[int]]:
        """Each original column, with the positions of its features."""
        columns: dict[str, list[int]] = {}
        for position, name in enumerate(self.feature_names):
            columns.setdefault(self._column_of.get(name, name), []).append(position)
        return columns

    def _position(self, name: str) -> int:
        if name in self.feature_names:
            return self.feature_names.index(name)
        near = get_close_matches(str(name), self.feature_names, 1)
        raise TableError(
            f"{self._name} has no feature {name!r}. "
            + (f"Did you mean {near[0]!r}? " if near else "")
            + f"Its features are {listing([repr(known) for known in self.feature_names], 30)}."
        )

    def require(self, per_class: int) -> None:
        """Stop with a plain message unless each class has this many rows."""
        sign, name = (1, self.class_names[1]) if self.y.sum() <= 0 else (-1, self.class_names[0])
        rows = np.sum(self.y == sign)
        whole = np.sum(self._whole == sign)
        if rows >= per_class:
            return
        advice = "Add rows of that class."
        if whole >= per_class:
            needed = -(-per_class * len(self._whole) // whole)
            advice = f"That is in the sample; the whole table has {whole:,}. Sample {needed:,} rows or more."
        raise TableError(
            f"{self._name}: Too few rows. The class {name!r} has {count(rows, 'row')}, "
            f"and each class needs at least {per_class} for the training set and the test set. {advice}"
        )

    def sample(self, n: int) -> "Table":
        """At most `n` rows, the same each time, with both classes in their proportions."""
        if n < 2:
            raise ValueError(f"n={n} is too few for both classes. Take at least 2 rows.")
        if len(self.y) <= n:
            return self
        # Not train_test_split, which refuses a class of one row and can lose a rare one.
        positives = int(np.clip(round(n * np.mean(self.y > 0)), 1, n - 1))
        order = np.random.default_rng(0).permutation(len(self.y))
        keep = np.sort(np.r_[order[self.y[order] > 0][:positives], order[self.y[order] < 0][: n - positives]])
        notes = [*self._notes, f"Took a stratified sample of {n:,} of the {len(self.y):,} rows."]
        return self._part(keep, self.X, self.feature_names, notes)

    def _part(self, rows: Any, X: Array, names: Sequence[str], notes: list[str]) -> "Table":
        """These rows of X, which has a row for each of our labels and a column for each name."""
        part = Table(X[rows], self.y[rows], names, self.class_names, self._name, notes, self.groups[rows])
        part._whole = self._whole
        part._file_classes = self._file_classes[rows]
        part._has_named_groups = self._has_named_groups
        part._possible_groups = {name: numbers[rows] for name, numbers in self._possible_groups.items()}
        part._column_of = self._column_of
        part._recipe = self._recipe
        return part

    def __repr__(self) -> str:
        negative, positive = self.class_names
        account = [
            f"{self._name}: {count(len(self.y), 'row')}, {count(len(self.feature_names), 'feature')}",
            f"Features: {listing(self.feature_names)}",
            f"Positive class (+1): {positive}, {count((self.y > 0).sum(), 'row')}",
            f"Negative class (-1): {negative}, {count((self.y < 0).sum(), 'row')}",
        ]
        return "\n".join(account + self._notes)
