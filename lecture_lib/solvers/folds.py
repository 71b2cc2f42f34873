"""Folds that share out both classes, and that can keep each group of rows together."""

import numpy as np

from ..arrays import Array, Indices

Folds = list[tuple[Indices, Indices]]  # for each round, the training rows and the validation rows


def groups_of_smaller_class(y: Array, groups: Indices) -> int:
    """In how many groups each class occurs, at least."""
    return min(len(np.unique(groups[y > 0])), len(np.unique(groups[y < 0])))


def group_kinds(y: Array, groups: Indices) -> Indices:
    """For each of the groups 0, 1, 2, …: −1 if it is all negative, +1 if all positive, and 0 if mixed."""
    has_positive = np.bincount(groups, weights=y > 0) > 0
    has_negative = np.bincount(groups, weights=y < 0) > 0
    return has_positive.astype(np.intp) - has_negative


def stratified_folds(y: Array, folds: int, seed: int | np.random.RandomState | None) -> Folds:
    """Deal out the rows like cards, first the class of the first row, and shuffle within each class.

    These are the folds of `StratifiedKFold` with `shuffle=True` and the same seed.
    """
    if seed is None:
        shuffle = np.random.shuffle  # the global generator, as in scikit-learn
    else:
        shuffle = (seed if isinstance(seed, np.random.RandomState) else np.random.RandomState(seed)).shuffle
    first_class = y == y[0]
    hands = np.split(np.arange(len(y)) % folds, [np.count_nonzero(first_class)])
    fold_of_row = np.empty(len(y), dtype=np.intp)
    for rows, hand in zip((first_class, ~first_class), hands, strict=True):
        hand.sort()
        shuffle(hand)
        fold_of_row[rows] = hand
    return _rounds(fold_of_row, folds)


def group_folds(y: Array, groups: Indices, folds: int, seed: int | None) -> Folds:
    """Deal out the groups like cards: first the negative ones, then the mixed ones, then the positive ones.

    The groups that hold a class follow each other, so every fold gets that class if it has enough groups.
    `StratifiedGroupKFold` does not guarantee this.
    """
    _, groups = np.unique(groups, return_inverse=True)
    kinds = group_kinds(y, groups)
    shuffled = np.random.default_rng(seed).permutation(len(kinds))
    order = shuffled[np.argsort(kinds[shuffled], kind="stable")]
    fold_of_group = np.argsort(order) % folds
    return _rounds(fold_of_group[groups], folds)


def _rounds(fold_of_row: Indices, folds: int) -> Folds:
    return [(np.flatnonzero(fold_of_row != k), np.flatnonzero(fold_of_row == k)) for k in range(folds)]
