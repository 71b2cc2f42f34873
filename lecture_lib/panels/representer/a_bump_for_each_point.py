"""Kernel ridge regression with one feature, as a sum of one Gaussian term for each point."""

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Segments, line, side_by_side
from ...solvers import Kernel
from ...style import GREY, INK, PURPLE
from .common import CURVE_X, SINE_XLIM, SINE_YLIM, noisy_sine


def a_bump_for_each_point() -> Panel:
    """Kernel ridge regression with one feature: the N Gaussian terms, and the score that is their sum."""
    alt = "Twelve Gaussian terms, one for each point, add up to a smooth curve that passes near the points."
    return Panel(
        "Kernel ridge regression with the RBF kernel",
        _draw,
        alt=alt,
        lam=LogSlider(0.3, 1e-3, 100, label="λ"),
        gamma=LogSlider(1, 0.1, 30, label="γ"),
    )


def _draw(figure: Figure) -> Update:
    X, y = noisy_sine()
    left, right = side_by_side(figure, 2)

    left.set(xlim=SINE_XLIM, ylim=SINE_YLIM, yticks=[-1, 0, 1], xlabel="x", ylabel="score s")
    left.set_title("The 12 Gaussian terms and their heights βₙ")
    term_curves = line(left, PURPLE, lw=1.3, gid="terms")
    peaks = line(left, PURPLE, marker="o", ms=8, linestyle="", gid="peaks")

    right.set(xlim=SINE_XLIM, xlabel="x", title="Their sum s(x), and the 12 training points")
    residuals = Segments(right, GREY, lw=1.5, gid="residuals")
    score_curve = line(right, PURPLE, lw=3, gid="score")
    right.plot(X[:, 0], y, "o", color=INK, ms=8, gid="points")

    def update(lam: float, gamma: float) -> Readout:
        kernel = Kernel("rbf", gamma)
        K = kernel(X, X)
        beta = np.linalg.solve(K + lam * np.eye(len(y)), y)
        scores = K @ beta
        terms = beta[:, None] * kernel(X, CURVE_X[:, None])  # row n is the curve βₙK(xₙ, x)
        largest_beta = abs(beta).max()

        term_curves.set_data(_as_one_line(terms))
        peaks.set_data(X[:, 0], beta)
        score_curve.set_data(CURVE_X, terms.sum(axis=0))
        residuals.show(np.column_stack([X, y]), np.column_stack([X, scores]))
        return {
            "λ‖w‖² = λβᵀKβ": lam * beta @ scores,
            "Σ (y − s)²": np.sum((y - scores) ** 2),
            "largest |β|": largest_beta,
            "note": _note(largest_beta),
        }

    return update


def _as_one_line(curves: Array) -> Array:
    """The data of one line with a gap after each row of heights. It paints faster than many lines."""
    x = np.tile(np.append(CURVE_X, np.nan), len(curves))
    gaps = np.full(len(curves), np.nan)
    heights = np.column_stack([curves, gaps]).ravel()
    return np.array([x, heights])


def _note(largest_beta: float) -> str:
    note = "Each vertical segment shows the residual y − s of one point."
    if largest_beta > max(SINE_YLIM):
        note += " Some terms extend beyond the left picture."
    return note
