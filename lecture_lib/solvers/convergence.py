"""The warning of the solvers. The classifiers in `models` give scikit-learn's own."""


class ConvergenceWarning(UserWarning):
    """A solver did not reach the exact solution, or there is none."""
