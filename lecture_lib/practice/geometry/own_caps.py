"""Exercise 2: the furthest point of a reduced hull in which each point has its own upper bound."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Slider, Update
from ...marks import Dots, Ring, line
from ...panels._datasets import points_from
from ...style import BLUE, ORANGE
from .._cases import round_numbers

ANGLES = np.linspace(0, 2 * np.pi, 61)  # the last direction repeats the first, which closes the outline
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def _furthest_point(X: Array, caps: Array, direction: Array) -> Array:
    u = np.zeros(len(X))
    remaining = 1.0
    for n in np.argsort(-X @ direction):  # the furthest point comes first
        u[n] = min(caps[n], remaining)
        remaining -= u[n]
    return u @ X


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0], [4, 0], [2, 2]]), np.array([0.75, 0.25, 0.5]), np.array([1.0, 0])
    for N, features in ((4, 2), (6, 2), (9, 3)):
        direction = rng.normal(size=features).round(2)  # not round, so that no two points tie
        X = round_numbers(rng, N, features)
        caps = rng.permutation(np.linspace(0.1, 0.6, N).round(2))
        yield X, caps, direction
    yield rng.normal(size=(3, 2)).round(3), np.array([3, 2, 4]) / 7, np.array([0.5, 1.0])


def _picture(furthest_point: Function) -> Panel:
    return Panel(
        "An upper bound for each point",
        partial(_draw, furthest_point=furthest_point),
        alt="The positive reduced hull does not reach an outlier that has a small upper bound.",
        points=points_from(("outlier",)),
        trust=Slider(0.3, 0, 1, step=0.02, label="τ of the circled point"),
        cap=LogSlider(1, 0.1, 1, step=0.02, label="τ of the others"),
    )


def _draw(figure: Figure, furthest_point: Function) -> Update:
    ax = figure.subplots()
    ax.set_title("Each outline connects the results of your function for 60 directions")
    positive_hull = line(ax, BLUE, gid="positive hull")
    negative_hull = line(ax, ORANGE, gid="negative hull")
    dots = Dots(ax)
    ring = Ring(ax)

    def update(trust: float, cap: float, X: Array, y: Array, ringed: int | None) -> Readout:
        circled = 0 if ringed is None else ringed  # the first row is the outlier
        caps = np.full(len(y), cap, dtype=float)
        caps[circled] = trust
        positive_outline = _outline(furthest_point, X[y > 0], caps[y > 0])
        negative_outline = _outline(furthest_point, X[y < 0], caps[y < 0])

        positive_hull.set_data(positive_outline.T)
        negative_hull.set_data(negative_outline.T)
        dots.show(X, y)
        ring.show(X[circled])
        if len(positive_outline) == 0 or len(negative_outline) == 0:
            return "The upper bounds of one class sum to less than 1, so its reduced hull is empty."
        return "The first slider sets the upper bound of the circled point. Drag another point to circle it."

    return update


def _outline(furthest_point: Function, X: Array, caps: Array) -> Array:
    """The furthest point in each direction, as a row. An empty hull gives no rows."""
    if caps.sum() < 1:
        return np.empty((0, 2))
    return np.array([furthest_point(X, caps, direction) for direction in DIRECTIONS])


own_caps = Exercise(
    _furthest_point,
    cases=_cases,
    hints=[
        "`X @ direction` gives $v^\\top x_n$ for every point. Which point should get the largest possible "
        "coefficient?",
        r"Visit the points in decreasing order of $v^\top x_n$. Make each coefficient as large as its upper "
        "bound allows, until the coefficients sum to 1.",
        "Start with an array `u` of zeros, and with `remaining = 1`. For each point `n` in that order, set "
        "`u[n] = min(caps[n], remaining)`, and subtract `u[n]` from `remaining`. Return `u @ X`.",
    ],
    mistakes={
        "You found the furthest point in the opposite direction. `np.argsort` sorts in increasing order.": (
            lambda X, caps, direction: _furthest_point(X, caps, -direction)
        ),
        "You returned the furthest training point. "
        "That needs a coefficient of 1, which exceeds its upper bound.": (
            lambda X, caps, direction: X[np.argmax(X @ direction)]
        ),
        "You sorted the points but not their upper bounds. Use the same order for `X` and `caps`.": (
            lambda X, caps, direction: _furthest_point(X[np.argsort(-X @ direction)], caps, direction)
        ),
    },
    picture=_picture,
)


def _furthest_first(X: Array, caps: Array, direction: Array) -> tuple[Array, Array]:
    """The points and their upper bounds, sorted so that the furthest point comes first."""
    order = np.argsort(-X @ direction)
    return X[order], caps[order]


@own_caps.mistake(
    "Your coefficients sum to more than 1. "
    "The last non-zero coefficient must be 1 minus the sum of the others."
)
def _sum_above_1(X: Array, caps: Array, direction: Array) -> Array:
    X, caps = _furthest_first(X, caps, direction)
    sum_of_earlier = caps.cumsum() - caps
    u = np.where(sum_of_earlier < 1, caps, 0)
    return u @ X


@own_caps.mistake(
    "Your coefficients sum to less than 1. When the next upper bound would make the sum exceed 1, "
    "give that point the coefficient that makes the sum exactly 1."
)
def _sum_below_1(X: Array, caps: Array, direction: Array) -> Array:
    X, caps = _furthest_first(X, caps, direction)
    u = np.where(caps.cumsum() <= 1, caps, 0)
    return u @ X


@own_caps.mistake(
    "You returned the coefficients, and they are correct. Return their convex combination, `u @ X`."
)
def _coefficients(X: Array, caps: Array, direction: Array) -> Array:
    u = np.zeros(len(X))
    for n in np.argsort(-X @ direction):
        u[n] = min(caps[n], 1 - u.sum())
    return u


@own_caps.mistake(
    "You divided the coefficients by their sum, which decreases the coefficients of the furthest points. "
    "Decrease only the last non-zero coefficient."
)
def _normalized(X: Array, caps: Array, direction: Array) -> Array:
    X, caps = _furthest_first(X, caps, direction)
    sum_of_earlier = caps.cumsum() - caps
    u = np.where(sum_of_earlier < 1, caps, 0)
    return u @ X / u.sum()
