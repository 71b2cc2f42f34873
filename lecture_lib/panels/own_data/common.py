"""The predictions that the live panels of notebook 09 take, and an axes with a row for each model."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ...arrays import Array
from ...data.cancer import breast_cancer
from ...models.klr import KernelLogisticRegression
from ...models.platt import PlattSVM
from ...models.svm import SoftMarginSVM
from ...solvers import theta
from ...style import INK

Probabilities = Mapping[str, ArrayLike] | None


class Predictions(NamedTuple):
    """What several models predict for the same test rows."""

    names: list[str]
    P: Array  # P[k, n] is the probability of class +1 that model k gives to test row n
    y: Array  # the true labels, as ±1


def checked_predictions(p: Probabilities, y: ArrayLike | None) -> Predictions:
    """The reader's predictions, or the bundled example if there are none."""
    if p is None and y is None:
        p, y = bundled_example()
    if not isinstance(p, Mapping) or len(p) < 2 or y is None:
        raise ValueError('Give two or more models and the labels, as in ({"one": p1, "two": p2}, y_test).')
    classes, class_numbers = np.unique(y, return_inverse=True)
    if len(classes) != 2 or class_numbers.ndim != 1 or len(class_numbers) < 4:
        raise ValueError("y must hold the labels of four or more rows, of two classes.")
    signs = np.where(class_numbers == 1, 1.0, -1.0)

    for name, row in p.items():
        values = np.asarray(row, dtype=float)
        in_range = (values >= 0) & (values <= 1)
        if values.shape != signs.shape or not in_range.all():
            raise ValueError(
                f"{name!r} needs one probability from 0 to 1 for each of the {len(signs)} labels, "
                "as from predict_proba(X_test)[:, 1]."
            )
    names = [str(name) for name in p]
    return Predictions(names, np.array(list(p.values()), dtype=float), signs)


@cache
def bundled_example(seed: int = 0) -> tuple[dict[str, Array], Array]:
    """Four models with fixed hyperparameters on one split of the breast-cancer data, and the test labels."""
    table = breast_cancer()
    X, X_test, y, y_test = train_test_split(
        table.X, table.y, test_size=0.4, stratify=table.y, random_state=seed
    )
    features = X.shape[1]
    gamma = 0.2 / features

    svm = SoftMarginSVM(C=10, kernel="rbf", gamma=gamma)
    klr = KernelLogisticRegression(lam=0.003, kernel="rbf", gamma=gamma, fit_intercept=True)
    linear = KernelLogisticRegression(lam=0.3, kernel="linear", fit_intercept=True)
    scaled_platt = PlattSVM(make_pipeline(StandardScaler(), svm), cv=3).fit(X, y)
    scaled_klr = make_pipeline(StandardScaler(), klr).fit(X, y)
    scaled_linear = make_pipeline(StandardScaler(), linear).fit(X, y)

    p = {
        "θ(SVM)": theta(scaled_platt.svm_.decision_function(X_test)),
        "Platt": scaled_platt.predict_proba(X_test)[:, 1],
        "KLR": scaled_klr.predict_proba(X_test)[:, 1],
        "linear": scaled_linear.predict_proba(X_test)[:, 1],
    }
    return p, y_test


def name_rows(ax: Axes, names: Sequence[str]) -> None:
    """Put the names on the y axis, at 0, 1, 2, … from the top downwards."""
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.set_yticks(range(len(names)), names, size=14, color=INK, parse_math=False)
    ax.tick_params(axis="y", length=0)
