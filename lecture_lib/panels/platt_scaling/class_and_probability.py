"""The class that an SVM predicts, beside the true probability."""

import numpy as np
from matplotlib.figure import Figure

from ...data.samples import true_probability
from ...live import Panel
from ...marks import Boundary, Ring, side_by_side
from ...solvers import fit_svm
from .._truth import KERNEL, draw_truth, screening, screening_plane

NEW_PATIENTS = np.array([[-1.3, 1.1], [-0.35, 0.3]])
LABEL_PLACES = np.array([[-1.8, 1.6], [-1.8, -1.1]])


def class_and_probability() -> Panel:
    """Two new patients with the same predicted class, and different true probabilities."""
    alt = "The SVM predicts that two new patients are healthy. Their true probabilities are very different."
    return Panel("The predicted class and the true probability", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    svm = fit_svm(screening().X, screening().y, C=1, kernel=KERNEL)
    classes = ["ill" if score > 0 else "healthy" for score in svm.decision_function(NEW_PATIENTS)]
    percentages = [f"{p:.0%}" for p in true_probability("screening", NEW_PATIENTS)]

    left, right = side_by_side(figure, 2)
    screening_plane(left, "The class that an SVM predicts")
    Boundary(left).show(svm)
    draw_truth(right)
    for ax, texts in ((left, classes), (right, percentages)):
        Ring(ax).show(NEW_PATIENTS)
        for patient, place, text in zip(NEW_PATIENTS, LABEL_PLACES, texts, strict=True):
            arrow = {"arrowstyle": "-", "lw": 1.5, "shrinkB": 10}
            ax.annotate(text, patient, place, arrowprops=arrow, weight="bold", size=18, gid="prediction")
