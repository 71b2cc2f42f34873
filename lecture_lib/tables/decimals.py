"""Columns of numbers: which decimal mark each one has, and what is wrong with a cell that is no number."""

import numpy as np

from ..arrays import Array
from ..wording import listing, quoted
from .columns import Column, ColumnError, NotNumbers
from .numerals import OTHER_MARK, Numbers, half_width, has_mark, is_gap, is_number, read_cells


def proven_mark(columns: list[Column]) -> str | None:
    """The decimal mark of the columns that can have only one, if they agree."""
    proven = {column.numbers.marks for column in columns if column.numbers and len(column.numbers.marks) == 1}
    return proven.pop() if len(proven) == 1 else None


def read_numbers(
    columns: list[Column], known_mark: str | None, delimiter: str, notes: list[str]
) -> dict[str, Array]:
    """Floats, with NaN in the gaps. `known_mark` is for a column that leaves its decimal mark open."""
    values = {}
    with_commas = []
    with_thousands = []
    for column in columns:
        numbers = _settled(column, known_mark, delimiter)
        _check_finite(column, numbers.values)
        values[column.name] = numbers.values
        mark = numbers.marks[0]
        if mark == "," and "," in numbers.punctuation:
            with_commas.append(column.name)
        if OTHER_MARK[mark] in numbers.punctuation:
            with_thousands.append(column.name)
    if with_commas:
        notes.append(f"Read decimal commas in {listing(with_commas)}.")
    if with_thousands:
        notes.append(f"Read thousands separators in {listing(with_thousands)}.")
    return values


def _settled(column: Column, known_mark: str | None, delimiter: str) -> Numbers:
    numbers = column.numbers
    if numbers is None:
        raise _not_numbers(column)
    if len(numbers.marks) == 1 or not numbers.punctuation:
        return numbers
    mark = known_mark
    if numbers.punctuation == "." and known_mark != ".":
        # 1.125 is never taken for a thousand. Where it could be one, the student must say so.
        could_be_thousand = delimiter == ";" or (known_mark == "," and delimiter != ",")
        mark = None if could_be_thousand else "."
    if mark is None:
        unclear = (i for i, cell in enumerate(column.cells) if is_number(cell) and _has_punctuation(cell))
        raise _error(
            column,
            next(unclear),
            "could have decimals or a thousands separator. "
            "Save the column without separators, or with four decimals.",
        )
    return numbers if mark == numbers.marks[0] else read_cells(column.cells.tolist(), mark) or numbers


def _has_punctuation(cell: str) -> bool:
    return any(mark in half_width(cell) for mark in ".,")


def _check_finite(column: Column, values: Array) -> None:
    infinite = np.isinf(values)
    if infinite.any():
        raise _error(
            column, int(infinite.argmax()), "is infinite. Correct it, or empty the cell to drop the row."
        )


def _not_numbers(column: Column) -> ColumnError:
    misfits = [
        [i for i, cell in enumerate(column.cells) if not has_mark(cell, mark) and not is_gap(cell)]
        for mark in ".,"
    ]
    first = min(misfits, key=len)[0]
    fault = "has another decimal mark than" if is_number(column.cells[first]) else "is not a number like"
    error = _error(
        column, first, f"{fault} the rest of the column. Correct it, or empty the cell to drop the row."
    )
    return NotNumbers(str(error), column, column.cells[first])


def _error(column: Column, i: int, fault: str) -> ColumnError:
    where = f"Row {column.rows[i]}, column {quoted(column.name)}"
    return ColumnError(f"{where}: {quoted(column.cells[i])} {fault}", column.name)
