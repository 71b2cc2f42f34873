"""A worked solution as text that a student can paste into a cell."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def public_name(function: Callable[..., Any]) -> str:
    return function.__name__.lstrip("_")


def pastable_source(function: Callable[..., Any]) -> str:
    """The source without its annotations, which name types that a notebook has not imported."""
    source = textwrap.dedent(inspect.getsource(function))
    if not source.startswith("def "):
        return source
    header, body = _header_and_body(source)
    for node in ast.walk(header):
        if isinstance(node, ast.arg):
            node.annotation = None
    name = public_name(function)
    body = re.sub(rf"(?<![\w.]){header.name}\(", f"{name}(", body)  # the function may call itself
    return f"def {name}({ast.unparse(header.args)}):{body}"


def _header_and_body(source: str) -> tuple[ast.FunctionDef, str]:
    """The body stays text, because a syntax tree has no comments."""
    for colon in re.finditer(":", source):
        with suppress(SyntaxError):  # this colon is inside the header
            (header,) = ast.parse(source[: colon.end()] + " ...").body
            if isinstance(header, ast.FunctionDef):
                return header, source[colon.end() :]
    raise ValueError(f"This is not the definition of a function: {source}")
