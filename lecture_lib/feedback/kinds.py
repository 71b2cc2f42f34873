"""Results that have the right values, but of a kind that other code cannot use in place of the worked one."""

from typing import Any

import numpy as np

from .calls import Case, Function, outcome_of

RIGHT_VALUES = "Your values are right, but"
NEEDS_INTEGERS = (
    f"{RIGHT_VALUES} they must be integers. For example, NumPy does not accept the float 2.0 as an index. "
    "Convert an array with `.astype(int)`, and one number with `int`."
)
NEEDS_TRUTH_VALUES = (
    f"{RIGHT_VALUES} they must be `True` and `False`. As an index, 1 and 0 would select other entries."
)
NEEDS_NUMBERS = f"{RIGHT_VALUES} they must be numbers, and not `True` and `False`. Multiply them by 1."
NEEDS_AN_ARRAY = f"{RIGHT_VALUES} later cells need a NumPy array, and you return a `{{}}`. Use `np.array`."
NEEDS_FLOATS = (
    f"{RIGHT_VALUES} later cells need ordinary floats. Convert an array with `.astype(float)`, and one "
    "number with `float`."
)


def wrong_kind_of_number(results: list[Any], expected: list[Any], worked: Function, cases: list[Case]) -> str:
    """A message, unless the results have integers and truth values where the worked solution has them."""
    # A formula such as 1 - ys gives integers only because a case has them. An index is always an integer.
    on_floats = [outcome_of(worked, _with_floats(case)).result for case in cases]
    samples = [_items(each, each) for each in expected + on_floats if not isinstance(each, BaseException)]
    always_integers = [all(_kind(item) in "iu" for item in items) for items in zip(*samples, strict=False)]

    for result, wanted in zip(results, expected, strict=True):
        items = zip(_items(result, wanted), _items(wanted, wanted), always_integers, strict=False)
        for item, wanted_item, needs_integers in items:
            if _kind(wanted_item) == "b" and _kind(item) != "b":
                return NEEDS_TRUTH_VALUES
            if _kind(wanted_item) != "b" and _kind(item) == "b":
                return NEEDS_NUMBERS
            if needs_integers and _kind(item) not in "iu":
                return NEEDS_INTEGERS
    return ""


def wrong_type(results: list[Any], expected: list[Any]) -> str:
    """A message, unless NumPy computes with the results as it does with the expected ones."""
    for result, wanted in zip(results, expected, strict=True):
        for item, wanted_item in zip(_items(result, wanted), _items(wanted, wanted), strict=False):
            if type(wanted_item) is np.ndarray and wanted_item.ndim and type(item) is not np.ndarray:
                return NEEDS_AN_ARRAY.format(type(item).__name__)
            if _kind(wanted_item) != "O" and _kind(item) == "O":
                return NEEDS_FLOATS
    return ""


def with_numpy_results(function: Function, expected: Any) -> Function:
    """The function for a panel, which then need not allow for lists or fractions. `expected` is a sample."""

    def converted(*values: Any, **named_values: Any) -> Any:
        result = function(*values, **named_values)
        if isinstance(expected, tuple):
            return tuple(map(_like, result, expected))
        return _like(result, expected)

    return converted


def _like(item: Any, wanted: Any) -> Any:
    if not isinstance(wanted, np.ndarray | np.number | float) or _kind(wanted) not in "biuf":
        return item
    return np.asarray(item, dtype=float if _kind(item) == "O" else None)[()]


def _items(result: Any, wanted: Any) -> list[Any]:
    return list(result) if isinstance(wanted, tuple) else [result]


def _kind(value: Any) -> str:
    """NumPy's letter for the kind: b for truth values, i and u for integers, f for floats, O for objects."""
    try:
        return np.asarray(value).dtype.kind
    except ValueError:  # its items have different shapes
        return "O"


def _with_floats(case: Case) -> Case:
    return tuple(
        value * 1.0 if isinstance(value, int | np.number | np.ndarray) and _kind(value) in "iu" else value
        for value in case
    )
