"""The pair of models that the panels of notebook 02 compare."""

from ...arrays import Array
from ...solvers import Fit, fit_logistic, fit_svm


def fit_svm_and_logistic(X: Array, y: Array, C: float) -> tuple[Fit, Fit]:
    """With λ = 1/(2C), the two objectives differ only in the loss."""
    svm = fit_svm(X, y, C)
    logistic_model = fit_logistic(X, y, lam=1 / (2 * C), intercept=True)
    return svm, logistic_model
