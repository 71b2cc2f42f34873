"""The three kinds of training point, in the picture of a margin."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import Dots, label
from ...solvers import LINEAR, fit_svm
from ...style import GREY, INK, LARGE, PALE

# The solution for these points is w = (1, 0) and b = 0, so the margin reaches from −1 to 1.
POSITIVE = np.array([[1, 0.7], [1, -0.7], [0.3, 0], [2, 0.4], [2.7, -0.3]])
X = np.vstack([POSITIVE, -POSITIVE])
LABELS = np.repeat([1.0, -1.0], len(POSITIVE))
C = 1.0
NAMES = {0: ("free: 0 < α < C", (1.5, 1.15)), 2: ("bounded: α = C", (1.3, -1.2)), 4: ("α = 0", (3.0, 0.2))}


def three_kinds() -> Panel:
    """A non-support vector, a free support vector and a bounded support vector."""
    alt = (
        "The margin of an SVM. A point beyond the margin has α = 0, a point on its edge has α between 0 "
        "and C, and a point inside it has α = C."
    )
    return Panel("The three kinds of training point", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    fit = fit_svm(X, LABELS, C, LINEAR)
    ax = figure.subplots()
    ax.set(xlim=(-3.8, 3.8), ylim=(-1.4, 1.4), aspect="equal")
    ax.set_axis_off()
    ax.axvspan(-1, 1, color=PALE, zorder=0, gid="margin")
    ax.axvline(0, zorder=1, color=INK, lw=2)
    label(ax, -1.1, 1.1, "the margin", GREY, size=LARGE, ha="right")
    pushes = fit.alpha > 0
    Dots(ax, 1.8).show(X[pushes], LABELS[pushes])
    Dots(ax, 1.4, mfc="white", mec=None, mew=2).show(X[~pushes], LABELS[~pushes])
    for n, (name, place) in NAMES.items():
        arrow = {"arrowstyle": "->", "color": GREY, "shrinkB": 12}
        ax.annotate(name, X[n], place, size=LARGE, arrowprops=arrow)
