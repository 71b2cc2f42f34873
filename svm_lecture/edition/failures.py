"""What the instructor is told when cells fail: which cells, which lines, and what may be missing."""

import os
import re
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError
from nbconvert.filters import strip_ansi

from ..cells import name_of_cell
from ..executing import CELL_SECONDS, CellFailure
from .causes import causes
from .notebook import number_in_file
from .selection import how_to_list

SCRATCH_FILE = re.compile(r" \(\d+\.py, line \d+\)$")  # the kernel's name for a cell with a syntax error
REMOVED_CELLS = (
    "The export does not run speaker notes or cells that have the tag remove-cell, because students do not "
    "get them. If such a cell defines this name, make it an ordinary cell with the tag hide-code."
)


def describe_failures(failure: CellFailure, notebook: Any, path: Path, published: Path) -> list[str]:
    """A paragraph for each cause. It also names the later cells that failed only because of that cause."""
    reasons = {index: _reason(error, notebook.cells[index]) for index, error in failure.errors.items()}
    paragraphs = []
    for index, later in causes(notebook.cells, reasons).items():
        lines = _describe_cell(notebook.cells[index], reasons[index], path, published)
        lines[0] = f"Cell {number_in_file(path, index)} of {path.name} failed. {lines[0]}"
        if later:
            numbers = ", ".join(str(number_in_file(path, each)) for each in later)
            lines.append(f"These later cells need what it defines, so they failed too: {numbers}.")
        paragraphs.append("\n".join(lines))
    return paragraphs


def _describe_cell(cell: Any, reason: str, path: Path, published: Path) -> list[str]:
    lines = [reason, *map(how_to_list, _unlisted_files_in(reason, path.parent, published))]
    if reason.startswith("NameError"):
        lines.append(REMOVED_CELLS)
    lines.append(f"It is {name_of_cell(cell)}.")
    if number := _failing_line(cell):
        lines.append(f"The error came from its line {number}:")
        lines += [f"  {line.strip()}" for line in cell.source.split("\n")[number - 1 : number]]
    return lines


def _reason(error: Exception, cell: Any) -> str:
    if isinstance(error, CellExecutionError):
        # If a panel fails while it is being displayed, only the output names the error.
        last = [error, *_error_outputs(cell)][-1]
        return f"{last.ename}: {SCRATCH_FILE.sub('', last.evalue)}"
    if isinstance(error, CellTimeoutError):
        return f"It was still running after {CELL_SECONDS} seconds, so the later cells were not run."
    return "The kernel died while the cell was running, so the later cells were not run."


def _error_outputs(cell: Any) -> list[Any]:
    return [output for output in cell.outputs if output.output_type == "error"]


def _failing_line(cell: Any) -> int | None:
    """The last line of this cell that the traceback names."""
    traceback = strip_ansi("\n".join(line for error in _error_outputs(cell) for line in error.traceback))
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
