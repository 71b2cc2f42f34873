"""The decision boundaries and the coefficients β of the SVM, PLA and SGD."""

from itertools import islice

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, LogSlider, Panel, Readout, Slider, Update, as_text
from ...solvers import LINEAR, Fit, Kernel, fit_svm, pla, sgd
from ...style import GREEN, INK, PURPLE
from .._datasets import points_from
from .bars import BoundaryAndBars
from .common import CIRCLED_BETA

MAX_UPDATES = 200
KERNELS = {"linear": LINEAR, "RBF": Kernel("rbf")}


def three_learners(X: Features | None = None, y: ArrayLike | None = None, steps: int = 100) -> Panel:
    """The SVM, PLA and logistic regression by SGD, with the coefficient β of each point below it.

    The panel starts after `steps` updates of PLA and of SGD.
    """
    alt = "The decision boundaries of the SVM, PLA and SGD. A bar below each point shows its coefficient."
    return Panel(
        "The coefficients of three algorithms",
        _draw,
        alt=alt,
        points=points_from(("outlier", "clouds", "overlapping", "moons", "rings"), X, y),
        steps=Slider(steps, 0, MAX_UPDATES, step=1, label="updates"),
        C=LogSlider(1, 0.01, 100),
        kernel=Choice(list(KERNELS)),
    )


def _draw(figure: Figure) -> Update:
    top, bottom = figure.subplots(2, 3, sharex=True, sharey="row", height_ratios=[5, 3])
    columns = [
        BoundaryAndBars(top[0], bottom[0], "SVM", INK),
        BoundaryAndBars(top[1], bottom[1], "PLA", PURPLE),
        BoundaryAndBars(top[2], bottom[2], "Logistic regression (SGD)", GREEN),
    ]
    for ax in top:
        ax.xaxis.label.set_visible(False)
    for ax in [*top, *bottom]:
        ax.tick_params(labelleft=True)
    for ax in top[1:]:
        ax.yaxis.label.set_visible(False)
    bottom[0].set_ylabel("β / max |β|")

    cached_svm = Cached(fit_svm)
    cached_pla = Cached(_pla_history)
    cached_sgd = Cached(_sgd_history)

    def update(steps: int, C: float, kernel: str, X: Array, y: Array, ringed: int | None) -> Readout:
        chosen_kernel = KERNELS[kernel]
        svm = cached_svm(X, y, C, chosen_kernel)
        pla_history = cached_pla(chosen_kernel, X, y)
        sgd_history = cached_sgd(chosen_kernel, X, y, C)
        fits = [
            svm,
            _model_after(steps, pla_history, chosen_kernel, X),
            _model_after(steps, sgd_history, chosen_kernel, X),
        ]
        circled = int((y * svm.scores).argmin()) if ringed is None else ringed

        for column, fit in zip(columns, fits, strict=True):
            column.show(X, y, fit, circled)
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


def _sgd_history(kernel: Kernel, X: Array, y: Array, C: float) -> list[Array]:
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
