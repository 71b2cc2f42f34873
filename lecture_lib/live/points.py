"""Points in the plane, as a control: checked once, then dragged, added and removed."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..arrays import Array
from ..data.table import Table
from .controls import as_text

Features = ArrayLike | Table  # a `Table` also contains the labels

MAX_POINTS = 1000
OWN = "yours"
SIGNS = ("−1", "+1")
AXIS_NAMES = ("feature 1", "feature 2")
FOR_REGRESSION = "For regression, put the input and the target in one array: np.column_stack([x, target])."


def holds_points(ax: Axes) -> Axes:
    """Mark an axes as one in which the points lie. With none marked, it is the figure's first."""
    ax.set_gid("plane")
    return ax


def axes_with_points(figure: Figure) -> list[Axes]:
    return [ax for ax in figure.axes if ax.get_gid() == "plane"] or figure.axes[:1]


def _checked_points(X: ArrayLike) -> Array:
    """A read-only copy."""
    points = np.array(X, dtype=float)
    if points.ndim != 2 or points.shape[1] != 2:
        advice = "Try X[:, [0, 1]]." if points.ndim == 2 and points.shape[1] > 2 else FOR_REGRESSION
        raise ValueError(f"A panel draws two features, but X has shape {points.shape}. {advice}")
    if not len(points):
        raise ValueError("A panel needs at least one point, but X has no rows.")
    if not np.isfinite(points).all():
        raise ValueError("X contains NaN or infinity. Drop those rows first.")
    points.flags.writeable = False
    return points


def _checked_signs(y: ArrayLike, rows: int) -> Array:
    """A read-only copy as ±1: the later label in sorted order is +1."""
    labels = np.asarray(y)
    if labels.shape != (rows,):
        raise ValueError(f"X has {rows} rows, so y needs {rows} labels, not {labels.shape}.")
    if (labels != labels).any():
        raise ValueError("y contains NaN. Drop those rows first.")
    classes, index = np.unique(labels, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"A panel needs points of two classes, not {len(classes)}.")
    signs = 2.0 * index - 1
    signs.flags.writeable = False
    return signs


def checked(X: ArrayLike, y: ArrayLike | None = None) -> tuple[Array, ...]:
    """The points and their labels, or the points alone if they have no classes."""
    points = _checked_points(X)
    if len(points) > MAX_POINTS:
        sample = "X = sklearn.utils.resample(X, n_samples=200, replace=False)"
        if y is not None:
            sample = "X, y = sklearn.utils.resample(X, y, n_samples=200, replace=False, stratify=y)"
        raise ValueError(
            f"A panel takes at most {MAX_POINTS:,} points, not {len(points):,}. Take a sample: {sample}"
        )
    return (points,) if y is None else (points, _checked_signs(y, len(points)))


def _checked_choice(choice: Any) -> tuple[Array, ...]:
    is_pair = isinstance(choice, tuple | list) and len(choice) == 2 and np.ndim(choice[0]) == 2
    return checked(*choice) if is_pair else checked(choice)


def _as_table(X: ArrayLike, y: ArrayLike) -> Table:
    """The points under the names of a DataFrame's columns, and of the reader's own labels."""
    points, signs = checked(X, y)
    negative, positive = np.unique(np.asarray(y)).tolist()
    class_names = as_text(negative), as_text(positive)
    if (negative, positive) == (-1, 1):  # the result of `Table.columns` knows the names behind ±1
        class_names = getattr(X, "attrs", {}).get("class_names", SIGNS)
    return Table(points, signs, list(getattr(X, "columns", AXIS_NAMES)), class_names)


def _own_table(X: Features | None, y: ArrayLike | None) -> Table:
    if not isinstance(X, Table):
        if X is None or y is None:
            raise ValueError("Give both X and y.")
        return _as_table(X, y)
    if y is not None:
        raise ValueError("A Table contains its labels. Give it without y.")
    if len(X.feature_names) != 2:
        raise ValueError(
            f"A panel draws two features, but the table has {len(X.feature_names)}. "
            "Choose two by their names, with table.select(first_name, second_name)."
        )
    return X


class Points:
    """Points that the reader can handle. `update` may ask for any of these values:

    X, y    the points as they are now, y as ±1. Points that were given without y have no classes, and no y
    ringed  the row that was last touched, or None
    data    the name of the chosen set: a key of `choices`, or "yours" for other X and y
    """

    def __init__(
        self,
        X: Features | None = None,
        y: ArrayLike | None = None,
        choices: Mapping[str, tuple[Array, Array] | Array] | None = None,
    ) -> None:
        self.sets = {name: _checked_choice(choice) for name, choice in (choices or {}).items()}
        self._names = list(AXIS_NAMES)
        self._standardized = False
        self._own_set = OWN
        self._own_class_names = SIGNS
        if X is not None and y is None and not isinstance(X, Table):
            self._add_without_classes(X)
        elif X is not None or y is not None or not choices:
            self._add_with_classes(_own_table(X, y))
        if len({len(arrays) for arrays in self.sets.values()}) > 1:
            raise ValueError("Give both X and y. If one data set of a panel has labels, all must have them.")

    @property
    def has_classes(self) -> bool:
        return all(len(arrays) == 2 for arrays in self.sets.values())

    def _add_without_classes(self, X: ArrayLike) -> None:
        """They keep their units, because none of our sliders is made for them."""
        given = checked(X)
        self._names = [str(name) for name in getattr(X, "columns", AXIS_NAMES)]
        self._own_set = self._name_of(given)
        self.sets = {self._own_set: given} | self.sets

    def _add_with_classes(self, table: Table) -> None:
        given = checked(table.X, table.y)
        self._own_class_names = table.class_names
        self._names = table.feature_names
        self._own_set = self._name_of(given)
        spread = given[0].std(axis=0)
        if ((spread > 10) | ((spread > 0) & (spread < 0.1))).any():  # the sliders' ranges suit unit scale
            given = checked((given[0] - given[0].mean(axis=0)) / np.where(spread, spread, 1), given[1])
            self._standardized = True
        self.sets = {self._own_set: given} | self.sets

    def _name_of(self, given: tuple[Array, ...]) -> str:
        for name, arrays in self.sets.items():
            if len(arrays) == len(given) and all(map(np.array_equal, arrays, given)):
                return name
        return OWN

    def start(self, data: str | None = None) -> dict[str, Any]:
        data = data or next(iter(self.sets))
        if data not in self.sets:
            raise ValueError(f"data must be one of {list(self.sets)}, not {data!r}.")
        return dict(zip(("X", "y"), self.sets[data], strict=False), ringed=None, data=data)

    def moved(self, X: ArrayLike, y: ArrayLike | None) -> dict[str, Array]:
        """Other points in place of these, checked, under the names that `update` uses."""
        if self.has_classes and y is None:
            raise ValueError("Give both X and y.")
        return dict(zip(("X", "y"), checked(X, y), strict=False))

    def class_names(self, data: str) -> tuple[str, str]:
        """The names of the class that is drawn as squares, and of the class that is drawn as circles."""
        return self._own_class_names if data == self._own_set else SIGNS

    def feature_names(self, data: str) -> list[str]:
        return self._names if data == OWN else list(AXIS_NAMES)

    def is_standardized(self, data: str) -> bool:
        return data == OWN and self._standardized
