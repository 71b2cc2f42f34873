"""The panel that replays a solver's run, and the marks that its pictures of one step share."""

import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Choice, Features, LogSlider, Panel, Readout, Steps, Update, holds_points
from ...marks import Boundary, Ring, SizedDots, line
from ...solvers import LINEAR, ConvergenceWarning, Fit, Kernel
from ...solvers.smo import State
from ...style import INK, PURPLE
from .._datasets import points_from
from .._letter import Letter

KERNELS = {"linear": LINEAR, "RBF": Kernel("rbf")}
DATA_SETS = ("outlier", "separable", "overlapping", "moons", "clouds")
TOLERANCE = 1e-3  # of the KKT violation, as in LIBSVM
MAX_STEPS = 1000  # a longer run takes too long to record while the reader drags a point
MIN_CURVATURE = 1e-12  # a straight line is treated as a parabola whose maximum is far outside the picture
START_NOTE = "This is the start of the run. Every α is 0, so w = 0."
DONE = f"Done: the KKT violation is at most the tolerance, {TOLERANCE}."
KKT_VIOLATION = "KKT violation"


class Step(NamedTuple):
    """One step of a solver, and the problem that it solves. At the start, `before` and `after` are equal."""

    before: State
    after: State
    K: Array
    y: Array
    C: float


class StepPicture(Protocol):
    """The picture on the right of a `replay_panel`."""

    def circled_rows(self, step: Step) -> list[int]:
        """The rows of X to circle on the left. A pair is in the order i, j."""

    def show(self, step: Step) -> dict[str, object]:
        """Draw the step, and return its entries of the readout."""


def replay_panel(
    title: str,
    solver: Callable[..., Iterator[State]],
    make_picture: Callable[[Axes], StepPicture],
    X: Features | None,
    y: ArrayLike | None,
    *,
    picture_width: float,
    initial_step: int,
    alt: str,
) -> Panel:
    """A recorded run: the model after the chosen step, beside a detailed picture of that step."""

    @Cached
    def record(X: Array, y: Array, C: float, kernel: str) -> tuple[Array, list[State]]:
        K = KERNELS[kernel](X, X)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # the note reports it
            return K, list(solver(K, y, C, TOLERANCE, MAX_STEPS))

    def last_step(X: Array, y: Array, C: float, kernel: str) -> int:
        _, states = record(X, y, C, kernel)
        return len(states) - 1

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[6, picture_width])
        model_picture = _ModelPicture(left)
        step_picture = make_picture(right)

        def update(step: int, C: float, kernel: str, X: Array, y: Array) -> Readout:
            K, states = record(X, y, C, kernel)
            last = len(states) - 1
            before = states[max(step - 1, 0)]
            after = states[step]
            chosen = Step(before, after, K, y, C)
            model = Fit.from_coefficients(KERNELS[kernel], X, after.alpha * y, after.b)

            model_picture.show(X, y, model, after.alpha / C, step_picture.circled_rows(chosen))
            details = step_picture.show(chosen)

            if step == last:
                details["note"] = _final_note(after)
            return {
                "step": f"{step} of {last}",
                "D(α)": f"{after.dual:.4f}",
                KKT_VIOLATION: f"{after.violation:.3f}",
                **details,
            }

        return update

    return Panel(
        title,
        draw,
        alt=alt,
        points=points_from(DATA_SETS, X, y),
        step=Steps(last_step, initial_step),
        C=LogSlider(10**-0.5, 0.01, 100),
        kernel=Choice(list(KERNELS)),
    )


def _final_note(state: State) -> str:
    if state.violation <= TOLERANCE:
        return DONE
    return f"The run reached its limit of {MAX_STEPS:,} steps before the optimum."


class _ModelPicture:
    """The model and the points. The two points of a circled pair get the letters i and j."""

    def __init__(self, ax: Axes) -> None:
        holds_points(ax)
        ax.locator_params(integer=True)  # so that every data set's ticks fit the same space
        ax.set_title("The model after this step")
        self._boundary = Boundary(ax, margin=True)
        self._dots = SizedDots(ax)
        self._ring = Ring(ax, PURPLE)
        self._letters = [Letter(ax, "i"), Letter(ax, "j")]

    def show(self, X: Array, y: Array, model: Fit, weights: Array, circled: list[int]) -> None:
        self._boundary.show(model)
        self._dots.show(X, y, weights)
        self._ring.show(X[circled])
        if len(circled) == 2:
            obstacles = X
            for letter, row in zip(self._letters, circled, strict=True):
                obstacles = np.vstack([obstacles, letter.show(X[row], obstacles)])
        else:
            for letter in self._letters:
                letter.hide()


class StepMarks:
    """The path of a step, with markers at its start, at the unclipped maximum and at its end."""

    def __init__(self, ax: Axes) -> None:
        style = {"linestyle": "", "marker": "o", "mew": 2, "zorder": 5}
        self._path = line(ax, PURPLE, lw=5, gid="path")
        self._before = line(ax, INK, ms=10, mfc="white", label="before", gid="before", **style)
        self._maximum = line(
            ax, PURPLE, ms=17, mfc="none", label="unclipped\nmaximum", gid="maximum", **style
        )
        self._after = line(ax, PURPLE, ms=10, label="after", gid="after", **style)

    def show(self, path: Array, maximum: Array) -> None:
        """`path` has one row for each point along the step, and `maximum` is one point."""
        self._path.set_data(path.T)
        self._before.set_data(path[:1].T)
        self._maximum.set_data(maximum.reshape(2, 1))
        self._after.set_data(path[-1:].T)

    def hide(self) -> None:
        for mark in (self._path, self._before, self._maximum, self._after):
            mark.set_data([], [])


def legend_on_the_right(ax: Axes) -> None:
    """The legend belongs to the figure, so that it is painted only once."""
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside right center", handlelength=1.2)


def describe_change(old: float, new: float) -> str:
    return f"{old:.3f} → {new:.3f}"


def bound_name(alpha: float) -> str:
    """The name of the bound at which a clipped α lies."""
    return "0" if alpha == 0 else "C"
