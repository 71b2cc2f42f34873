"""Running a notebook as a student would, and keeping the instructor's computer out of its outputs."""

import os
import re
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from ..cells import has_tag, name_of_cell
from ..executing import execute
from ..faults import Refusal
from ..notebooks import PACKAGE
from .selection import how_to_list

REMOVED_CELLS = (
    "The export does not run speaker notes or cells that have the tag remove-cell, because students do not "
    "get them. If such a cell defines this name, make it an ordinary cell with the tag hide-code."
)


def run_as_a_student(notebook: Any, path: Path, published: Path, scratch: Path, **environment: str) -> None:
    """Run it beside a copy of the published files. What it writes there is neither kept nor published."""
    folder = scratch / "course"
    shutil.copytree(published, folder)
    try:
        execute(notebook, folder, **environment)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        reason = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else str(error)
        lines = [f"A cell of {path.name} failed, so nothing was written. {reason}"]
        lines += [how_to_list(name) for name in _unlisted_files_in(reason, path.parent, published)]
        if reason.startswith("NameError"):
            lines.append(REMOVED_CELLS)
        raise Refusal("\n".join(lines)) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    own_folders = _pattern_of([folder, path.parent, PACKAGE.parent, Path(sys.prefix), Path.home()])
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _move_warnings_to_the_terminal(cell, path)
            if has_tag(cell, "remove-output"):
                cell.outputs = []
            for output in cell.outputs:
                _shorten_paths(output, own_folders)


def _move_warnings_to_the_terminal(cell: Any, path: Path) -> None:
    """Warnings and logs arrive on the standard error stream."""
    text = "".join(output.text for output in cell.outputs if output.get("name") == "stderr").strip()
    cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    if text:
        print(f"In {path.name}, {name_of_cell(cell)} gave this warning, which is not published:")
        print(textwrap.indent(text, "  "), flush=True)


def _pattern_of(folders: list[Path]) -> re.Pattern[str]:
    """Matches any of these folders. One such as /usr is too common a text, and names no person."""
    paths = [str(folder) for folder in folders if len(folder.parts) > 2]
    spellings = {path.replace("\\", slash) for path in paths for slash in ("\\", "\\\\", "/")}
    longest_first = sorted(spellings, key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?![\w-])")


def _shorten_paths(output: Any, folders: re.Pattern[str]) -> None:
    if output.output_type == "stream":
        output.text = folders.sub("…", output.text)
    elif output.output_type == "error":  # of a cell that has the tag raises-exception
        output.evalue = folders.sub("…", output.evalue)
        output.traceback = [f"{output.ename}: {output.evalue}"]
    else:
        for kind, content in output.data.items():
            if kind.startswith("text/"):
                output.data[kind] = folders.sub("…", content)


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
