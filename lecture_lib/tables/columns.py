"""A column of cells, and the error for a column that could be left out."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..wording import listing
from .limits import check_cells
from .numerals import Numbers, read_cells
from .rows import Rows

Mask = NDArray[np.bool_]


@dataclass
class Column:
    name: str  # different from the name of every other column
    written: str  # the name as the header has it, which may be empty
    rows: NDArray[np.int64]  # the row number of each cell
    cells: NDArray[np.object_]  # of str
    as_typed: bool = False  # Is each spelling a category of its own, even if it is a number?

    @cached_property
    def numbers(self) -> Numbers | None:
        return read_cells(self.cells.tolist())

    def where(self, keep: Mask) -> "Column":
        return self if keep.all() else replace(self, rows=self.rows[keep], cells=self.cells[keep])


class ColumnError(ValueError):
    """A problem that goes away if these columns are dropped. The reader of the file adds that advice."""

    def __init__(self, message: str, *names: str) -> None:
        super().__init__(message)
        self.names = names


class NotNumbers(ColumnError):
    """One cell is a typing error, a code for a missing value, or a sign that the column holds categories."""

    def __init__(self, message: str, column: Column, cell: str) -> None:
        super().__init__(message, column.name)
        self.cell = cell
        self.values = len(set(column.cells))


def to_columns(header: list[str], body: Rows, notes: list[str]) -> list[Column]:
    """The header and the rows are equally long. Columns with no name and no cells are left out."""
    if not body:
        raise ValueError("There are no rows of data under the header. Add a row for each example.")
    # The columns are views of one array, because copying the cells column by column is slow.
    columns = zip(header, np.array(list(body.values()), dtype=object).T, strict=True)
    used = [(" ".join(name.split()), cells) for name, cells in columns if name or any(cells)]
    names = _distinct([written for written, _ in used], notes)
    rows = np.array(list(body))
    return [Column(name, written, rows, cells) for name, (written, cells) in zip(names, used, strict=True)]


def frame_columns(frame: Any, notes: list[str]) -> list[Column]:
    """The cells of a pandas DataFrame, which then follow the same rules as those of a file."""
    check_cells(*frame.shape)
    if any(name is not None for name in frame.index.names):
        notes.append("Left out the index. To use it as a column, pass frame.reset_index().")
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    body = {number: [str(cell).strip() for cell in row] for number, row in enumerate(cells, start=1)}
    return to_columns(list(map(str, frame.columns)), body, notes)


def _distinct(header: list[str], notes: list[str]) -> list[str]:
    uses = Counter(header)
    if repeated := [name for name in uses if name and uses[name] > 1]:
        notes.append(f"Added positions to repeated column names: {listing(repeated)}.")
    return [
        f"column {i}" if not name else f"{name} (column {i})" if uses[name] > 1 else name
        for i, name in enumerate(header)
    ]
