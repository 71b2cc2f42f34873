"""Calling a student's function: on one case, and in the way that later cells call the worked solution."""

import inspect
import warnings
from collections.abc import Callable
from copy import deepcopy
from functools import wraps
from inspect import Parameter, Signature
from typing import Any, NamedTuple

Function = Callable[..., Any]
Case = tuple[Any, ...]


class Outcome(NamedTuple):
    result: Any  # what the function returned or raised
    arguments: Case  # as the function left them


def outcome_of(function: Function, case: Case) -> Outcome:
    """The function gets a copy of the case. Its warnings are left out: the result tells the same."""
    arguments = deepcopy(case)
    with warnings.catch_warnings(action="ignore"):
        try:
            return Outcome(function(*arguments), arguments)
        except (Exception, SystemExit) as error:  # not KeyboardInterrupt, which ends an endless loop
            return Outcome(error, arguments)


def accepts(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:
        pass  # some compiled functions have no signature
    return True


def changed_default(function: Function, wanted: list[Parameter]) -> Parameter | None:
    """The first wanted parameter to which the function gives another default value."""
    for own, parameter in zip(_parameters(function), wanted, strict=False):
        both_have_one = own.default is not own.empty and parameter.default is not parameter.empty
        if both_have_one and isinstance(parameter.default, int | float) and own.default != parameter.default:
            return parameter
    return None


def with_parameters(function: Function, wanted: list[Parameter]) -> Function:
    """The function under the wanted names and defaults, because later cells write calls such as `lam=1`."""
    if _ways_to_call(_parameters(function)[: len(wanted)]) == _ways_to_call(wanted):
        return function
    signature = Signature(wanted)

    @wraps(function, updated=())
    def renamed(*values: Any, **named_values: Any) -> Any:
        call = signature.bind(*values, **named_values)
        call.apply_defaults()
        return function(*call.args)

    vars(renamed)["__signature__"] = signature
    return renamed


def _parameters(function: Function) -> list[Parameter]:
    try:
        return list(inspect.signature(function, follow_wrapped=False).parameters.values())
    except ValueError:
        return []


def _ways_to_call(parameters: list[Parameter]) -> list[object]:
    return [(each.name, each.kind, each.default is each.empty) for each in parameters]
