"""Labelled points in the plane, as a control: checked once, then dragged, added and removed."""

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


def holds_points(ax: Axes) -> Axes:
    """Mark an axes as one in which the points lie. With none marked, it is the figure's first."""
    ax.set_gid("plane")
    return ax


def axes_with_points(figure: Figure) -> list[Axes]:
    return [ax for ax in figure.axes if ax.get_gid() == "plane"] or figure.axes[:1]


def checked(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Read-only copies, with y as ±1: the later label in sorted order is +1."""
    points = np.array(X, dtype=float)
    labels = np.asarray(y)
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError(f"A panel draws two features, but X has shape {points.shape}. Try X[:, [0, 1]].")
    if labels.shape != (len(points),):
        raise ValueError(f"X has {len(points)} rows, so y needs {len(points)} labels, not {labels.shape}.")
    if not np.isfinite(points).all() or (labels != labels).any():
        raise ValueError("X or y contains NaN or infinity. Drop those rows first.")
    if len(points) > MAX_POINTS:
        raise ValueError(
            f"A panel takes at most {MAX_POINTS:,} points, not {len(points):,}. Take a sample: "
            "X, y = sklearn.utils.resample(X, y, n_samples=200, replace=False, stratify=y)"
        )
    classes, index = np.unique(labels, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"A panel needs points of two classes, not {len(classes)}.")
    signs = 2.0 * index - 1
    points.flags.writeable = signs.flags.writeable = False
    return points, signs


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

    X, y    the points as they are now, y as ±1
    ringed  the row that was last touched, or None
    data    the name of the chosen set: a key of `choices`, or "yours" for other X and y
    """

    def __init__(
        self,
        X: Features | None = None,
        y: ArrayLike | None = None,
        choices: Mapping[str, tuple[Array, Array]] | None = None,
    ) -> None:
        self.sets = {name: checked(*pair) for name, pair in (choices or {}).items()}
        self._names = list(AXIS_NAMES)
        self._standardized = False
        self._own_set = OWN
        self._own_class_names = SIGNS
        if X is None and y is None and choices:
            return
        table = _own_table(X, y)
        given = checked(table.X, table.y)
        self._own_class_names = table.class_names
        same = [name for name, pair in self.sets.items() if all(map(np.array_equal, pair, given))]
        self._names = table.feature_names
        spread = given[0].std(axis=0)
        if ((spread > 10) | ((spread > 0) & (spread < 0.1))).any():  # the sliders' ranges suit unit scale
            given = checked((given[0] - given[0].mean(axis=0)) / np.where(spread, spread, 1), given[1])
            self._standardized = True
        self._own_set = same[0] if same else OWN
        self.sets = {self._own_set: given} | self.sets

    def start(self, data: str | None = None) -> dict[str, Any]:
        data = data or next(iter(self.sets))
        if data not in self.sets:
            raise ValueError(f"data must be one of {list(self.sets)}, not {data!r}.")
        return {"X": self.sets[data][0], "y": self.sets[data][1], "ringed": None, "data": data}

    def class_names(self, data: str) -> tuple[str, str]:
        """The names of the class that is drawn as squares, and of the class that is drawn as circles."""
        return self._own_class_names if data == self._own_set else SIGNS

    def feature_names(self, data: str) -> list[str]:
        return self._names if data == OWN else list(AXIS_NAMES)

    def is_standardized(self, data: str) -> bool:
        return data == OWN and self._standardized
