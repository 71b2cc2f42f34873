"""What the problems share: drawing easy numbers, and writing a calculation as one does on paper."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np

from ..arrays import Array
from ..feedback import latex
from ..solvers import theta

T = TypeVar("T")

LOGARITHMS = r"Use $\ln 2 = 0.6931$, $\ln 3 = 1.0986$ and $\ln 5 = 1.6094$."
SIGMOID = r"$\theta(s) = 1/(1 + e^{-s})$"
# The rounded values in a statement change no answer by as much as this.
ROUNDING_EFFECT = 0.00045


def pick(rng: np.random.Generator, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def both_signs(*sizes: float) -> list[float]:
    return [sign * size for size in sizes for sign in (1, -1)]


def rounded_theta(s: Any) -> Array:
    """The values that `sigmoid_values` gives to the student."""
    return theta(np.asarray(s, dtype=float)).round(3)


def sigmoid_values(*scores: float) -> str:
    *values, last = (rf"$\theta({latex(s)}) = {latex(rounded_theta(s))}$" for s in scores)
    return f"The sigmoid function {SIGMOID} has the values {', '.join(values)} and {last}."


def can_be_rounded(*values: float) -> bool:
    """Whether a calculator and the rounded values of the statement give the same two decimal places."""
    return all(abs(value % 0.01 - 0.005) > ROUNDING_EFFECT for value in values)


def signed(labels: Iterable[float]) -> list[str]:
    return [f"{label:+.0f}" for label in labels]


def numbered(rows: dict[str, Any]) -> str:
    """A table with a column for each point, on its own line."""
    count = len(next(iter(rows.values())))
    return f"$${latex({'n': range(1, count + 1)} | rows)}$$"


def added(terms: Iterable[Any]) -> str:
    return " + ".join(map(latex, terms))


def products(first: Iterable[Any], second: Iterable[Any]) -> str:
    """An inner product, term by term."""
    return " + ".join(rf"{latex(a)} \cdot {latex(b)}" for a, b in zip(first, second, strict=True))


def squares(terms: Iterable[float]) -> str:
    return " + ".join(f"{latex(term)}^2" for term in terms)


def equations(*lines: str) -> str:
    """One equation on each line, aligned at the first equals sign."""
    rows = r" \\ ".join(line.replace("=", "&=", 1) for line in lines)
    return rf"$$\begin{{aligned}}{rows}\end{{aligned}}$$"


def scores_written_out(rows: np.ndarray, weights: np.ndarray, b: float) -> str:
    """The equations for `rows @ weights + b`."""
    return equations(
        *(
            f"s_{n} = {products(weights, row)} + {latex(b)} = {latex(row @ weights + b)}"
            for n, row in enumerate(rows, 1)
        )
    )


def logistic_derivatives_written_out(y: Array, s: Array) -> str:
    """How the rounded derivative of each logistic loss follows from its score."""
    lines = (
        rf"d_{n} = {'-' if label > 0 else ''}\theta({latex(-ys)}) = {latex(-label * rounded_theta(-ys))}"
        for n, (label, ys) in enumerate(zip(y, y * s, strict=True), 1)
    )
    return (
        r"The loss of point $n$ has the derivative $d_n = -y_n\,\theta(-y_n s_n)$ with respect to its score. "
        rf"With $\theta(-s) = 1 - \theta(s)$, we get {equations(*lines)}"
    )
