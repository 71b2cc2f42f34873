"""The student's functions as one Python file, which needs neither a notebook nor this library."""

import builtins
import inspect
import linecache
import re
import sys
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from ..authorship import is_worked
from ..feedback import Function
from ..feedback.card import CALM, card, verbatim
from ..feedback.reach import reached_from
from ..feedback.source import pastable_source
from .clashes import without_clashes
from .definitions import Statements, defined_by, free_in, needed_for, statements_of, text_of
from .earlier import calling_namespace
from .finding import Finder
from .tasks import TASKS, Task, task_named

FILE_NAME = "my_models.py"
PACKAGE = re.compile(r"^\s*(?:from|import) (\w+)", re.MULTILINE)


def code_on_one_page(*names: str) -> "OnePage":
    """These tasks' functions as the lesson now uses them, with all that they call."""
    namespace = calling_namespace()
    finder = Finder(namespace)
    sections: dict[str, Section] = {}
    waiting = [task_named(name) for name in names]
    for task in waiting:  # this list grows during the loop
        if task.name not in sections:
            function = namespace.get(task.name)
            sections[task.name] = _section(task, function if callable(function) else finder.function_of(task))
            waiting += [TASKS[name] for name in free_in(sections[task.name].statements) if name in TASKS]
    return OnePage([sections[name] for name in TASKS if name in sections])


@dataclass
class Section:
    task: Task
    is_own: bool
    statements: Statements


@dataclass
class OnePage:
    sections: list[Section]

    def __repr__(self) -> str:
        """The text of the file."""
        written: Statements = []
        parts = []
        for section in self.sections:
            statements = without_clashes(section.statements, written, suffix=f"_for_{section.task.name}")
            written += statements
            text = text_of([each for each in statements if not each.is_import])
            parts.append(f"# {'Your' if section.is_own else 'The worked'} solution of {section.task}\n{text}")
        imports = "".join(f"{each.text}\n" for each in written if each.is_import)
        return "\n\n".join([imports, *parts])

    def _repr_html_(self) -> str:
        text = repr(self)
        own = sum(section.is_own for section in self.sections)
        packages = sorted(set(PACKAGE.findall(text)) - sys.stdlib_module_names - {"numpy"})
        needs = f"NumPy, and also {', '.join(packages)}" if packages else "only NumPy"
        address = f"data:text/x-python;base64,{b64encode(text.encode()).decode()}"
        link = f'<a href="{address}" download="{FILE_NAME}">Download this code as {FILE_NAME}</a>'
        summary = f"{_share(own, len(self.sections))} {link}. It needs {needs}."
        return card(summary, CALM) + verbatim(text)


def _share(own: int, total: int) -> str:
    if own == total:
        return "All of this code is yours."
    if own == 0:
        return "These are the worked solutions. When you solve a task, your function takes the place of ours."
    return f"You wrote {own} of these {total} functions. For the other tasks, this is the worked solution."


def _section(task: Task, function: Function) -> Section:
    if is_worked(function):
        parts, cells = [task.worked], [pastable_source(task.worked)]
    else:
        parts = _parts_in_cells(function)
        files = dict.fromkeys(part.__code__.co_filename for part in parts)
        cells = ["".join(linecache.getlines(file)) for file in reversed(files)]
    names = [each for part in reversed(parts) for each in part.__globals__.items()]
    values = {name: value for name, value in names if not _stands_for_a_builtin(name, value)}
    values[task.name] = inspect.unwrap(function, stop=lambda each: not _is_our_wrapper(each))

    statements = needed_for(task.name, list(map(statements_of, cells)), given=task.earlier)
    from_other_cells = (free_in(statements) | {task.name}) - defined_by(statements) - set(task.earlier)
    lines = [_line_for(name, values[name]) for name in sorted(from_other_cells) if name in values]
    preparation = statements_of("\n".join(["import numpy as np", *lines]))
    return Section(task, not is_worked(function), preparation + statements)


def _stands_for_a_builtin(name: str, value: Any) -> bool:
    """IPython gives a notebook its own `open` and `exit`."""
    home = value.__globals__["__name__"] if inspect.isfunction(value) else type(value).__module__
    return name in vars(builtins) and home.startswith("IPython.")


def _is_our_wrapper(function: Function) -> bool:
    """`use` may wrap a function, to give it the parameter names of the worked solution."""
    return inspect.isfunction(function) and function.__globals__["__name__"].startswith("lecture_lib.")


def _parts_in_cells(function: Function) -> list[Any]:
    """The function and its helpers, without the wrapper that `use` may have added."""
    parts = reached_from(inspect.unwrap(function))
    functions = [part for part in parts if inspect.isfunction(part) and part.__module__ == "__main__"]
    return [part for part in functions if part.__globals__ is functions[0].__globals__]


def _line_for(name: str, value: Any) -> str:
    """A statement for a name that some other cell has set. Only its value is known, and not that cell."""
    if inspect.ismodule(value):
        return f"import {value.__name__}" + (f" as {name}" if name != value.__name__ else "")
    if callable(value) and hasattr(value, "__name__"):
        alias = f" as {name}" if name != value.__name__ else ""
        modules = [each for each in sys.modules.copy().values() if inspect.ismodule(each)]
        homes = [each.__name__ for each in modules if vars(each).get(value.__name__) is value]
        if homes := [home for home in homes if not home.startswith("_")]:
            return f"from {min(homes, key=len)} import {value.__name__}{alias}"
    line = f"{name} = " + re.sub(r"\barray\(", "np.array(", repr(value))
    return line if statements_of(line) else f'raise NameError("Copy the definition of {name} to this place.")'
