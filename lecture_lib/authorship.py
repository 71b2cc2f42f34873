"""Nothing is called the student's unless it is."""

import inspect
from collections.abc import Callable
from typing import Any


def is_worked(function: Callable[..., Any]) -> bool:
    module = getattr(inspect.unwrap(function), "__module__", None) or ""
    return module.partition(".")[0] == __package__


def whose(function: Callable[..., Any], noun: str) -> str:
    """For example "your loop", or "the worked loop" if the function is one of the library's solutions."""
    return f"{'the worked' if is_worked(function) else 'your'} {noun}"
