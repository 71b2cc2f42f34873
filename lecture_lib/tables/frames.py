"""From a pandas DataFrame to columns of cells, which then follow the same rules as those of a file."""

from typing import Any

from .columns import Column, to_columns
from .limits import check_cells


def frame_columns(frame: Any, notes: list[str]) -> list[Column]:
    check_cells(*frame.shape)
    if any(name is not None for name in frame.index.names):
        notes.append("Left out the index. To use it as a column, pass frame.reset_index().")
    cells = frame.astype(object).where(frame.notna(), "").to_numpy()
    body = {number: [str(cell).strip() for cell in row] for number, row in enumerate(cells, start=1)}
    return to_columns(list(map(str, frame.columns)), body, notes)
