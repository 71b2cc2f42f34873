"""The class that an SVM predicts, beside the true probability."""

from matplotlib.figure import Figure

from ...data.samples import true_probability
from ...live import Panel
from ...marks import Boundary, side_by_side
from ...solvers import fit_svm
from .._truth import KERNEL, draw_truth, screening, screening_plane
from .new_patients import NEW_PATIENTS, NewPatients, draw_key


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
    right.set_title("The true probability of being ill")
    NewPatients(left).show(classes)
    NewPatients(right).show(percentages)
    draw_key(left)
