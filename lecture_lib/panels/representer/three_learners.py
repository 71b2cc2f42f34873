"""The decision boundaries and the coefficients β of the SVM, PLA and SGD."""

from itertools import islice
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Readout, Slider, Update, as_text, holds_points
from ...marks import Boundary, Dots, Ring, score_grid
from ...solvers import LINEAR, Fit, Kernel, fit_svm, pla, sgd
from ...style import GREEN, INK, LARGE, PURPLE
from .._datasets import points_from
from .bars import Bars
from .common import CIRCLED_BETA

MAX_UPDATES = 200
KERNELS = {"linear": LINEAR, "RBF": Kernel("rbf")}
C = 1.0
RBF_RESOLUTION = 40
STYLES: dict[str, dict[str, Any]] = {
    "SVM": {"color": INK},
    "PLA": {"color": PURPLE, "linestyle": ":"},
    "SGD": {"color": GREEN, "linestyle": "--"},
}
ROW_HEIGHTS = 4.6, 2.3, 0.0


def three_learners(X: Features | None = None, y: ArrayLike | None = None, steps: int = 100) -> Panel:
    """The SVM, PLA and logistic regression by SGD, beside the coefficient β of each point.

    The panel starts after `steps` updates of PLA and of SGD.
    """
    alt = "The decision boundaries of the SVM, PLA and SGD. Three rows of bars show their coefficients."
    return Panel(
        "The coefficients of three algorithms",
        _draw,
        alt=alt,
        points=points_from(("outlier", "clouds", "overlapping", "moons", "rings"), X, y),
        steps=Slider(steps, 0, MAX_UPDATES, step=1, label="updates"),
        kernel=Choice(list(KERNELS)),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, sharex=True)
    holds_points(left)
    boundaries = [Boundary(left, label=name, gid=name, **style) for name, style in STYLES.items()]
    dots = Dots(left)
    ring = Ring(left)
    left.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderpad=0, columnspacing=1)

    right.set(title="The coefficients β / max |β|", xlabel="feature 1", ylim=(-1.1, ROW_HEIGHTS[0] + 1.1))
    right.set_yticks(ROW_HEIGHTS, list(STYLES), color=INK, size=LARGE)
    rows = [Bars(right, height, f"bars of {name}") for height, name in zip(ROW_HEIGHTS, STYLES, strict=True)]

    cached_svm = Cached(fit_svm)
    cached_pla = Cached(_pla_history)
    cached_sgd = Cached(_sgd_history)

    def update(steps: int, kernel: str, X: Array, y: Array, ringed: int | None) -> Readout:
        chosen_kernel = KERNELS[kernel]
        svm = cached_svm(X, y, C, chosen_kernel)
        pla_history = cached_pla(chosen_kernel, X, y)
        sgd_history = cached_sgd(chosen_kernel, X, y)
        fits = [
            svm,
            _model_after(steps, pla_history, chosen_kernel, X),
            _model_after(steps, sgd_history, chosen_kernel, X),
        ]
        circled = int((y * svm.scores).argmin()) if ringed is None else ringed

        dots.show(X, y)
        ring.show(X[circled])
        for boundary, bars, fit in zip(boundaries, rows, fits, strict=True):
            boundary.show(score_grid(left, fit, RBF_RESOLUTION if kernel == "RBF" else None))
            bars.show(X, fit.beta)
        return {
            "points with β ≠ 0": " | ".join(str(np.count_nonzero(fit.beta)) for fit in fits),
            CIRCLED_BETA: " | ".join(as_text(float(fit.beta[circled])) for fit in fits),
            "note": _note(steps, pla_updates=len(pla_history) - 1),
        }

    return update


def _pla_history(kernel: Kernel, X: Array, y: Array) -> list[Array]:
    """β at the start and after each update of PLA."""
    Z = np.column_stack([kernel.rows(X), np.ones(len(X))])  # the last weight is b
    start = 0 * y
    return [start, *(counts * y for _, counts in pla(Z, y, MAX_UPDATES))]


def _sgd_history(kernel: Kernel, X: Array, y: Array) -> list[Array]:
    """β at the start and after each update of SGD."""
    K = kernel(X, X) + 1  # this adds the constant feature 1, whose weight is b
    lam = 1 / (2 * C)
    largest_eta = len(y) * C / 2  # keeps the weight decay factor 1 − 2ηλ/N at ½ or more
    eta = min(1 / K.diagonal().mean(), largest_eta)
    return list(islice(sgd(K, y, lam, eta), MAX_UPDATES + 1))


def _model_after(steps: int, history: list[Array], kernel: Kernel, X: Array) -> Fit:
    """The model after this many updates, or the last one if the algorithm has stopped earlier."""
    beta = history[min(steps, len(history) - 1)]
    b = beta.sum()  # the weight of the constant feature is Σ βₙ · 1
    return Fit.from_coefficients(kernel, X, beta, b)


def _note(steps: int, pla_updates: int) -> str:
    note = "The numbers are in the order SVM | PLA | SGD."
    if pla_updates < min(steps, MAX_UPDATES):
        note += f" PLA finished after {pla_updates} updates."
    return note
