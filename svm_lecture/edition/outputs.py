"""Keeping the instructor's computer out of a notebook's new outputs."""

import re
import sys
import textwrap
from pathlib import Path
from typing import Any

from lecture_lib.course.notebooks import PACKAGE
from lecture_lib.mime import DESCRIPTION

from ..cells import has_tag, name_of_cell
from ..markdown.comments import html_without_comments, markdown_without_comments
from .metadata import keep_public_output_metadata

WITHOUT_COMMENTS = {"text/html": html_without_comments, "text/markdown": markdown_without_comments}


def make_outputs_public(notebook: Any, path: Path, folder: Path) -> None:
    """The notebook comes from `path`, and has run in `folder`."""
    own_folders = _pattern_of([folder, path.parent, PACKAGE.parent, Path(sys.prefix), Path.home()])
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _move_warnings_to_the_terminal(cell, path)
            if has_tag(cell, "remove-output"):
                cell.outputs = []
            for output in cell.outputs:
                _shorten_paths(output, own_folders)
                _remove_comments(output)
                keep_public_output_metadata(output)


def _move_warnings_to_the_terminal(cell: Any, path: Path) -> None:
    """Warnings and logs arrive on the standard error stream."""
    text = "".join(output.text for output in cell.outputs if output.get("name") == "stderr").strip()
    cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    if text:
        print(f"In {path.name}, {name_of_cell(cell)} gave this warning, which is not published:")
        print(textwrap.indent(text, "  "), flush=True)


def _remove_comments(output: Any) -> None:
    for form in WITHOUT_COMMENTS.keys() & output.get("data", {}):
        output.data[form] = WITHOUT_COMMENTS[form](output.data[form])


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
            if kind.startswith("text/") or kind == DESCRIPTION:
                output.data[kind] = _with_short_paths(content, folders)


def _with_short_paths(content: Any, folders: re.Pattern[str]) -> Any:
    match content:
        case str():
            return folders.sub("…", content)
        case list():
            return [_with_short_paths(item, folders) for item in content]
        case dict():
            return {key: _with_short_paths(item, folders) for key, item in content.items()}
    return content
