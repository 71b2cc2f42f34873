"""Comparing what a student's function returned with the expected result, and describing both briefly."""

import inspect
import reprlib
from collections.abc import Mapping
from decimal import Decimal
from math import inf
from numbers import Real
from typing import Any

import numpy as np

MOST_PARTS = 6  # a longer tuple is one vector, and not several results
LONGEST_TEXT = 300  # characters
NOT_CORRECT = (
    "Your result is not correct yet. Below is the smallest input on which it differs from the expected "
    "result. Work through this input by hand, or read a hint."
)


def same(a: Any, b: Any, exactly: bool = False) -> bool:
    """Whether two values agree, apart from rounding errors unless `exactly` is set. NaN agrees with NaN."""
    if isinstance(a, BaseException) or isinstance(b, BaseException):
        return type(a) is type(b) and str(a) == str(b)
    left = _parts(a)
    right = _parts(b)
    if left is None and right is None:
        return _same_items(a, b, exactly)
    if left is None or right is None or _shapes(left) != _shapes(right):
        return False
    rtol, atol = (0, 0) if exactly else (1e-6, 1e-9)
    return all(np.allclose(u, v, rtol, atol, equal_nan=True) for u, v in zip(left, right, strict=True))


def _same_items(a: Any, b: Any, exactly: bool) -> bool:
    """Compare values that hold more than real numbers, such as a dict or a table with a column of text."""
    a, b = (np.asarray(value).tolist() if hasattr(value, "__array__") else value for value in (a, b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(same(a[key], b[key], exactly) for key in a)
    if isinstance(a, tuple | list) and isinstance(b, tuple | list):
        return len(a) == len(b) and all(same(u, v, exactly) for u, v in zip(a, b, strict=True))
    return a is b or (a == b) is True  # for some types, == gives something other than a truth value


def diagnose(given: Any, expected: Any) -> str:
    """What can be said about a wrong result that matches none of the usual mistakes."""
    if given is None:
        return "Your function returned nothing. Does it end with `return`?"
    if expected is None:
        return "Your function returned a value, and it should return nothing."
    wanted = _parts(expected)
    if wanted is None:
        return NOT_CORRECT
    got = _parts(given)
    if got is None and isinstance(given, tuple | list | np.ndarray):
        return f"Your function returned a `{type(given).__name__}` in which some item is not a real number."
    if got is None:
        return f"Your function returned a `{type(given).__name__}` where numbers are expected."
    if _shapes(got) != _shapes(wanted):
        return f"Your function gives {_describe(given)}, and it should give {_describe(expected)}."
    if any(np.isnan(part).any() for part in got):
        return "Your result contains NaN. The usual causes are 0/0, ∞ − ∞ and the mean of an empty array."
    if any(np.isinf(part).any() for part in got):
        return "Your result is infinite. Look for a division by zero, log(0) or an overflow in exp."
    return NOT_CORRECT


def as_text(value: Any) -> str:
    if isinstance(value, BaseException):
        return _shortened(f"{type(value).__name__}: {value}")
    if isinstance(value, tuple) and len(value) <= MOST_PARTS:
        return f"({', '.join(map(as_text, value))}{',' * (len(value) == 1)})"
    if inspect.isfunction(value):
        return value.__name__
    numbers = as_floats(value)
    if numbers is None:
        return _shortened(reprlib.repr(value))
    text = np.array2string(numbers, separator=", ", threshold=40, formatter={"float": "{:.7g}".format})
    return " ".join(text.split())


def as_floats(value: Any) -> np.ndarray | None:
    """The value as one array, if it holds only real numbers."""
    try:
        array = np.asarray(value)
    except ValueError:  # its items have different shapes
        return None
    if array.dtype.kind in "biuf":
        return array.astype(float)
    if all(isinstance(item, Real | Decimal) for item in array.flat):
        return np.reshape([_float(item) for item in array.flat], array.shape)
    return None


def _float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:  # a whole number or a fraction can be larger than any float
        return inf if number > 0 else -inf


def _parts(result: Any) -> list[np.ndarray] | None:
    """A result as arrays of numbers: one, or one for each item if the items have different shapes."""
    whole = as_floats(result)
    if whole is not None:
        return [whole]
    if not isinstance(result, tuple | list):
        return None
    parts = [part for part in map(as_floats, result) if part is not None]
    return parts if len(parts) == len(result) else None


def _shapes(parts: list[np.ndarray]) -> list[tuple[int, ...]]:
    return [part.shape for part in parts]


def _describe(result: Any) -> str:
    if not isinstance(result, tuple | list):
        shape = np.shape(result)
        return f"an array of shape {shape}" if shape else "one number"
    kind = type(result).__name__
    if not 0 < len(result) <= MOST_PARTS:
        return f"a {kind} of {len(result):,} items"
    parts = (_describe(np.asarray(item)) for item in result)
    return f"a {kind} ({', '.join(parts)})"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
