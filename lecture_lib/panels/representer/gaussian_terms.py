"""A curved decision boundary from three Gaussian terms, whose coefficients the reader sets by hand."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Boundary, Dots, Ring, fixed_line, label, line, misclassified
from ...style import GREY, INK, PALE, PURPLE

RBFKernel = Callable[[Array, Array, float], Array]

X = np.array([[-1.0, 0.0], [0.0, 0.0], [1.0, 0.0]])
LABELS = np.array([1, -1, 1])
GAMMA = 1.0
BIAS = -0.5  # with b = 0, the decision boundary of points on one line would consist of straight lines
LIMITS = -2.6, 2.6
LINE = np.column_stack([np.linspace(*LIMITS, 131), np.zeros(131)])  # it passes through the three points


def gaussian_terms(rbf_kernel: RBFKernel = learner.rbf_kernel) -> Panel:
    """The score of three points with the RBF kernel: its three terms, their sum and its decision boundary."""
    alt = "Three bell-shaped terms and the bias add up to the score. The score is zero on a closed curve."
    return Panel(
        "A decision boundary from three Gaussian terms",
        partial(_draw, rbf_kernel=rbf_kernel),
        alt=alt,
        beta_1=Slider(1.3, 0, 2, step=0.05, label="β₁"),
        beta_2=Slider(-0.2, -2, 1, step=0.05, label="β₂", main=True),
        beta_3=Slider(1.3, 0, 2, step=0.05, label="β₃"),
    )


def _draw(figure: Figure, rbf_kernel: RBFKernel) -> Update:
    left, right = figure.subplots(1, 2)

    left.set(xlim=LIMITS, ylim=(-2.6, 3.9), xlabel="feature 1", ylabel="score")
    left.set_title("The score along the dotted line")
    left.axhline(0, color=PALE, lw=2, zorder=0)
    term_curves = [line(left, PURPLE, lw=1.8, linestyle="--", gid=f"term {n}") for n in (1, 2, 3)]
    score_curve = line(left, INK, lw=3.5, gid="score")
    score_dots = Dots(left, 1.4)
    names = ["the terms βₙK(xₙ, x)", "s(x) = their sum + b"]
    left.legend([term_curves[0], score_curve], names, loc="upper left", borderpad=0, labelspacing=0.2)

    right.set(xlim=LIMITS, ylim=(-1.6, 1.6), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    right.set(title="The decision boundary s(x) = 0", yticks=[-1, 0, 1])
    fixed_line(right, LINE[:, 0], LINE[:, 1], GREY, lw=1.5, linestyle=":")
    for point, name in zip(X, ("x₁", "x₂", "x₃"), strict=True):
        label(right, point[0], -0.45, name, ha="center")
    Dots(right, 1.4).show(X, LABELS)
    boundary = Boundary(right)
    ring = Ring(right)

    def update(beta_1: float, beta_2: float, beta_3: float) -> Readout:
        beta = np.array([beta_1, beta_2, beta_3])

        def score(points: Array) -> Array:
            return rbf_kernel(points, X, GAMMA) @ beta + BIAS

        terms = rbf_kernel(LINE, X, GAMMA) * beta  # column n is the curve βₙK(xₙ, x)
        scores = score(X)
        wrong = misclassified(LABELS, scores)

        for curve, term in zip(term_curves, terms.T, strict=True):
            curve.set_data(LINE[:, 0], term)
        score_curve.set_data(LINE[:, 0], score(LINE))
        score_dots.show(np.column_stack([X[:, 0], scores]), LABELS)
        boundary.show(score)
        ring.show(X[wrong])
        return {
            "misclassified points": int(wrong.sum()),
            "note": "A misclassified point is circled. Here γ = 1 and b = −0.5.",
        }

    return update
