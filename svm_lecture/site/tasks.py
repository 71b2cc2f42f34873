"""The two parts of a task's cell: the code that a student writes, and the lines that check it."""

import ast
from typing import Any, NamedTuple


class TaskCell(NamedTuple):
    code: str  # what the editor of a page holds
    task: dict[str, Any] | None  # see `Task` in in_pyodide/tasks.py


def split_task(source: str) -> TaskCell:
    """A cell that checks no function of its own runs as any other cell does."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # it uses IPython's own syntax
        return TaskCell(source, None)
    defined = {statement.name for statement in statements if isinstance(statement, ast.FunctionDef)}
    checks = [statement for statement in statements if _checked_name(statement) in defined]
    if not checks:
        return TaskCell(source, None)
    hidden = {number for check in checks for number in range(check.lineno, (check.end_lineno or 0) + 1)}
    lines = [line for number, line in enumerate(source.split("\n"), 1) if number not in hidden]
    names = {_checked_name(check) for check in checks} | _assigned_names(checks)
    task = {"original": source, "checks": list(map(ast.unparse, checks)), "names": sorted(names)}
    return TaskCell("\n".join(lines).rstrip(), task)


def _checked_name(statement: ast.stmt) -> str:
    match statement:
        case ast.Expr(value=call) | ast.Assign(value=call):
            match call:
                case ast.Call(func=ast.Attribute(attr="use" | "check"), args=[ast.Name(id=name)]):
                    return name
    return ""


def _assigned_names(statements: list[ast.stmt]) -> set[str]:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
