"""The SVM from the training loop of notebook 01."""

from ... import learner
from ...learner import Curve
from ...live import Panel
from ...solvers import fit_svm
from ...style import INK
from .._own_loop import Train, own_loop_panel


def your_svm(train: Train = learner.train, slope: Curve = learner.hinge_slope) -> Panel:
    """The result of `train(X, y, lam, slope)`, on top of the exact SVM."""
    return own_loop_panel("The SVM from gradient descent", train, slope, fit_svm, color=INK, margin=True)
