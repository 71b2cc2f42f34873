"""An SVM with Platt scaling, as a scikit-learn classifier."""

import warnings
from functools import partial
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_validate
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arrays import Array, Indices
from ..solvers.platt import are_constant, fit_sigmoid, out_of_fold_scores, possible_folds
from .base import BinaryClassifier, two_column
from .svm import SoftMarginSVM

ZERO_WEIGHTS = (
    "The SVM has w = 0, so every row gets the same score and the same probability. This happens when a rare "
    "class lies inside the other class. Give the classes equal weight, as in "
    'PlattSVM(SVC(kernel="linear", class_weight="balanced")), or use the RBF kernel.'
)
NEGATIVE_SLOPE = (
    "A is negative, so the probabilities fall as the SVM's score rises: on held-out rows "
    "this SVM did no better than chance. Use more rows, another C or another kernel."
)
MEMORIZED = (
    "The SVM's scores vary far less on held-out rows than on its training rows, so it has overfitted and "
    "the probabilities are unreliable. Standardize the features, or use a smaller gamma."
)
SHRINKAGE = 0.3  # of the scores' standard deviation. In simulations, the log-loss was erratic below this.


class PlattSVM(BinaryClassifier):
    """g(x) = θ(A·s + B), where s is the score of `svm` (by default a linear `SoftMarginSVM`).

    A and B are fitted on scores from `cv` stratified folds, shuffled by `random_state`, or on the
    in-sample scores if `cv` is None. Each fold's scores are shifted to the mean of the final model's.
    `predict` follows g, so its boundary is s = −B/A.

    `svm` may be a pipeline. It receives the original labels, and X with its column names, text and
    missing values.

    After `fit`: `svm_` (fitted on all rows), `A_` and `B_`.
    """

    def __init__(
        self, svm: Any = None, cv: int | None = 5, smooth_targets: bool = True, random_state: int | None = 0
    ) -> None:
        self.svm = svm
        self.cv = cv
        self.smooth_targets = smooth_targets
        self.random_state = random_state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        if isinstance(self.svm, BaseEstimator):
            tags.input_tags = get_tags(self.svm).input_tags
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Rows with the same value in `groups`, such as the rows of one person, stay in the same fold."""
        if self.cv is not None and not (isinstance(self.cv, Integral) and self.cv >= 2):
            raise ValueError(f"cv must be None or a whole number from 2 up, not {self.cv!r}.")
        labels = validate_data(self, y=y)
        y = self._signs(labels)
        numbers = None if groups is None else _group_numbers(groups, len(y))
        validate_data(self, X, skip_check_array=True)  # it only records the number and names of the features
        self.svm_ = clone(SoftMarginSVM() if self.svm is None else self.svm).fit(X, labels)
        if not hasattr(self.svm_, "decision_function"):
            raise TypeError(
                f"PlattSVM needs an estimator with a decision_function, and {self.svm!r} has none. "
                "To calibrate an estimator that gives only probabilities, use CalibratedClassifierCV."
            )
        final_scores = self.svm_.decision_function(X)
        folds = possible_folds(y, self.cv or 1, numbers)
        scores = out_of_fold_scores(
            partial(self._train_and_score, X, labels), final_scores, y, folds, self.random_state, numbers
        )
        self.A_, self.B_ = fit_sigmoid(scores, y, self.smooth_targets, ConvergenceWarning)

        if self.cv and folds < self.cv:
            used = f"{folds} folds" if folds > 1 else "in-sample scores"
            unit = "row" if groups is None else "group"
            warnings.warn(
                f"A class has only {folds} {unit}(s), so PlattSVM is using {used}, not {self.cv} folds.",
                stacklevel=2,
            )
        if are_constant(final_scores):
            warnings.warn(ZERO_WEIGHTS, stacklevel=2)
        elif self.A_ < 0:
            warnings.warn(NEGATIVE_SLOPE, stacklevel=2)
        elif np.std(scores) < SHRINKAGE * np.std(final_scores):
            warnings.warn(MEMORIZED, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The log-odds A·s + B of each row. `svm_.decision_function` gives s itself."""
        check_is_fitted(self)
        return self.A_ * self.svm_.decision_function(X) + self.B_

    def predict_proba(self, X: ArrayLike) -> Array:
        """For each row, the probabilities of `classes_[0]` and `classes_[1]`."""
        return two_column(self.decision_function(X))

    def _train_and_score(self, X: ArrayLike, labels: NDArray[Any], training: NDArray[np.intp]) -> Array:
        """`cross_validate` can take the training rows from any kind of X. We need none of its scores."""
        split = [(training, training[:1])]
        result = cross_validate(
            self.svm_, X, labels, cv=split, scoring=lambda *_: 0, return_estimator=True, error_score="raise"
        )
        (svm,) = result["estimator"]
        is_kernel_matrix = get_tags(self).input_tags.pairwise
        return svm.decision_function(np.asarray(X)[:, training] if is_kernel_matrix else X)


def _group_numbers(groups: ArrayLike, rows: int) -> Indices:
    if np.shape(groups) != (rows,):
        raise ValueError(
            f"groups has shape {np.shape(groups)}. It needs one value for each of the {rows} rows."
        )
    return np.unique(groups, return_inverse=True)[1]
