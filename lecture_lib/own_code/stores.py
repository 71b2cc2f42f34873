"""Where a student's earlier code is stored: in the notebooks of their folder, or in a page's progress."""

import json
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from .tasks import Task


class Saved(NamedTuple):
    """One copy of a lesson."""

    address: str
    cells: list[str]


class Store:
    """This one holds no code. The export, the decks and the tests use it, to get the worked solutions."""

    advice = (
        "When you have solved one of these tasks, the next run of this lesson uses your function. "
        "If you work in Jupyter, save the task's notebook first."
    )
    if_missing = ""  # the advice for a lesson that `copies` does not find

    def copies(self, task: Task) -> list[Saved]:
        """The copies of the task's lesson, in the order in which to try them."""
        return [Saved(f"{task.notebook}.ipynb", [])]


class Folder(Store):
    if_missing = (
        "The notebook of such a task is not in this folder, or cannot be read. Put your copy beside this "
        "notebook, or paste your functions into a new cell above this one and run it. Then run this "
        "lesson again."
    )

    def copies(self, task: Task) -> list[Saved]:
        """An update puts a new version beside a notebook that has changes, so there may be several."""
        paths = [path for path in Path().glob(f"{task.notebook}*.ipynb") if path.is_file()]
        newest_first = sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)
        return [Saved(quote(path.name), cells) for path in newest_first if (cells := _code_cells(path))]


def _code_cells(path: Path) -> list[str]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (OSError, ValueError, LookupError, TypeError):  # a damaged file must not stop a later lesson
        return []


_store: Store = Folder()


def store() -> Store:
    return _store


def choose_store(chosen: Store) -> None:
    global _store
    _store = chosen
