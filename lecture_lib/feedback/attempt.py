"""The text of a student's function and of its helpers: where it stands, and which `...` are left in it."""

import ast
from collections.abc import Iterator
from types import FrameType, FunctionType

from .calls import Function
from .cell import Cell, statements_of
from .reach import reached_from


class Attempt:
    """Its line numbers are those of one cell: the calling cell if that defines a part of the function."""

    def __init__(self, function: Function, cell: Cell) -> None:
        self.cell = cell
        functions = [each for each in reached_from(function) if isinstance(each, FunctionType)]
        parts = [each for each in functions if cell.is_in_the_notebook(each.__globals__)]
        in_this_cell = [part for part in parts if cell.defines(part)]
        self._main = next(iter(in_this_cell or parts), None)
        self._parts = [
            part for part in parts if self._is_in_the_cell(part.__code__.co_filename, part.__globals__)
        ]
        self._elsewhere = ""
        if self._main and not in_this_cell:
            self._elsewhere = f" of the cell that defines `{self._main.__name__}`"

    def holds(self, frame: FrameType) -> bool:
        """Whether the frame runs code of the attempt's cell."""
        return self._is_in_the_cell(frame.f_code.co_filename, frame.f_globals)

    def place(self, lines: list[int]) -> str:
        """For example "line 3", or "lines 3, 4 and 6"."""
        *others, last = map(str, sorted(set(lines)))
        numbers = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
        return numbers + self._elsewhere

    def gaps(self) -> list[int]:
        """The line of each `...` that stands for missing code."""
        return [gap.lineno for gap in {gap for node in self._definitions() for gap in _gaps_in(node)}]

    def has_code(self) -> bool:
        """Whether any statement computes something, and has no gap."""
        return any(
            isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Expr) and _computes(node)
            for definition in self._definitions()
            for node in ast.walk(definition)
        )

    def _is_in_the_cell(self, file: str, namespace: object) -> bool:
        main = self._main
        return main is not None and file == main.__code__.co_filename and namespace is main.__globals__

    def _definitions(self) -> Iterator[ast.AST]:
        starts = {(part.__code__.co_name, part.__code__.co_firstlineno) for part in self._parts}
        for statement in statements_of(self._main.__code__.co_filename) if self._main else []:
            yield from (node for node in ast.walk(statement) if _start(node) in starts)


def has_gaps(code: str) -> bool:
    """Whether a `...` stands for missing code."""
    return any(_gaps_in(ast.parse(code)))


def _start(node: ast.AST) -> tuple[str, int] | None:
    """The name and the first line of a function, as its compiled code has them."""
    if isinstance(node, ast.FunctionDef):
        return node.name, min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
    return ("<lambda>", node.lineno) if isinstance(node, ast.Lambda) else None


def _gaps_in(node: ast.AST) -> Iterator[ast.Constant]:
    if isinstance(node, ast.Constant) and node.value is ...:
        yield node
    elif isinstance(node, ast.Subscript):  # in `A[..., 0]`, the dots are NumPy's notation
        yield from _gaps_in(node.value)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _gaps_in(child)


def _computes(statement: ast.Assign | ast.AugAssign | ast.Return | ast.Expr) -> bool:
    """A docstring computes nothing, and neither does `return w, b`."""
    if statement.value is None or any(_gaps_in(statement)):
        return False
    plain = ast.Name | ast.Tuple | ast.Constant | ast.Load
    return not all(isinstance(node, plain) for node in ast.walk(statement.value))
