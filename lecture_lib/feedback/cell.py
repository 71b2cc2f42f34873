"""The cell that asks for a check, and whether the checked function is the one that this cell defines.

A cell is known only by its frame and by its text in `linecache`, which Jupyter and a lesson page both fill.
"""

import ast
import inspect
import linecache
from collections.abc import Iterator
from types import FrameType, FunctionType
from typing import Any

from .calls import Function
from .reach import is_among, reached_from

SCOPES = ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension


def statements_of(file: str) -> list[ast.stmt]:
    """There are none if the text is not known."""
    try:
        return ast.parse("".join(linecache.getlines(file))).body
    except SyntaxError:
        return []


class Cell:
    """The code around a call of `check` or `use` that was given `function`."""

    def __init__(self, frame: FrameType, function: Function) -> None:
        self._file = frame.f_code.co_filename
        self._namespace = frame.f_globals
        self._function = function

        at_top_level = frame.f_locals is frame.f_globals
        statements = statements_of(self._file) if at_top_level else []
        self._above = [each for each in statements if (each.end_lineno or 0) < frame.f_lineno]
        self._below = [each for each in statements if each.lineno > frame.f_lineno]
        here = [each for each in statements if each not in self._above + self._below]

        given = [name for name in _checked_names(here) if self._namespace.get(name) is function]
        self._given_name = next(iter(given), "")
        assigned = _assigned_names(self._above + [each for each in here if not isinstance(each, ast.Assign)])
        # The name of the checked function, if it has its value from an earlier run of some cell.
        self.earlier_name = next((name for name in given if name not in assigned), "")

    def defines(self, function: FunctionType) -> bool:
        return function.__code__.co_filename == self._file and function.__globals__ is self._namespace

    def runs(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename == self._file and frame.f_globals is self._namespace

    def is_in_the_notebook(self, namespace: dict[str, Any]) -> bool:
        """Whether these are the global names of some cell, and not those of an imported module."""
        return namespace.get("__name__") == self._namespace.get("__name__")

    def wrong_name(self) -> str:
        """A message if the cell defines one function and checks another, which an earlier run has left."""
        name = self.earlier_name
        if not name:
            return ""
        if any(isinstance(each, ast.FunctionDef) and each.name == name for each in self._below):
            return f"This cell defines `{name}` below the line that checks it. Move that line to the end."
        if unchecked := self._unchecked_functions():
            return (
                f"This cell defines `{unchecked[-1]}`, but it checks `{name}`, which it does not define. "
                f"Is the name misspelt? Your function must have the name `{name}`."
            )
        return ""

    def why_no_function(self) -> tuple[str, int]:
        """A message about a checked value that cannot be called, and the line that made it, or 0."""
        name = self._given_name
        if not name:
            return "Pass the function itself, with no parentheses after its name.", 0
        lines = [each.lineno for each in self._above if name in _assigned_names([each])]
        culprit = f"Line {lines[-1]}" if lines else "Another cell"
        message = (
            f"{culprit} gives the name `{name}` a value that is not a function. Keep this name for your "
            f"function, and store a result under another name, as in `result = {name}(…)`."
        )
        return message, lines[-1] if lines else 0

    def _unchecked_functions(self) -> list[str]:
        """The functions that the cell defines, except for helpers and for those of another check."""
        helpers = reached_from(self._function)
        checked = _checked_names(self._above + self._below)
        values = {name: self._namespace.get(name) for name in _assigned_names(self._above)}
        imported = [node.name for node in _nodes(self._above) if isinstance(node, ast.alias)]
        return [
            name
            for name, value in values.items()
            if callable(value) and not inspect.isclass(value)
            if name not in checked + imported and not is_among(value, helpers)
        ]


def _nodes(nodes: list[ast.stmt] | list[ast.AST]) -> Iterator[ast.AST]:
    """Like `ast.walk`, but it leaves out the parts that have names of their own."""
    for node in nodes:
        yield node
        if not isinstance(node, SCOPES):
            yield from _nodes(list(ast.iter_child_nodes(node)))


def _assigned_names(statements: list[ast.stmt]) -> list[str]:
    names = []
    for node in _nodes(statements):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.append(name)
            case ast.alias(name, other_name):
                names.append(other_name or name)
    return names


def _checked_names(statements: list[ast.stmt]) -> list[str]:
    names = []
    for node in _nodes(statements):
        match node:
            case ast.Call(ast.Attribute(_, "check" | "use"), arguments, keywords):
                values = [*arguments, *(keyword.value for keyword in keywords)]
                names += [value.id for value in values if isinstance(value, ast.Name)]
    return names
