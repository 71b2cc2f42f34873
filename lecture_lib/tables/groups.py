"""The column that says which rows belong together, such as the rows of one person."""

import numpy as np

from ..arrays import Indices
from ..data.table import JOINS_NO_ROWS
from ..wording import count, quoted
from .columns import Column
from .numerals import is_gap


def group_numbers(column: Column, rows: Indices, notes: list[str]) -> Indices:
    """A number for the group of each of these rows of the file."""
    cells = column.cells[np.isin(column.rows, rows)]
    _, numbers = np.unique(cells, return_inverse=True)
    unknown = np.array([is_gap(cell) for cell in cells])
    numbers[unknown] = len(cells) + np.arange(unknown.sum())
    groups = count(len(np.unique(numbers)), "group")
    notes.append(f"Groups: {quoted(column.name)} gives {groups}. This column is not a feature.")
    if len(np.unique(numbers)) == len(numbers):
        notes.append(JOINS_NO_ROWS)
    if unknown.any():
        notes.append(f"Each row with no value in it is a group of its own ({count(unknown.sum(), 'row')}).")
    return numbers


def possible_groups(unused: list[Column]) -> list[Column]:
    """A column of names or identifiers is no feature. If its values repeat, it may name groups."""
    return list(filter(_repeats, unused))[:3]


def _repeats(column: Column) -> bool:
    values = [cell for cell in column.cells if not is_gap(cell)]
    return 2 * len(values) > len(column.cells) and 5 <= len(set(values)) <= 0.8 * len(values)
