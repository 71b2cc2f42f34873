"""A training set, its folds and a test set, none of which divides a group of rows."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from ..arrays import Array, Indices
from ..data.table import Table, TableError
from ..solvers.folds import Folds, group_folds, group_kinds
from ..wording import bullets, count
from .grouping import groups_of
from .leaks import findings_on_columns, findings_on_interpolation
from .order import neighbours_resemble
from .positions import blocks_in_thirds, consecutive_blocks, early_groups

TRAINING_SHARE = 0.6
FOLDS = 3
RARE_SHARE = 1 / 6  # of a full training set, which a rare class fills if it has enough rows
TRAINING_BLOCKS = 9  # three in each fold, because Platt scaling divides the rows of two folds again
TEST_BLOCKS = 10  # more would be too short to be almost independent
AT_RANDOM = "The order of the rows shows no dependence, so the split is random."
BY_POSITION = (
    "WARNING: Neighbouring rows resemble each other, as they do if they are in time order or if one person "
    "has several rows. A random split would make the results too good. So the split is by position: the test "
    "set has the last rows of each class, and the folds are blocks of consecutive rows. If the order is "
    "time, put the oldest row first, and note that later rows can give a much higher error. If a column "
    "names the person, pass groups=. If the rows are only sorted, shuffle them."
)


@dataclass(repr=False)
class Split:
    """In `train` and `test`, the rows that must stay together have the same number in `groups`."""

    train: Table
    test: Table
    folds: Folds  # of the rows of `train`
    weights: Array  # of the test rows. They restore the class proportions of the whole table
    shift: float  # of the log-odds, from the class proportions of `train` to those of the whole table
    findings: list[str]
    blocks: Indices | None  # of consecutive test rows, if the split is by position
    may_be_independent: bool  # if not, the report claims no significance

    def corrected(self, g: Array) -> Array:
        """A trained model's probabilities, for the class proportions of the whole table."""
        return expit(logit(g) + self.shift)

    @property
    def independent_rows(self) -> Indices:
        """Test rows that a picture can count: at most one of each group, in the table's class proportions."""
        rng = np.random.default_rng(0)
        shuffled = rng.permutation(len(self.weights))
        _, firsts = np.unique(self.test.groups[shuffled], return_index=True)
        rows = np.sort(shuffled[firsts])
        rows = rows[rng.random(len(rows)) * self.weights.max() < self.weights[rows]]
        can_be_drawn = len(rows) >= 4 and len(np.unique(self.test.y[rows])) == 2
        return rows if can_be_drawn else np.arange(len(self.weights))

    def sizes(self) -> list[str]:
        training = _size(self.train, "group" if self.blocks is None else "block")
        return [f"Training set: {training}.", f"Test set: {_size(self.test, 'group')}."]

    def __repr__(self) -> str:
        return bullets(self.sizes() + self.findings)


def split_table(
    table: Table, seed: int = 0, max_training_rows: int = 600, join_equal_rows: bool | None = None
) -> Split:
    """Take 60% of the groups for training, or fewer from a large table, and test on the others.

    Rows with the same features count as one group if chance cannot explain them, or as `join_equal_rows`
    says. If neighbouring rows resemble each other, the test set has the last rows.
    Print the result to see what was checked.
    """
    if max_training_rows < 100:
        raise ValueError(f"max_training_rows must be at least 100, not {max_training_rows!r}.")
    y = table.y.astype(float)
    groups, findings_on_groups = groups_of(table, join_equal_rows)
    _, first_rows = np.unique(groups, return_index=True)
    by_position = neighbours_resemble(table, first_rows)
    interpolation = findings_on_interpolation(table)
    findings = [*findings_on_columns(table), *interpolation, *findings_on_groups]
    findings.append(BY_POSITION if by_position else AT_RANDOM)

    rng = np.random.default_rng(seed)
    kinds = group_kinds(y, groups)
    is_rare = _has_rare_class(kinds)
    offered = early_groups(table.X[first_rows], is_rare) if by_position else np.full(len(kinds), True)
    shares = np.zeros(len(kinds))
    shares[offered] = _training_shares(
        is_rare[offered], max_training_rows, 1 if by_position else TRAINING_SHARE
    )
    drawn = np.full(len(kinds), False)
    drawn[offered] = _drawn(kinds[offered], shares[offered], rng)
    training_rows = _thinned(np.flatnonzero(drawn[groups]), y, groups, max_training_rows, rng)
    in_test = (~offered if by_position else ~drawn)[groups]
    test_rows = np.flatnonzero(in_test)

    unused = len(y) - len(test_rows) - len(training_rows)
    if unused:
        findings.append(f"To save time, the training set leaves out {count(unused, 'row')}.")
    shift = 0.0
    if unused or np.ptp(shares[offered]) > 0:
        shift, finding = _correction(y[offered[groups]], y[training_rows], by_position)
        findings.append(finding)

    test = _part(table, test_rows, groups[test_rows])
    weights = 1 / (1 - shares[groups[test_rows]])
    if by_position:
        train, folds = _training_in_blocks(table, training_rows, groups, is_rare)
        _, numbers = np.unique(test.groups, return_inverse=True)
        blocks = consecutive_blocks(numbers.max() + 1, TEST_BLOCKS)[numbers]
        return Split(train, test, folds, weights, shift, findings, blocks, may_be_independent=False)
    train = _part(table, training_rows, groups[training_rows])
    folds = group_folds(y[training_rows], train.groups, FOLDS, seed)
    return Split(train, test, folds, weights, shift, findings, None, may_be_independent=not interpolation)


def _has_rare_class(kinds: Indices) -> np.ndarray:
    return min(kinds >= 0, kinds <= 0, key=np.sum)


def _training_shares(is_rare: np.ndarray, most: int, largest: float) -> Array:
    """For each group, the share of its kind that is used for training. A rare class gets a larger share."""
    share = min(largest, most / len(is_rare))
    rare_groups = is_rare.sum()
    rare_share = min(largest, RARE_SHARE * most / rare_groups)
    if rare_share <= share:
        return np.full(len(is_rare), share)
    common_share = (most - rare_share * rare_groups) / (len(is_rare) - rare_groups)
    return np.where(is_rare, rare_share, common_share)


def _correction(labels: Array, training_labels: Array, by_position: bool) -> tuple[float, str]:
    """The shift of the log-odds from the training set to the rows from which it was drawn."""
    in_all = np.mean(labels > 0)
    in_sample = np.mean(training_labels > 0)
    source = "the rows before the test set" if by_position else "the table"
    finding = (
        f"The positive class is {in_all:.1%} of {source} and {in_sample:.1%} of the training set. "
        "The probabilities and the results are corrected for this difference."
    )
    return float(logit(in_all) - logit(in_sample)), finding


def _training_in_blocks(
    table: Table, rows: Indices, groups: Indices, is_rare: np.ndarray
) -> tuple[Table, Folds]:
    """The blocks become the groups, so that the folds of Platt scaling keep them together too."""
    used, numbers = np.unique(groups[rows], return_inverse=True)
    train = _part(table, rows, blocks_in_thirds(is_rare[used], TRAINING_BLOCKS)[numbers])
    fold_of_row = train.groups * FOLDS // TRAINING_BLOCKS
    return train, [(np.flatnonzero(fold_of_row != k), np.flatnonzero(fold_of_row == k)) for k in range(FOLDS)]


def _drawn(kinds: Indices, shares: Array, rng: np.random.Generator) -> np.ndarray:
    """Whether each group is in a stratified sample."""
    drawn = np.full(len(kinds), False)
    for kind in np.unique(kinds):
        members = rng.permutation(np.flatnonzero(kinds == kind))
        wanted = round(shares[members[0]] * len(members))
        drawn[members[:wanted]] = True
    return drawn


def _thinned(rows: Indices, y: Array, groups: Indices, most: int, rng: np.random.Generator) -> Indices:
    """At most `most` of the rows. The groups take turns, and so do the two classes within a group."""
    shuffled = rng.permutation(rows)
    cells = 2 * groups[shuffled] + (y[shuffled] > 0)
    order = np.argsort(cells, kind="stable")
    turns = np.empty(len(rows), dtype=np.intp)
    turns[order] = np.arange(len(rows)) - np.searchsorted(cells[order], cells[order])
    is_common = y[shuffled] == np.sign(y.sum())  # within a turn, the rare class comes first
    return np.sort(shuffled[np.lexsort((is_common, turns))[:most]])


def _part(table: Table, rows: Indices, groups: Indices) -> Table:
    y = table.y[rows]
    if len(np.unique(y)) < 2:
        raise TableError(
            f"{table._name}: Too few groups have each of the classes. Add rows from other groups."
        )
    return Table(table.X[rows], y, table.feature_names, table.class_names, table._name, groups=groups)


def _size(part: Table, unit: str) -> str:
    rows = count(len(part.y), "row")
    groups = len(np.unique(part.groups))
    in_groups = f" in {count(groups, unit)}" if groups < len(part.y) else ""
    return f"{rows}{in_groups}, with {count(int(np.sum(part.y > 0)), 'positive row')}"
