"""Which rows at the top of a table are titles, names or units, and which row is the first example."""

import re
from collections import defaultdict
from itertools import islice

from ..wording import fold
from .numerals import is_gap, is_number, is_numeric
from .rows import Rows, extent, fills

_ROWS_COMPARED = 1000
_COLUMNS_OF_A_KIND = 20  # comparing all columns makes reading 200 × 5,000 cells three times as slow
# Such as 4.S, <5 or $12: a number that is mistyped or has a sign, and not a name.
_ALMOST_A_NUMBER = re.compile(r"[-+.]|[<>≤≥=~≈±−$€£¥＜＞\s]*\d")

Compared = list[tuple[str, list[str]]]  # some cells of a row, each with the cells below it


def find_headings(rows: Rows, width: int, expected: list[str] | None) -> list[int]:
    """The numbers of the rows before the first row of data.

    `expected` is the header of the table that this one follows, if any. Its names may all be empty.
    """
    top = dict(islice(rows.items(), _ROWS_COMPARED))
    full = [number for number, row in top.items() if fills(row, width)]
    headings: list[int] = []
    named = False  # Is there already a heading with a name for each column?
    for number, row in islice(top.items(), 100):
        if number in full:
            first = number == full[0]
            as_expected = not named and set(row) - {""} == set(expected or ()) - {""}
            may_be_header = first and (expected is None or any(expected))
            below = [top[other] for other in full if other > number]
            if not (as_expected or _is_heading(row, below, width, may_be_header, named)):
                break
            named = named or extent(row) == width
        headings.append(number)
    return headings


def _is_heading(row: list[str], below: list[list[str]], width: int, may_be_header: bool, named: bool) -> bool:
    if not below:
        return not any(map(is_number, row))
    if len(row) == width - 1:
        row = ["", *row]  # R leaves out the name of the first column.
    compared = _compared(row, below)
    numeric = [is_numeric(column, most=200) for _, column in compared]
    over_numbers = [cell for (cell, _), numbers in zip(compared, numeric, strict=True) if numbers]
    over_words = [pair for pair, numbers in zip(compared, numeric, strict=True) if not numbers]
    if not any(map(is_number, over_numbers)) and not all(map(_ALMOST_A_NUMBER.match, over_numbers)):
        # Words above numbers are names, unless the rest of the row shows that it is an example.
        is_repeated = row in below  # as the header is where two files were joined
        return is_repeated or not _repeats_the_words_below(over_words, named)
    return may_be_header and (_counts_the_columns(row, below) or _names_the_classes(row, compared))


def _compared(row: list[str], below: list[list[str]]) -> Compared:
    """Of a wide table, a few columns of each kind are enough: words or numbers, above words or numbers."""
    kinds = defaultdict(list)
    for i, (cell, under) in enumerate(zip(row, below[0], strict=False)):
        if not is_gap(cell):
            kinds[cell[0].isalpha(), under[:1].isalpha()].append(i)
    half = _COLUMNS_OF_A_KIND // 2
    chosen = {i for positions in kinds.values() for i in positions[:half] + positions[-half:]}
    return [(row[i], [other[i] for other in below if i < len(other)]) for i in sorted(chosen)]


def _repeats_the_words_below(over_words: Compared, named: bool) -> bool:
    repeats = [fold(cell) in set(map(fold, set(column))) for cell, column in over_words]
    if named:
        return any(repeats)
    return len(repeats) > 1 and all(repeats)  # A single column may well be named after one of its values.


def _counts_the_columns(row: list[str], below: list[list[str]]) -> bool:
    """pandas numbers the columns that have no names."""
    names = [cell for cell in row if cell]
    counts = all(name == str(i) for i, name in enumerate(names))
    return counts and all(row[-1] != other[-1] for other in below)


def _names_the_classes(row: list[str], compared: Compared) -> bool:
    """Names may be years or wavelengths. Then they are in order, and the one over the classes is no class."""
    is_new = []
    for cell, column in compared:
        values = set(map(fold, set(column)))
        if not is_number(cell) and len(values) <= min(20, max(2, len(column) / 2)):
            is_new.append(fold(cell) not in values)
    if 2 * sum(is_new) <= len(is_new):
        return False
    # In a row of data, <5 is as new as a name is.
    if all(_ALMOST_A_NUMBER.match(cell) for cell, _ in compared):
        return False
    numbers = [float(cell) for cell in row if cell.replace(".", "", 1).isdecimal()]
    return len(numbers) == sum(map(is_number, row)) and sorted(set(numbers)) in (numbers, numbers[::-1])
