"""What a column holds: numbers, categories, or something that cannot be a feature."""

from collections import Counter, defaultdict

import numpy as np

from ..wording import listing, quoted
from .columns import Column
from .features import Encoding, feature_names
from .identifiers import is_identifier
from .numerals import BLANK, is_gap, is_number, is_numeric
from .spellings import categories_of

MAX_CATEGORIES = 20
_MOSTLY_EMPTY = "more than half empty"


def choose_encoding(columns: list[Column], named: list[str], notes: list[str]) -> Encoding:
    """The columns that become features. The summary says why each other one does not.

    `named` are the columns in categories=.
    """
    encoding: Encoding = {}
    dropped = defaultdict(list)
    leads_header = any(column.written for column in columns)
    for column in columns:
        if column.name in named:
            reason = ""
            encoding[column.name] = _categories(column)
        elif is_identifier(column, leads_header and column is columns[0]):
            reason = "an index or identifier"
        elif _holds_numbers(column):
            reason = _against_numbers(column)
            encoding[column.name] = ()
        else:
            categories = _categories(column)
            reason = _against_categories(column, len(categories))
            encoding[column.name] = categories
        if reason:
            encoding.pop(column.name, None)
            dropped[reason].append(column.name)
    encoded = [name for name in encoding if encoding[name]]
    for name in encoded[:10]:
        notes.append(f"Encoded {name} as 0/1 features: {listing(feature_names(name, encoding[name]))}.")
    if encoded[10:]:
        notes.append(f"Encoded in the same way: {listing(encoded[10:])}.")
    reasons = [f"Dropped {listing(names)}: {reason}." for reason, names in dropped.items()]
    if not encoding:
        raise ValueError(
            "\n".join(["No column is left as a feature. Add a column of plain numbers.", *reasons])
        )
    notes += reasons
    return encoding


def _categories(column: Column) -> tuple[str, ...]:
    return tuple(sorted(set(categories_of(column))))


def _holds_numbers(column: Column) -> bool:
    if column.numbers is None:
        return is_numeric(column.cells)
    return not np.isnan(column.numbers.values).all()


def _against_numbers(column: Column) -> str:
    if column.numbers is not None:
        gaps = np.count_nonzero(np.isnan(column.numbers.values))
        return _MOSTLY_EMPTY if 2 * gaps > len(column.cells) else ""
    values = [cell for cell in column.cells if not is_gap(cell)]
    if 2 * len(values) < len(column.cells):
        return _MOSTLY_EMPTY
    # A few odd cells are typing errors, which stop the reading later. Many different ones are codes.
    codes = [cell for cell in values if not is_number(cell)]
    if len(set(codes)) >= max(3, len(values) / 20):
        return f"text, because it mixes numbers with codes such as {quoted(codes[0])}"
    return ""


def _against_categories(column: Column, categories: int) -> str:
    uses = Counter(column.cells)
    if 2 * sum(uses[cell] for cell in uses if cell.casefold() in BLANK) > len(column.cells):
        return _MOSTLY_EMPTY
    if categories <= min(MAX_CATEGORIES, max(2, len(column.cells) / 2)):
        return ""
    return "text with too many values to be categories. If these are numbers with a unit, remove the unit"
