"""Platt scaling: logistic regression on one feature, the score."""

import warnings
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, Indices
from .convergence import ConvergenceWarning
from .folds import group_folds, groups_of_smaller_class, stratified_folds
from .newton import newton

ROUNDING = 1e-12  # scores whose differences are relatively smaller than this are all the same


def are_constant(scores: Array) -> bool:
    return bool(np.ptp(scores) <= ROUNDING * np.abs(scores).max())


def possible_folds(y: Array, wanted: int, groups: Indices | None = None) -> int:
    """Each fold needs a row of each class."""
    return min(wanted, groups_of_smaller_class(y, np.arange(len(y)) if groups is None else groups))


def out_of_fold_scores(
    train_and_score: Callable[[NDArray[np.intp]], Array],
    final_scores: Array,
    y: Array,
    folds: int = 5,
    seed: int | None = 0,
    groups: Indices | None = None,
) -> Array:
    """The score of each row, from a model that was trained on the other folds.

    `train_and_score(training_rows)` gives that model's scores for all rows. `final_scores` are those of
    the model that was trained on all rows. They are the result if there is only one fold, or if w = 0.
    Rows with the same number in `groups` stay in the same fold.
    """
    folds = possible_folds(y, folds, groups)
    if folds == 1 or are_constant(final_scores):
        return final_scores
    scores = np.empty(len(y))
    splits = stratified_folds(y, folds, seed) if groups is None else group_folds(y, groups, folds, seed)
    for training, held_out in splits:
        fold_scores = train_and_score(training)
        # If w is small, the folds' values of b differ by far more than their scores vary. So each fold
        # is shifted to the final model. They are compared on the rows on which both were trained.
        shift = np.mean(final_scores[training] - fold_scores[training])
        scores[held_out] = fold_scores[held_out] + shift
    return scores


def platt_targets(positive: np.ndarray) -> Array:
    """(N₊ + 1)/(N₊ + 2) for each positive example and 1/(N₋ + 2) for each negative one."""
    N_pos = np.count_nonzero(positive)
    return np.where(positive, (N_pos + 1) / (N_pos + 2), 1 / (len(positive) - N_pos + 2))


def fit_platt(scores: ArrayLike, y: ArrayLike, smooth_targets: bool = True) -> tuple[float, float]:
    """The (A, B) for which θ(A·s + B) is the likeliest P(y = +1 | s).

    y holds any two labels, of which the later in sorted order is +1. The targets are Platt's,
    (N₊ + 1)/(N₊ + 2) and 1/(N₋ + 2), or 1 and 0 without `smooth_targets`.
    """
    return fit_sigmoid(scores, y, smooth_targets, ConvergenceWarning)


def fit_sigmoid(
    scores: ArrayLike, y: ArrayLike, smooth_targets: bool, warning: type[Warning]
) -> tuple[float, float]:
    """`fit_platt`, with the class of the warning that it gives if there is no optimum."""
    s = np.asarray(scores, dtype=float)
    labels = np.asarray(y)
    if s.ndim != 1 or s.shape != labels.shape:
        raise ValueError(f"Give one score for each label: scores has shape {s.shape} and y {labels.shape}.")
    if not np.isfinite(s).all() or (labels != labels).any():
        raise ValueError("scores or y contains NaN or infinity.")
    classes = np.unique(labels)
    if len(classes) != 2:
        found = {0: "no rows", 1: "one class"}.get(len(classes), f"{len(classes)} classes")
        raise ValueError(f"y holds {found}, and Platt scaling needs two classes.")
    positive = labels == classes[1]
    targets = platt_targets(positive) if smooth_targets else positive.astype(float)
    center = np.median(s)
    spread = np.ptp(s)
    if are_constant(s):  # the scores say nothing, so only the base rate is left
        return 0.0, float(np.log(targets.sum() / (1 - targets).sum()))
    penalty = np.zeros(2)
    overlap = s[positive].min() < s[~positive].max() and s[~positive].min() < s[positive].max()
    if not (smooth_targets or overlap):
        penalty[0] = 1e-12
        warnings.warn(
            "The scores separate the classes, so with 0/1 targets there is no finite optimal A. The "
            "probabilities are overconfident. Use smooth_targets=True.",
            warning,
            stacklevel=3,
        )
    A, B = newton(np.column_stack([(s - center) / spread, np.ones_like(s)]), targets, penalty)
    return float(A / spread), float(B - A * center / spread)
