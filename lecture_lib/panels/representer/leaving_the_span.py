"""The mean loss and the regularizer as w = w∥ + w⊥ moves orthogonally to the span of the points."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, Panel, Points, Readout, Slider, Update
from ...marks import Dots, Tag, line, spread_apart
from ...solvers import fit_logistic, logistic, theta
from ...style import GREEN, GREY, INK, PALE, PURPLE
from .common import (
    ANGLE_TO_SPAN,
    ORIGIN,
    STAR,
    X_ON_A_LINE,
    Y_ON_A_LINE,
    angle_to_line,
    perpendicular,
    regularizer_contour,
)

EXPONENTS = {"L2": 2, "L1": 1}  # the p of the regularizer |w₁|ᵖ + |w₂|ᵖ
MAX_LENGTH = 0.8  # of w⊥
LENGTHS = np.linspace(-MAX_LENGTH, MAX_LENGTH, 161)
RANK_TOLERANCE = 1e-9  # a singular value counts as 0 below this fraction of the largest
SPAN_HALF_LENGTH = 99  # which is enough to cross the picture
TAG_RANGE = 0.02, 0.66  # three names that start at these heights still fit in the picture
TAG_SPACING = 0.06

SPAN_IS_A_LINE = (
    "The thick grey line is the span of the points. The star is the optimal w. "
    "The loss is logistic, and λ = 1."
)
SPAN_IS_THE_PLANE = (
    "These points span the whole plane, so w⊥ = 0 for every w. The dotted line now lies in the span."
)


def leaving_the_span(X: Features | None = None, y: ArrayLike | None = None) -> Panel:
    """The mean logistic loss and the regularizer as w moves orthogonally to the span. λ is 1."""
    alt = "As w moves orthogonally to the span, the mean loss is constant and the regularizer is a parabola."
    return Panel(
        "The effect of w⊥ on the objective",
        _draw,
        alt=alt,
        points=Points(X, y, {"on a line": (X_ON_A_LINE, Y_ON_A_LINE)}),
        aside=Slider(0.7, -MAX_LENGTH, MAX_LENGTH, step=0.02, label="signed length of w⊥"),
        penalty=Choice(list(EXPONENTS), label="regularizer"),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    weight_plot = _WeightPlot(left)
    objective_plot = _ObjectivePlot(right)
    optimal_w = Cached(_optimal_w)

    def update(aside: float, penalty: str, X: Array, y: Array) -> Readout:
        p = EXPONENTS[penalty]
        span = _span_of(X)
        normal = perpendicular(span.direction)
        optimum = optimal_w(X, y, p)
        w_parallel = (optimum @ span.direction) * span.direction
        w = w_parallel + aside * normal
        path = w_parallel + np.outer(LENGTHS, normal)  # every w that the slider can reach
        terms = _terms(w, X, y, p)
        angle = angle_to_line(optimum, span.direction) if span.is_line else 0

        weight_plot.show_points(X, y, span)
        weight_plot.show_w(w, w_parallel, p, span)
        weight_plot.show_path(path, optimum)
        objective_plot.show_curves(_terms(path, X, y, p))
        objective_plot.show_w(aside, terms)
        objective_plot.show_optimum(float(optimum @ normal), _terms(optimum, X, y, p))
        return {
            "mean loss": float(terms.mean_loss),
            "regularizer": float(terms.regularizer),
            "objective": float(terms.objective),
            ANGLE_TO_SPAN: f"{angle:.1f}°",
            "note": SPAN_IS_A_LINE if span.is_line else SPAN_IS_THE_PLANE,
        }

    return update


class _Span(NamedTuple):
    direction: Array  # the unit vector along which the points extend most
    is_line: bool  # if not, the points span the whole plane


def _span_of(X: Array) -> _Span:
    _, singular_values, directions = np.linalg.svd(X, full_matrices=False)
    direction = directions[0]
    if direction[0] < 0:  # the SVD may return either sign
        direction = -direction
    return _Span(direction, is_line=singular_values[1] <= RANK_TOLERANCE * singular_values[0])


class _Terms(NamedTuple):
    mean_loss: Array
    regularizer: Array  # divided by N
    objective: Array


def _terms(w: Array, X: Array, y: Array, p: int) -> _Terms:
    """The objective and its two terms, for one w or for each row of a matrix."""
    mean_loss = logistic(y * (w @ X.T)).mean(axis=-1)
    regularizer = (abs(w) ** p).sum(axis=-1) / len(y)
    return _Terms(mean_loss, regularizer, mean_loss + regularizer)


def _optimal_w(X: Array, y: Array, p: int) -> Array:
    """Minimize the regularizer plus the logistic losses.

    |w| has no derivative at 0. So for p = 1 we write w = u − v with u, v ≥ 0, and regularize u and v.
    """
    if p == 2:
        return fit_logistic(X, y, lam=1).w
    from scipy.optimize import minimize  # slow to import, and the lesson does not ask for the L1 option

    def objective_and_gradient(u_and_v: Array) -> tuple[float, Array]:
        u, v = u_and_v.reshape(2, 2)
        ys = y * (X @ (u - v))
        objective = u_and_v.sum() + logistic(ys).sum()
        loss_gradient = -(y * theta(-ys)) @ X  # with respect to w
        return float(objective), np.append(loss_gradient, -loss_gradient) + 1

    result = minimize(objective_and_gradient, np.zeros(4), jac=True, bounds=[(0, None)] * 4, tol=1e-14)
    u, v = result.x.reshape(2, 2)
    return u - v


class _WeightPlot:
    """The points, their span and the vector w, in one plane."""

    def __init__(self, ax: Axes) -> None:
        ax.set_title("The regularizer is constant on the closed curve")
        self._span = line(ax, PALE, lw=12, gid="span")
        self._contour = line(ax, PURPLE, lw=1.5, gid="same regularizer")
        self._path = line(ax, GREEN, linestyle=":", gid="path")
        self._components = line(ax, GREY, gid="components")
        self._w = line(ax, marker="o", markevery=[1], ms=10, zorder=5, gid="w")
        self._dots = Dots(ax, scale=1.3)
        self._optimum = line(ax, gid="optimum", **STAR)
        self._w_tag = Tag(ax, "w", INK, (9, 4))
        self._parallel_tag = Tag(ax, "w∥", GREY, (-13, -24))

    def show_points(self, X: Array, y: Array, span: _Span) -> None:
        self._dots.show(X, y)
        if span.is_line:
            self._span.set_data(np.outer(span.direction, [-SPAN_HALF_LENGTH, SPAN_HALF_LENGTH]))
        else:
            self._span.set_data([], [])

    def show_w(self, w: Array, w_parallel: Array, p: int, span: _Span) -> None:
        self._contour.set_data(regularizer_contour(w, p, vertices=81))
        self._components.set_data(np.column_stack([ORIGIN, w_parallel, w]))
        self._w.set_data(np.column_stack([ORIGIN, w]))
        self._w_tag.show(*w)
        if span.is_line:
            self._parallel_tag.show(*w_parallel)
        else:
            self._parallel_tag.show(np.nan, np.nan)  # NaN hides the tag

    def show_path(self, path: Array, optimum: Array) -> None:
        self._path.set_data(np.column_stack([path[0], path[-1]]))
        self._optimum.set_data(optimum[:, None])


class _ObjectivePlot:
    """The objective and its two terms against the signed length of w⊥."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-MAX_LENGTH, 2.2), ylim=(0, 0.8))  # with room for the names on the right
        ax.set(xticks=[-MAX_LENGTH, 0, MAX_LENGTH], xlabel="signed length of w⊥")
        ax.set_title("The objective along the dotted line")
        ax.axvline(0, color=PALE, lw=12, zorder=0)
        self._curves = [
            line(ax, GREEN, linestyle=":", gid="mean loss"),
            line(ax, PURPLE, gid="regularizer"),
            line(ax, INK, gid="objective"),
        ]
        self._tags = [
            Tag(ax, "mean loss (dotted)", GREEN),
            Tag(ax, "regularizer", PURPLE),
            Tag(ax, "objective", INK),
        ]
        self._current = line(ax, marker="o", ms=9, linestyle="", clip_on=False, gid="current values")
        self._optimum = line(ax, gid="optimum", **STAR)

    def show_curves(self, terms: _Terms) -> None:
        last_heights = np.array([heights[-1] for heights in terms])
        tag_heights = spread_apart(last_heights.clip(*TAG_RANGE), TAG_SPACING)
        for curve, heights in zip(self._curves, terms, strict=True):
            curve.set_data(LENGTHS, heights)
        for tag, height in zip(self._tags, tag_heights, strict=True):
            tag.show(MAX_LENGTH, height)

    def show_w(self, length: float, terms: _Terms) -> None:
        self._current.set_data(np.full(len(terms), length), np.array(terms))

    def show_optimum(self, length: float, terms: _Terms) -> None:
        self._optimum.set_data([length], [terms.objective])
