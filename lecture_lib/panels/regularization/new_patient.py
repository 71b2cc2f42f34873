"""The linear SVM on the breast-cancer data."""

from matplotlib.figure import Figure

from ...data.cancer import two_cancer_features
from ...live import Panel
from ...marks import Boundary
from ...solvers import fit_svm
from .._patients import draw_patients


def new_patient() -> Panel:
    """The linear SVM with C = 1 on two features of the breast-cancer data, and a new patient."""
    alt = "Benign and malignant tumours overlap. A new patient is inside the margin, on the malignant side."
    return Panel("A linear SVM on the breast-cancer data", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    cancer = two_cancer_features()
    svm = fit_svm(cancer.X, cancer.y, C=1)
    (score,) = svm.decision_function(cancer.patient)

    ax = figure.subplots()
    draw_patients(ax, cancer)
    ax.set(aspect="equal", title=f"The new patient has the score {score:.2f}")
    Boundary(ax, margin=True).show(svm)
