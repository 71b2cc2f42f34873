"""Four optimizers for KLR: their decision boundaries, and their objectives after each step."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Features, LogSlider, Panel, Readout, Update
from ...marks import OUTDATED, Boundary, Dots, Tag, line, log_axis, spread_apart
from ...solvers import Fit, Kernel, descent, fit_logistic, logistic
from ...style import GREEN, GREY, INK, PURPLE
from .._datasets import points_from


class _Method(NamedTuple):
    name: str
    color: str
    linestyle: str


METHODS = (
    _Method("descent in β", PURPLE, ":"),
    _Method("SGD", GREY, "-."),
    _Method("descent in w", INK, "--"),
    _Method("Newton", GREEN, "-"),
)
KERNEL = Kernel("rbf")
LAST_STEP = 10_000
CONVERGED = 1e-6  # a method is done when its objective is this close to the minimum
MAX_OPERATIONS = 4 * 10**8  # for one method. A step takes about N² operations
FIRST_BATCH_SIZE = 8
SGD_ETA = 0.5
PLOTTED_STEPS = np.unique(np.geomspace(1, LAST_STEP, 120).round().astype(int))
TAG_SPACING = 0.48  # in powers of ten


def race(X: Features | None = None, y: ArrayLike | None = None, *, start_at: int = LAST_STEP) -> Panel:
    """Four optimizers from β = 0: their decision boundaries and their objectives after each step.

    `start_at` is the step that the panel shows first.
    """
    alt = "The decision boundaries of four optimizers, and their objectives against the number of steps."
    return Panel(
        "Four optimizers for KLR",
        _draw,
        alt=alt,
        points=points_from(("moons",), X, y),
        step=LogSlider(start_at, 1, LAST_STEP),
        lam=LogSlider(0.03, 1e-3, 1, label="λ"),
    )


def _draw(figure: Figure) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[5, 6])
    left.set_title("The decision boundary of each method")
    boundaries = [
        Boundary(left, method.color, resolution=40, linestyle=method.linestyle, gid=method.name)
        for method in METHODS
    ]
    dots = Dots(left, scale=0.75)
    convergence_plot = _ConvergencePlot(right)
    run_methods = Cached(_run_methods)

    def update(step: float, lam: float, X: Array, y: Array, hurry: bool) -> Readout:
        whole_runs = run_methods.unless_hurried(X, y, lam, hurry=hurry)

        dots.show(X, y)
        if whole_runs is None:
            for boundary in boundaries:
                boundary.hide()
            convergence_plot.set_opacity(OUTDATED)
            return {method.name: "…" for method in METHODS} | {
                "note": "The methods run again when you pause."
            }

        runs = [run.until(round(step)) for run in whole_runs]
        for boundary, run in zip(boundaries, runs, strict=True):
            boundary.show(Fit.from_coefficients(KERNEL, X, run.betas[-1]))
        convergence_plot.show(runs)
        progress = {method.name: _progress(run) for method, run in zip(METHODS, runs, strict=True)}
        return progress | {"note": _note(round(step), len(y))}

    return update


class _Run(NamedTuple):
    """Row t belongs to step t, and step 0 is the start."""

    betas: Array
    gaps: Array  # the objective minus its minimum

    @property
    def last_step(self) -> int:
        return len(self.gaps) - 1

    def until(self, step: int) -> "_Run":
        return _Run(self.betas[: step + 1], self.gaps[: step + 1])


def _run_methods(X: Array, y: Array, lam: float) -> list[_Run]:
    """One run for each of METHODS, in the same order."""
    K = KERNEL(X, X)
    minimum = fit_logistic(X, y, lam, KERNEL).objective
    largest_eta = len(y) / (4 * lam)  # keeps SGD's weight decay factor 1 − 2ηλ/N at ½ or more
    optimizers = (
        descent.descent_in_beta(K, y, lam),
        descent.sgd(K, y, lam, eta=min(SGD_ETA, largest_eta)),
        descent.descent_in_w(K, y, lam),
        descent.newton(K, y, lam),
    )
    return [_record(optimizer, K, y, lam, minimum) for optimizer in optimizers]


def _record(optimizer: Iterator[Array], K: Array, y: Array, lam: float, minimum: float) -> _Run:
    """The steps of an optimizer, until it converges or reaches the step limit."""
    iterates = islice(optimizer, _step_limit(len(y)) + 1)
    betas = []
    gaps = []
    for batch in _growing_batches(iterates):
        betas.append(batch)
        gaps.append(_objectives(batch, K, y, lam) - minimum)
        if gaps[-1].min() <= CONVERGED:
            break

    run = _Run(np.vstack(betas), np.concatenate(gaps).clip(min=CONVERGED))
    converged_steps = np.flatnonzero(run.gaps <= CONVERGED)
    return run.until(converged_steps[0]) if len(converged_steps) else run


def _growing_batches(iterates: Iterator[Array]) -> Iterator[Array]:
    """Large batches are faster to evaluate. The first ones are small, because Newton needs few steps."""
    size = FIRST_BATCH_SIZE
    while batch := list(islice(iterates, size)):
        yield np.array(batch)
        size *= 2


def _objectives(betas: Array, K: Array, y: Array, lam: float) -> Array:
    """KLR's objective for each row of `betas`."""
    scores = betas @ K
    return (lam * betas * scores + logistic(y * scores)).mean(axis=1)


def _step_limit(N: int) -> int:
    return min(LAST_STEP, MAX_OPERATIONS // N**2)


def _progress(run: _Run) -> str:
    if run.gaps[-1] <= CONVERGED:
        return f"done at {run.last_step:,}"
    return f"{run.gaps[-1]:.2g}"


def _note(step: int, N: int) -> str:
    if step > _step_limit(N):
        return f"With {N:,} points, each method stops after {_step_limit(N):,} steps."
    return "The numbers show the objective minus its minimum. A method is done when this reaches 10⁻⁶."


class _ConvergencePlot:
    """For each method, the objective minus its minimum against the step, with a dot at the last step."""

    def __init__(self, ax: Axes) -> None:
        log_axis(ax, "step", 1, 30 * LAST_STEP)  # with room for the names
        ax.set_xticks([1, 10, 100, 1000, 10_000])
        ax.set(yscale="log", ylim=(CONVERGED, 10), title="The objective minus its minimum")
        ax.set_yticks([1e-6, 1e-4, 1e-2, 1], ["10⁻⁶", "10⁻⁴", "10⁻²", "1"])
        self._curves = [
            line(ax, method.color, linestyle=method.linestyle, gid=method.name) for method in METHODS
        ]
        self._dots = [
            line(ax, method.color, marker="o", ms=10, clip_on=False, gid=f"{method.name} dot")
            for method in METHODS
        ]
        self._tags = [Tag(ax, method.name, method.color, (10, 2)) for method in METHODS]

    def show(self, runs: list[_Run]) -> None:
        # A logarithmic axis has no step 0, so the start is drawn at step 1.
        last_steps = np.maximum([run.last_step for run in runs], 1)
        last_gaps = np.minimum([run.gaps[-1] for run in runs], 1)  # leaves room for the names above
        tag_heights = 10 ** spread_apart(np.log10(last_gaps), TAG_SPACING)

        self.set_opacity(1)
        for curve, run in zip(self._curves, runs, strict=True):
            earlier_steps = PLOTTED_STEPS[run.last_step > PLOTTED_STEPS]
            steps = np.append(earlier_steps, run.last_step)
            curve.set_data(steps.clip(min=1), run.gaps[steps])
        for dot, step, gap in zip(self._dots, last_steps, last_gaps, strict=True):
            dot.set_data([step], [gap])
        for tag, step, height in zip(self._tags, last_steps, tag_heights, strict=True):
            tag.show(step, height)

    def set_opacity(self, opacity: float) -> None:
        for artist in (*self._curves, *self._dots):
            artist.set_alpha(opacity)
