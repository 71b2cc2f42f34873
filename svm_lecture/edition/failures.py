"""What the instructor is told when a cell fails: which cell, which line, and what may be missing."""

import os
import re
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters import strip_ansi

from ..cells import name_of_cell
from ..executing import CELL_SECONDS, CellFailure
from .notebook import number_in_file
from .selection import how_to_list

REMOVED_CELLS = (
    "The export does not run speaker notes or cells that have the tag remove-cell, because students do not "
    "get them. If such a cell defines this name, make it an ordinary cell with the tag hide-code."
)


def describe_failure(failure: CellFailure, notebook: Any, path: Path, published: Path) -> str:
    cell = notebook.cells[failure.index]
    reason = _reason(failure.__cause__)
    lines = [
        f"Cell {number_in_file(path, failure.index)} of {path.name} failed, so nothing was written. {reason}",
        *map(how_to_list, _unlisted_files_in(reason, path.parent, published)),
    ]
    if reason.startswith("NameError"):
        lines.append(REMOVED_CELLS)
    lines.append(f"It is {name_of_cell(cell)}.")
    if number := _failing_line(cell):
        lines.append(f"The error came from its line {number}:")
        lines += [f"  {line.strip()}" for line in cell.source.split("\n")[number - 1 : number]]
    return "\n".join(lines)


def _reason(error: BaseException | None) -> str:
    if isinstance(error, CellExecutionError):
        return f"{error.ename}: {error.evalue}"
    if isinstance(error, CellTimeoutError):
        return f"It was still running after {CELL_SECONDS} seconds."
    return "The kernel died while the cell was running."


def _failing_line(cell: Any) -> int | None:
    """The last line of this cell that the traceback names."""
    errors = [output for output in cell.outputs if output.output_type == "error"]
    traceback = strip_ansi("\n".join(line for error in errors for line in error.traceback))
    numbers = re.findall(rf"Cell In\[{cell.execution_count}\], line (\d+)", traceback)
    if not numbers:
        return None
    empty_lines = cell.source.removesuffix(cell.source.lstrip()).count("\n")  # IPython does not count them
    return int(numbers[-1]) + empty_lines


def _unlisted_files_in(message: str, folder: Path, published: Path) -> list[str]:
    """The author's files that an error message names, either as a file or as a module."""
    quoted = re.findall(r"'([^']+)'", message)
    modules = [f"{name.replace('.', '/')}.py" for name in quoted]
    phrases = message.removesuffix(" not found.").split(": ")  # as NumPy and load_table write it
    names = dict.fromkeys([*quoted, *modules, *phrases])
    # Unlike Path.exists, this accepts a text that is too long to be a file name.
    return [
        name
        for name in names
        if name.strip("./") and os.path.exists(folder / name) and not os.path.exists(published / name)
    ]
