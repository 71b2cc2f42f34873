"""The reliability diagrams of the naive probability and of Platt scaling."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel
from ...marks import label, reliability_axes
from ...solvers import fit_svm, theta
from ...style import GREY, INK, PURPLE
from .._truth import KERNEL, screening
from .common import Platt

Table = Callable[[Array, Array, int], tuple[Array, Array]]

GROUPS = 10


def reliability_diagram(reliability: Table = learner.reliability, platt: Platt = learner.platt) -> Panel:
    """`reliability(g, y, groups)` for the test set of the screening data, and the SVM with C = 1."""
    alt = (
        "The dots of the naive probability lie far from the diagonal. Those of Platt scaling lie closer, "
        "but one group has a predicted probability of 91% and only 80% positive points."
    )
    return Panel("Two reliability diagrams", partial(_draw, reliability=reliability, platt=platt), alt=alt)


def _draw(figure: Figure, reliability: Table, platt: Platt) -> None:
    data = screening()
    svm = fit_svm(data.X, data.y, C=1, kernel=KERNEL)
    A, B = platt(svm.scores, data.y)
    s = data.test_scores(svm)
    models = {"The naive θ(s)": (theta(s), INK), "Platt scaling": (theta(A * s + B), PURPLE)}

    for ax, (title, (g, color)) in zip(figure.subplots(1, 2), models.items(), strict=True):
        predicted, observed = reliability(g, data.y_test, GROUPS)
        worst = np.argmax(np.abs(predicted - observed))
        dot = predicted[worst], observed[worst]
        reliability_axes(ax)
        ax.set_title(title, color=color)
        ax.plot(predicted, observed, "o-", color=color, ms=9, lw=1.5, gid="groups")
        text = f"the worst group:\npredicted {dot[0]:.0%},\nobserved {dot[1]:.0%}"
        arrow = {"arrowstyle": "->", "lw": 1.5, "shrinkB": 7}
        ax.annotate(text, dot, (0.0, 0.74), arrowprops=arrow, gid="worst group")
        label(ax, 1, 0.08, "calibrated: on\nthe diagonal", GREY, ha="right")
