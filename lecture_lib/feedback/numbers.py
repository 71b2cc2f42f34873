"""Numbers, vectors, matrices and tables in the formulas of a problem."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

LARGEST_DENOMINATOR = 100
ROUNDING_ERROR = 1e-9
_FRACTION = r"\\frac\{\d+\}\{\d+\}"
_NEGATIVE = rf"\{{-(?:[\d.]+|{_FRACTION})\}}"
_AFTER_OPERATOR = re.compile(rf"((?:[-+−·/]|\\cdot|\\times)\s*)({_NEGATIVE})")
_BEFORE_EXPONENT = re.compile(rf"(?<![_}}])({_NEGATIVE}|\{{{_FRACTION}\}})(?=\s*\^)")


def latex(value: Any, decimals: int = 3) -> str:
    """A number, a vector, a matrix, or a table (a dict of rows), for use in a formula.

    The result is in braces, so it can be an exponent or a part of a fraction as it is.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping):
        rows = [[name, *row] for name, row in value.items()]
        return rf"{{\begin{{array}}{{c|{'r' * (len(rows[0]) - 1)}}}{_rows(rows, decimals)}\end{{array}}}}"
    if np.ndim(value) == 2:
        return rf"{{\begin{{pmatrix}}{_rows(value, decimals)}\end{{pmatrix}}}}"
    if np.ndim(value) == 1:
        return f"{{({', '.join(latex(entry, decimals) for entry in value)})}}"
    return f"{{{_number(value, decimals)}}}"


def with_parentheses(text: str) -> str:
    """The numbers from `latex` as they are written by hand: 3 · (−2), (−2)² and (1/3)²."""
    text = _AFTER_OPERATOR.sub(lambda match: match[1] + _in_parentheses(match[2]), text)
    return _BEFORE_EXPONENT.sub(lambda match: _in_parentheses(match[1]), text)


def _in_parentheses(number: str) -> str:
    return rf"{{\left({number}\right)}}" if "frac" in number else f"{{({number})}}"


def _rows(rows: Any, decimals: int) -> str:
    return r" \\ ".join(" & ".join(latex(entry, decimals) for entry in row) for row in rows)


def _number(value: Any, decimals: int) -> str:
    if isinstance(value, Fraction):
        return _fraction(value)
    number = float(value)
    if not np.isfinite(number):
        raise ValueError(f"A problem cannot show the number {number}. Return None to reject such a draw.")
    fraction = Fraction(number).limit_denominator(LARGEST_DENOMINATOR)
    if _is_close(number, fraction) and not _is_close(number, round(number, 2)):
        return _fraction(fraction)
    if _is_close(number, round(number, 5)):
        return np.format_float_positional(round(number, 5) + 0, trim="-")  # adding 0 turns −0 into 0
    return f"{number:z.{decimals}f}"


def _fraction(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value.numerator)
    return rf"{'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def _is_close(number: float, other: float | Fraction) -> bool:
    return abs(number - other) < ROUNDING_ERROR
