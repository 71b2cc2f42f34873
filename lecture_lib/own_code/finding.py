"""Finding the student's solution of an earlier task, and checking it again."""

import inspect
import linecache
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from types import FrameType
from typing import Any, Literal

from ..feedback import Function, has_gaps
from .definitions import Statements, defined_by, free_in, needed_for, statements_of, text_of
from .stores import Saved, store
from .tasks import TASKS, Task

SECONDS = 15  # for one task. A saved cell may hold an endless loop
FILE = "<your solution of "
USUAL_IMPORTS = "import warnings\nimport numpy as np"  # a page stores only the cells of the tasks


@dataclass
class Found:
    task: Task
    function: Function
    state: Literal["solved", "open", "fails", "missing"]
    address: str = ""  # of the lesson
    calls: tuple[str, ...] = ()  # the earlier tasks that the student's function needs


class TooSlow(BaseException):
    """The checker would report an ordinary exception, and go on to its next input."""


class Finder:
    """`namespace` is that of the lesson that asks."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._found: dict[str, Found] = {}

    def function_of(self, task: Task) -> Function:
        if task.name not in self._found:
            self._found[task.name] = self._find(task)
        return self._found[task.name].function

    def used_by(self, names: tuple[str, ...]) -> list[Found]:
        """These functions, which have been asked for, and all that they call, in the order of the course."""
        used = list(names)
        for name in used:  # this list grows during the loop
            used += self._found[name].calls
        return [self._found[name] for name in TASKS if name in used]

    def _find(self, task: Task) -> Found:
        pasted = self._namespace.get(task.name)
        was_pasted = _is_from_a_cell(pasted, self._namespace)
        if was_pasted and (function := _checked(task, "", {task.name: pasted})):
            return Found(task, function, "solved")

        copies = store().copies(task)
        failing = [""] if was_pasted else []
        for copy in copies:
            for statements in _attempts(task, copy):
                code = text_of(statements)
                calls = tuple(name for name in task.earlier if name in free_in(statements))
                names = {name: self.function_of(TASKS[name]) for name in calls}
                if function := _checked(task, code, {"__name__": "__main__"} | names):
                    return Found(task, function, "solved", copy.address, calls)
                if not has_gaps(code):
                    failing.append(copy.address)
            if any(f"def {task.name}(" in cell and not statements_of(cell) for cell in copy.cells):
                failing.append(copy.address)  # that cell has a syntax error
        if failing:
            return Found(task, task.worked, "fails", failing[0])
        return (
            Found(task, task.worked, "open", copies[0].address)
            if copies
            else Found(task, task.worked, "missing")
        )


def _is_from_a_cell(value: Any, namespace: dict[str, Any]) -> bool:
    function = inspect.unwrap(value) if callable(value) else None
    return inspect.isfunction(function) and function.__globals__ is namespace


def _attempts(task: Task, copy: Saved) -> Iterator[Statements]:
    """Each definition of the function, with its helpers. That of the task's own cell comes first."""
    cells = [statements_of(cell) for cell in copy.cells]
    defining = [k for k, cell in enumerate(cells) if task.name in defined_by(cell)]
    for k in sorted(defining, key=lambda k: f".use({task.name})" not in copy.cells[k]):
        nearest_last = [statements_of(USUAL_IMPORTS), *cells[k + 1 :], *cells[: k + 1]]
        yield needed_for(task.name, nearest_last, given=task.earlier)


def _checked(task: Task, code: str, names: dict[str, Any]) -> Function | None:
    """Run the code among these names, and return the task's function if it passes the task's check."""
    exercise = task.exercise
    file = f"{FILE}{task.name}, {hash(code):x}>"
    linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file  # for tracebacks
    try:
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()), _time_limit():
            exec(compile(code, file, "exec"), names)
            return exercise.accepted(names[task.name])
    except (Exception, SystemExit, TooSlow):
        return None


@contextmanager
def _time_limit() -> Iterator[None]:
    """A signal would not work on Windows or in a browser, so this watches the lines of the saved code."""
    deadline = time.monotonic() + SECONDS
    modules = len(sys.modules)

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal deadline, modules
        if not frame.f_code.co_filename.startswith(FILE):
            return None
        if len(sys.modules) > modules:  # in a browser, an import may have waited for a download
            modules = len(sys.modules)
            deadline = time.monotonic() + SECONDS
        if time.monotonic() > deadline:
            raise TooSlow
        return watch

    usual = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(usual)
