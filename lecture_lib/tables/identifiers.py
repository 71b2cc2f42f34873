"""Columns that number or name the rows. As a feature, such a column can give away the class."""

import re

import numpy as np

from .columns import Column
from .features import Features
from .numerals import is_gap

_ID_NAME = re.compile(r"(?i:(.*[ _.-])?id|unnamed: \d+(\.\d+)?)|.*[a-z](Id|ID)")
_COUNTER_NAME = re.compile(r"(?i)|index|row|(row[ _.-]?)?(no\.?|nr\.?|#)|row[ _.-]?(num|number|names?|index)")


def is_identifier(column: Column, leads_header: bool) -> bool:
    """Is it certain, from the name and the cells?"""
    if _ID_NAME.fullmatch(column.written):  # an inner diameter is also called ID, but it has fractions
        return column.numbers is None or not any(np.modf(column.numbers.values)[0] > 0)
    if not _COUNTER_NAME.fullmatch(column.written) or not column.cells[0].isdecimal():
        return False
    cells = [cell for cell in column.cells if not is_gap(cell)]
    if not all(map(str.isdecimal, cells)) or len(set(cells)) < len(cells):
        return False
    is_saved_index = leads_header and not column.written  # it may be shuffled or sampled
    return is_saved_index or (float(cells[0]) <= 1 and bool(np.all(np.diff(list(map(float, cells))) == 1)))


def possible_identifiers(features: Features) -> list[str]:
    """Features that count up from row to row, and a first one of whole numbers that hardly repeat.

    That first feature must also have long numbers, or the name of a counter.
    """
    X = features.X
    if len(X) < 5:
        return []
    suspected = np.mean(X[1:] == X[:-1] + 1, axis=0) >= 0.9
    first = X[:, 0]
    whole_and_distinct = np.all(first % 1 == 0) and len(np.unique(first)) >= 0.9 * len(first)
    long_or_named = np.median(first) >= 10_000 or bool(_COUNTER_NAME.fullmatch(features.names[0]))
    suspected[0] |= whole_and_distinct and long_or_named
    return [features.names[i] for i in np.flatnonzero(suspected)]
