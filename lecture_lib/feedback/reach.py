"""What a student's function is made of: the functions that it wraps, and those that it calls by name."""

import dis
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any

from .calls import Function


def reached_from(function: Function) -> list[Function]:
    """The function itself comes first. The search does not enter a function that was imported."""
    found = [function]
    entered = [function]
    for each in entered:  # this list grows during the loop
        wrapped = list(_wrapped_by(each))
        for part in [*wrapped, *_named_in(each)]:
            if callable(part) and not is_among(part, found):
                found.append(part)
                if is_among(part, wrapped) or _in_one_module(part, each):
                    entered.append(part)
    return found


def is_among(value: Any, values: list[Any]) -> bool:
    """Unlike `in`, this does not use `==`, which gives no single truth value for an array."""
    return any(value is each for each in values)


def _in_one_module(part: Function, caller: Function) -> bool:
    return not inspect.isfunction(part) or part.__module__ == caller.__module__


def _wrapped_by(function: Function) -> Iterator[Any]:
    if isinstance(function, partial):
        yield from (function.func, *function.args, *function.keywords.values())
    if inspect.ismethod(function):
        yield function.__func__
    if inspect.isfunction(function):
        for variable in function.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                yield variable.cell_contents
    if not inspect.isclass(function):  # a decorator, or an object such as `np.vectorize(f)`, keeps f here
        yield from getattr(function, "__dict__", {}).values()
        if inspect.isfunction(method := type(function).__call__):
            yield method


def _named_in(function: Function) -> Iterator[Any]:
    """The values of the function's global names, and of dotted names such as `learner.hinge`."""
    if not isinstance(function, FunctionType):
        return
    value = None
    for instruction in _instructions(function.__code__):
        if instruction.opname == "LOAD_GLOBAL":
            value = function.__globals__.get(instruction.argval)
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            value = getattr(value, "__dict__", {}).get(instruction.argval)
        else:
            value = None
        yield value


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
