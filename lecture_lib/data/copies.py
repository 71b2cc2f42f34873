"""Rows with equal features: are they copies of one example, or different examples that happen to agree?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices
from ..wording import count
from .table import Table

Codes = NDArray[np.uint64]

SHUFFLED_SHARE = 0.75  # of the repeats
NEAR_MISSES = 2  # for each different row that is repeated


class EqualRows(NamedTuple):
    numbers: Indices  # the same for rows that have the same features
    are_copies: bool

    @property
    def repeats(self) -> int:
        return len(self.numbers) - len(np.unique(self.numbers))

    def finding(self) -> str:
        """The summary of a file and the report both say this."""
        if not self.repeats:
            return "No two rows have the same features."
        finding = f"The features of an earlier row are repeated in {count(self.repeats, 'row')}."
        if self.are_copies:
            return f"{finding} Chance cannot explain this, so equal rows count as copies of one example."
        return f"{finding} Chance can explain this, so equal rows count as different examples."


def equal_rows(table: Table) -> EqualRows:
    known: dict[bytes, int] = {}
    rows = table.X + 0.0  # this turns -0.0 into 0.0
    numbers = np.array([known.setdefault(row.tobytes(), len(known)) for row in rows])
    return EqualRows(numbers, len(known) < len(numbers) and not _chance_explains_repeats(table))


def column_codes(table: Table) -> Codes:
    """A random number for each value of each original column. The sum of a row then stands for the row."""
    bits = (table.X + 0.0).view(np.uint64).byteswap()  # the last bits of a round number are all 0
    factors = np.random.default_rng(0).integers(2**63, size=bits.shape[1], dtype=np.uint64) * 2 + 1
    terms = bits * factors
    return np.column_stack([terms[:, features].sum(axis=1) for features in table._columns().values()])


def _chance_explains_repeats(table: Table) -> bool:
    codes = column_codes(table)
    _, uses = np.unique(codes.sum(axis=1), return_counts=True)
    repeats = np.sum(uses - 1)

    # Repeats that are due to chance survive if each column is shuffled within each class. Copies do not.
    rng = np.random.default_rng(0)
    shuffled = np.vstack([rng.permuted(codes[table.y == sign], axis=0) for sign in (-1, 1)])
    if _repeats(shuffled.sum(axis=1)) >= SHUFFLED_SHARE * repeats:
        return True

    # Shuffling misleads if the columns are strongly related. But where chance makes equal rows,
    # it also makes many rows that differ in only one column.
    without_each_column = codes.sum(axis=1, keepdims=True) - codes
    near_misses = _repeats(without_each_column) - repeats
    return bool(near_misses.sum() >= NEAR_MISSES * np.sum(uses > 1))


def _repeats(values: Codes) -> Indices:
    """For each column, how many values equal an earlier one."""
    return np.sum(np.diff(np.sort(values, axis=0), axis=0) == 0, axis=0)
