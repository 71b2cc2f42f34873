"""Dividing ordered rows by their position. The groups are numbered 0, 1, 2, … in the order of the table."""

import numpy as np

from ..arrays import Array, Indices

Mask = np.ndarray

CUT_BETWEEN = (0.5, 0.7)  # of the groups
FEWEST_EARLY = 3  # groups of each class: one for each fold
FEWEST_LATE = 2


def early_groups(X: Array, is_rare: Mask) -> Mask:
    """About the first 60% of the groups. X has one row for each group, and `is_rare` marks one class."""
    early = _before_cut(X)
    if _shares_out_the_classes(early.astype(np.intp), is_rare, [FEWEST_LATE, FEWEST_EARLY]):
        return early
    for members in is_rare, ~is_rare:
        early[members] = _before_cut(X[members])
    return early


def blocks_in_thirds(is_rare: Mask, blocks: int) -> Indices:
    """The number of each group's block. Each third of the blocks has groups of both classes."""
    numbers = consecutive_blocks(len(is_rare), blocks)
    if not _shares_out_the_classes(3 * numbers // blocks, is_rare, [1, 1, 1]):
        for members in is_rare, ~is_rare:
            numbers[members] = consecutive_blocks(members.sum(), blocks)
    return numbers


def consecutive_blocks(length: int, blocks: int) -> Indices:
    return np.arange(length) * blocks // max(length, 1)


def _before_cut(X: Array) -> Mask:
    """The cut is between the two neighbours that differ most, so that one person's rows stay together."""
    positions = np.arange(len(X))
    if len(X) <= FEWEST_EARLY + FEWEST_LATE:
        return positions < FEWEST_EARLY
    lowest, highest = (round(share * len(X)) for share in CUT_BETWEEN)
    cuts = positions[lowest : highest + 1]
    deviations = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    jumps = np.linalg.norm((X[cuts] - X[cuts - 1]) / deviations, axis=1)
    return positions < cuts[np.argmax(jumps)]


def _shares_out_the_classes(parts: Indices, is_rare: Mask, fewest: list[int]) -> bool:
    """Whether each part has at least half of its share of each class. A table sorted by its label has not."""
    sizes = np.bincount(parts, minlength=len(fewest))
    for members in is_rare, ~is_rare:
        found = np.bincount(parts[members], minlength=len(fewest))
        if members.any() and np.any(found < np.maximum(fewest, sizes * members.mean() / 2)):
            return False
    return True
