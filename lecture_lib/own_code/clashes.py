"""Joining code from several cells into one file, although two cells may give one name two meanings."""

import ast

from .definitions import Statement, Statements, defined_by, statements_of


def without_clashes(statements: Statements, written: Statements, suffix: str) -> Statements:
    """What must follow `written`. An equal helper is not repeated, and a different one gets another name."""
    shared = defined_by(statements) & defined_by(written)
    clashing = {name for name in shared if _definition(name, statements) != _definition(name, written)}
    while more := defined_by([each for each in statements if each.uses & clashing]) & shared - clashing:
        clashing |= more  # equal text means something else if it uses a different helper
    new_names = {name: name + suffix for name in clashing}
    renamed = [_renamed(statement, new_names) for statement in statements]
    return [statement for statement in dict.fromkeys(renamed) if statement not in written]


def _definition(name: str, statements: Statements) -> set[str]:
    """Two imports agree if they take the name from one place, whatever else they import."""
    return {
        _origin(name, each) if each.is_import else each.text for each in statements if name in each.defines
    }


def _origin(name: str, statement: Statement) -> str:
    (node,) = ast.parse(statement.text).body
    assert isinstance(node, ast.Import | ast.ImportFrom)
    imported = {alias.asname or alias.name: alias.name for alias in node.names}
    return f"{getattr(node, 'module', '')} {imported.get(name, name)}"


def _renamed(statement: Statement, new_names: dict[str, str]) -> Statement:
    if (statement.uses | statement.defines).isdisjoint(new_names):
        return statement  # with its comments, which a syntax tree loses
    tree = ast.parse(statement.text)
    for node in ast.walk(tree):
        match node:
            case ast.Name():
                node.id = new_names.get(node.id, node.id)
            case ast.FunctionDef() | ast.ClassDef():
                node.name = new_names.get(node.name, node.name)
            case ast.Global():
                node.names = [new_names.get(name, name) for name in node.names]
            case ast.alias():
                node.asname = new_names.get(node.asname or node.name, node.asname)
    return statements_of(ast.unparse(tree))[0]
