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
CHECK = re.compile(r"\w+ = [\w.]+\.(use|check)\(.*\)")


@dataclass(frozen=True)
class Statement:
    """A statement at the top level of a cell, with the global names that it sets and reads."""

    text: str
    defines: frozenset[str]
    uses: frozenset[str]
    is_import: bool


Statements = list[Statement]


@lru_cache(maxsize=1000)  # each task reads the whole notebook
def statements_of(cell: str) -> Statements:
    """There are none if the cell has a syntax error. The line that checks a task is left out."""
    cell = MAGIC.sub("", cell)
    try:
        nodes = [node for node in ast.parse(cell).body if not CHECK.fullmatch(ast.unparse(node))]
        return [_statement(_text_of(node, cell), node) for node in nodes]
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
        for statement in cell:
            if each in statement.defines:
                chosen.add(statement)
                names += statement.uses.difference(names)
    # Of equal statements, such as two imports of NumPy, the first one stays.
    return list(dict.fromkeys(statement for cell in cells for statement in cell if statement in chosen))


def _text_of(node: ast.stmt, cell: str) -> str:
    """With its decorators and its comments."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return ast.get_source_segment(cell, node) or ""
    first = min(each.lineno for each in [node, *node.decorator_list])
    return "\n".join(cell.split("\n")[first - 1 : node.end_lineno])


def _statement(text: str, node: ast.stmt) -> Statement:
    table = symtable(text, "<cell>", "exec")
    defines = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return Statement(text, frozenset(defines), frozenset(_global_names(table)), is_import)


def _global_names(table: SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global() and each.is_referenced())
    for inner in table.get_children():
        yield from _global_names(inner)
