"""The statements that a function needs, taken from the text of a notebook's cells.

A student's cells also print, plot and experiment. A later lesson must repeat none of that.
"""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from symtable import SymbolTable, symtable

MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
USE = re.compile(r"(?P<name>\w+) = [\w.]+\.use\((function=)?(?P<function>.*)\)")


@dataclass(frozen=True)
class Statement:
    """A statement at the top level of a cell, with the global names that it sets and reads."""

    text: str
    defines: frozenset[str]
    uses: frozenset[str]
    changes: frozenset[str]  # as in `table[0] = 1` or `table.append(1)`
    is_import: bool


Statements = list[Statement]


@lru_cache(maxsize=1000)  # each task reads the whole notebook
def statements_of(cell: str) -> Statements:
    """There are none if the cell has a syntax error."""
    cell = MAGIC.sub("", cell)
    try:
        texts = [_text_of(node, cell) for node in ast.parse(cell).body]
        return [_statement(text) for text in texts if text]
    except (SyntaxError, ValueError):
        return []


def defined_by(statements: Statements) -> set[str]:
    return {name for statement in statements for name in statement.defines}


def free_in(statements: Statements) -> set[str]:
    return {name for statement in statements for name in statement.uses} - defined_by(statements)


def text_of(statements: Statements) -> str:
    return "\n\n\n".join(statement.text for statement in statements) + "\n"


def needed_for(name: str, cells: list[Statements], given: Collection[str]) -> Statements:
    """The last cell that defines a name counts. The names in `given` count only in the last cell of all."""
    chosen: set[Statement] = set()
    names = [name]
    for each in names:  # this list grows during the loop
        searched = cells[-1:] if each in given else cells
        cell = next((cell for cell in reversed(searched) if each in defined_by(cell)), [])
        is_module = any(statement.is_import and each in statement.defines for statement in cell)
        for statement in cell:
            if each in statement.defines or (each in statement.changes and not is_module):
                chosen.add(statement)
                names += statement.uses.difference(names)
    # Of equal statements, such as two imports of NumPy, the first one stays.
    return list(dict.fromkeys(statement for cell in cells for statement in cell if statement in chosen))


def _text_of(node: ast.stmt, cell: str) -> str:
    """With its decorators and its comments. Of the line that checks a task, only its assignment is left."""
    if use := USE.fullmatch(ast.unparse(node)):
        return "" if use["name"] == use["function"] else f"{use['name']} = {use['function']}"
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return ast.get_source_segment(cell, node) or ""
    first = min(each.lineno for each in [node, *node.decorator_list])
    return "\n".join(cell.split("\n")[first - 1 : node.end_lineno])


def _statement(text: str) -> Statement:
    (node,) = ast.parse(text).body
    table = symtable(text, "<cell>", "exec")
    defines = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    uses = frozenset(_global_names(table))
    return Statement(text, frozenset(defines), uses, frozenset(_changed_names(node)), is_import)


def _changed_names(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.Attribute(
                ast.Name(name), _, ast.Store()
            ):
                yield name
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                yield name


def _global_names(table: SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)
