"""The pictures of notebook 07."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from ..live.controls import Choice, LogSlider, Slider, Steps
from ..live.panel import Panel, Readout, Update
from ..live.points import plane
from ..live.style import GREY, INK, PALE, PURPLE
from ..models.kernels import Kernel
from ..models.losses import Array, zero_one
from ..models.smo import PairUpdate, State, bounds_on_b, coordinate_ascent, pair_update, smo
from ._fits import LINEAR, Fit, Remembered, fit_svm, points
from ._marks import CLASSES, Bands, Boundary, Dots, Ring, SizedDots, grid, label, line, segments

__all__ = ["floors_and_ceilings", "one_at_a_time", "two_at_a_time", "without_b"]

_KERNELS = {"linear": LINEAR, "RBF": Kernel("rbf")}
_TOL, _MAX_STEPS = 1e-3, 1000
_START = "Every α is 0, so w = 0. Press + 1 for the first step, or ▶ to play."

# Draws one step beside the plane, given the states before and after it, K, y and C.
Closeup = Callable[[State, State, Array, Array, float], dict[str, object]]


def _run_panel(
    title: str,
    solver: Callable[..., Iterator[State]],
    closeup: Callable[[Axes], Closeup],
    width: float,
    X: ArrayLike | None,
    y: ArrayLike | None,
    first: int,
    alt: str,
) -> Panel:
    """A recorded run: the model so far, beside a close-up of the chosen step."""

    @Remembered
    def record(X: Array, y: Array, C: float, kernel: str) -> tuple[Array, list[State]]:
        K = _KERNELS[kernel](X, X)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # the last step says it
            return K, list(solver(K, y, C, _TOL, _MAX_STEPS))

    def draw(figure: Figure) -> Update:
        ax, beside = figure.subplots(1, 2, width_ratios=[6, width])
        ax.locator_params(integer=True)  # so that every data set's ticks fit the same space
        ax.set_title("The model so far. Size shows α")
        boundary, dots, ring = Boundary(ax, margin=True), SizedDots(ax), Ring(ax, PURPLE)
        tag = {"linestyle": "", "ms": 17, "mew": 0.5, "zorder": 6}
        aside = Affine2D().translate(1.05, 0.6)
        names = [line(ax, PURPLE, marker=MarkerStyle(f"${name}$", transform=aside), **tag) for name in "ij"]
        show = closeup(beside)

        def update(step: int, C: float, kernel: str, X: Array, y: Array) -> Readout:
            K, run = record(X, y, C, kernel)
            now, last = run[step], len(run) - 1
            beta, moved = now.alpha * y, X[list(now.moved)]
            model = Fit(_KERNELS[kernel], X, beta, beta @ X, now.b, now.wz + now.b, now.dual)
            x1, x2 = grid(ax, 2 if kernel == "linear" else 64)
            boundary(x1, x2, model.on_grid(x1, x2))
            dots(X, y, now.alpha / C)
            ring(moved)
            for k, name in enumerate(names):
                name.set_data(moved[k : k + 1].T if len(moved) == 2 else ([], []))
            readout = {"step": f"{step} of {last}", "D(α)": f"{now.dual:.4f}"}
            readout |= {"violation": f"{now.violation:.3f}"}
            details = show(run[max(step - 1, 0)], now, K, y, C)
            if step == last:
                details["note"] = (
                    f"Done: the violation is within the tolerance, {_TOL}."
                    if now.violation <= _TOL
                    else f"Stopped at the limit of {_MAX_STEPS:,} steps, short of the optimum. Lower C."
                )
            return readout | details

        return update

    return Panel(
        title,
        draw,
        alt=alt,
        points=points(X, y, "outlier", "separable", "overlapping", "moons"),
        step=Steps(lambda X, y, C, kernel: len(record(X, y, C, kernel)[1]) - 1, first),
        C=LogSlider(10**-0.5, 0.01, 100),
        kernel=Choice(list(_KERNELS)),
    )


def _move_marks(ax: Axes) -> Callable[[Array], None]:
    """Called with three rows: where a step starts, where it would like to go, and where it lands."""
    style = {"linestyle": "", "marker": "o", "mew": 2, "zorder": 5}
    marks = [
        line(ax, INK, ms=10, mfc="white", label="before", **style),
        line(ax, PURPLE, ms=17, mfc="none", label="the top", **style),
        line(ax, PURPLE, ms=10, label="after", **style),
    ]

    def move(places: Array) -> None:
        for k, mark in enumerate(marks):
            mark.set_data(places[k : k + 1].T)

    return move


def _legend(ax: Axes) -> None:
    """It belongs to the figure, so that it is painted only once."""
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside right center", handlelength=1.2)


def _parabola(ax: Axes) -> Closeup:
    shares = np.linspace(-0.8, 1.8, 131)  # of C
    ax.set(xlim=shares[[0, -1]], ylim=(-1.1, 0.15), yticks=[], xlabel="α of the ringed point", ylabel="D")
    ax.set_xticks([0, 1], ["0", "C"])
    ax.set_title("D, with every other α held still")
    ax.axvspan(0, 1, color=PALE, zorder=0)
    label(ax, 0.5, -1.05, "allowed", GREY, ha="center")
    curve, path, marks = line(ax), line(ax, PURPLE, lw=5), _move_marks(ax)
    _legend(ax)

    def show(before: State, after: State, K: Array, y: Array, C: float) -> dict[str, object]:
        if not after.moved:
            for artist in (curve, path):
                artist.set_data([], [])
            marks(np.empty((0, 2)))
            return {"note": _START}
        (n,) = after.moved
        old, new, slope = before.alpha[n], after.alpha[n], 1 - y[n] * before.wz[n]
        top = old + slope / max(K[n, n], 1e-12)

        def gain(alpha: Array) -> Array:
            return slope * (alpha - old) - K[n, n] * (alpha - old) ** 2 / 2

        def on_curve(alpha: Array) -> Array:
            visible = gain(C * shares)
            return np.array([alpha / C, (gain(alpha) - visible.max()) / np.ptp(visible)])

        curve.set_data(on_curve(C * shares))
        path.set_data(on_curve(np.linspace(old, new, 30)))
        marks(on_curve(np.array([old, top, new])).T)
        wall = "C" if new else "0"
        note = "The top is inside the box, so this α goes all the way."
        return {
            "α": f"{old:.3f} → {new:.3f}",
            "note": note
            if 0 <= top <= C
            else f"Clipped: the top lies beyond the wall, so α stops at {wall}.",
        }

    return show


def _box(ax: Axes) -> Closeup:
    shares = np.linspace(-0.35, 1.35, 36)  # of C
    ax.set(xlim=shares[[0, -1]], ylim=shares[[0, -1]], aspect="equal", title="D, darker where higher")
    for axis, name in ((ax.xaxis, "i"), (ax.yaxis, "j")):
        axis.set_ticks([0, 1], ["0", "C"])
        axis.set_label_text(rf"$\alpha_{name}$", fontsize=19)
    levels = [-1, *np.linspace(0, 1, 9)[1:-1] ** 0.4, 2]  # closer near the top, where D is flat
    hills = Bands(ax, levels, [1 - k * np.array([0.05, 0.044, 0.036]) for k in range(8)])
    ax.add_artist(Rectangle((0, 0), 1, 1, fill=False, edgecolor=INK, lw=2))
    rail = line(ax, lw=1.5, linestyle="--", label="Σ αy = 0")
    path, marks = line(ax, PURPLE, lw=5), _move_marks(ax)
    _legend(ax)

    def show(before: State, after: State, K: Array, y: Array, C: float) -> dict[str, object]:
        if not after.moved:
            hills(shares, shares, np.zeros((len(shares),) * 2))
            for artist in (rail, path):
                artist.set_data([], [])
            marks(np.empty((0, 2)))
            return {"note": _START}
        pair = list(after.moved)
        old, new, slopes = before.alpha[pair], after.alpha[pair], 1 - (y * before.wz)[pair]
        Q, along = np.outer(y[pair], y[pair]) * K[np.ix_(pair, pair)], y[pair] * [1, -1]
        top = old + along * (slopes @ along) / max(float(along @ Q @ along), 1e-12)
        change = C * np.stack(np.meshgrid(shares, shares), axis=-1) - old
        gain = change @ slopes - ((change @ Q) * change).sum(axis=-1) / 2
        hills(shares, shares, (gain - gain.min()) / np.ptp(gain))
        rail.set_data((old / C + np.outer([-2, 2], along)).T)
        path.set_data(np.array([old, new]).T / C)
        marks(np.array([old, top, new]) / C)
        walls = [f"α{k} hits {'C' if a else '0'}" for k, a in zip("ᵢⱼ", new, strict=True) if a in (0, C)]
        clipped = (
            f"Clipped: the top of the line lies outside the box. The pair stops as {' and '.join(walls)}."
        )
        return {
            "αᵢ": f"{old[0]:.3f} → {new[0]:.3f}",
            "αⱼ": f"{old[1]:.3f} → {new[1]:.3f}",
            "note": clipped
            if walls
            else "The top of the line is inside the box, so the pair goes all the way.",
        }

    return show


def _cave(ax: Axes) -> Closeup:
    ax.set(xlim=(-0.03, 1.03), ylim=(-2.6, 2.6), xticks=[], yticks=range(-2, 3), ylabel="b")
    ax.set(xlabel="the points, side by side", title="b must be above each ▲, below each ▼")
    overlap = Rectangle((-1, 0), 3, 0, facecolor=(PURPLE, 0.2), edgecolor=PURPLE, lw=1.5, zorder=0.8)
    ax.add_artist(overlap)
    spikes = {
        (sign, side): (line(ax, color, lw=1.5), line(ax, color, linestyle="", marker=marker, ms=9, zorder=3))
        for sign, color, *_ in CLASSES
        for side, marker in ((-1, "^"), (1, "v"))
    }
    ring = Ring(ax, PURPLE)

    def show(before: State, after: State, K: Array, y: Array, C: float) -> dict[str, object]:
        floors, ceilings = bounds_on_b(after.alpha, y, after.wz, C)
        place = y.argsort(kind="stable").argsort() / (len(y) - 1)
        for (sign, side), (stems, tips) in spikes.items():
            bound = floors if side < 0 else ceilings
            ends = np.column_stack([place, bound.clip(-3, 3)])[(y == sign) & np.isfinite(bound)]
            stems.set_data(segments(ends, ends * [1, 0] + [0, 3 * side]))
            tips.set_data(ends.T)
        overlap.set(y=after.b - after.violation / 2, height=after.violation)
        ring(np.column_stack([place, y - after.wz])[list(after.moved)])
        return {
            "highest floor": f"{floors.max():z.3f}".replace("-", "−"),
            "lowest ceiling": f"{ceilings.min():z.3f}".replace("-", "−"),
            "note": "The ringed pair has just moved. " * bool(after.moved)
            + "A tip on each edge of the band goes next.",
        }

    return show


def one_at_a_time(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """A run of coordinate ascent, with the parabola that each step climbs."""
    alt = "One point is ringed. Its α climbs a parabola, and stops at the wall C before it reaches the top."
    return _run_panel("Coordinate ascent, step by step", coordinate_ascent, _parabola, 5, X, y, 3, alt)


def two_at_a_time(
    X: ArrayLike | None = None, y: ArrayLike | None = None, update: PairUpdate = pair_update
) -> Panel:
    """A run of SMO, with each step drawn in the box of its two α's."""
    alt = (
        "Two points are ringed. Over the contours of D, their α's move along a diagonal line "
        "and stop at the wall of a square box, short of the line's highest point."
    )
    return _run_panel("SMO, step by step", partial(smo, update=update), _box, 4, X, y, 8, alt)


def floors_and_ceilings(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """The same run, with the bound that each point sets on b."""
    alt = "Spikes rise from below and hang from above. They overlap in a band, which SMO closes step by step."
    return _run_panel("Is there room for b?", smo, _cave, 6.5, X, y, 2, alt)


def fit_without_b(X: Array, y: Array, C: float, kernel: Kernel = LINEAR, constant: float = 0.0) -> Fit:
    """The SVM with b = 0 on the kernel K + constant, fast enough for a slider.

    Give each z a mirror image −z of the other class, at half the price. By symmetry b = 0 is then
    optimal, so the solver that has a b finds the w of the model that has none.
    """
    Z = np.column_stack([kernel.rows(X), np.full(len(y), constant**0.5)])
    mirrored = fit_svm(np.vstack([Z, -Z]), np.r_[y, -y], C / 2)
    w, beta = mirrored.w, mirrored.alpha.reshape(2, -1).sum(axis=0) * y
    return Fit(kernel, X, beta, w[:-1], w[-1] * constant**0.5, Z @ w, mirrored.objective)


def without_b(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """The SVM with and without b as the data move away from the origin. The view moves with them."""
    rbf, C = _KERNELS["RBF"], 1.0

    def draw(figure: Figure) -> Update:
        axes = [plane(ax) for ax in figure.subplots(1, 2)]
        for ax, title in zip(axes, ("Linear kernel", "RBF kernel"), strict=True):
            ax.set(xticks=[], yticks=[], title=title)
        free = [Boundary(ax, label="with b") for ax in axes]
        tied = [Boundary(ax, PURPLE, lw=3.5, linestyle=(0, (2, 1.2)), label="without b") for ax in axes]
        dots = [Dots(ax) for ax in axes]
        cross = {"linestyle": "", "marker": "P", "ms": 17, "mec": "white", "zorder": 5, "label": "the origin"}
        origins = [line(ax, GREY, **cross) for ax in axes]
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
        # A shift changes neither an RBF kernel nor, but for b itself, a model that has a b.
        with_b = Remembered(lambda X, y: [fit_svm(X, y, C, kernel) for kernel in (LINEAR, rbf)])
        rbf_without_b = Remembered(lambda X, y, constant: fit_without_b(X, y, C, rbf, constant))

        def update(shift: float, kernel: str, X: Array, y: Array) -> Readout:
            constant = float(kernel == "K + 1")
            shifted = fit_without_b(X + [shift, 0], y, C, LINEAR, constant)
            in_view = replace(shifted, X=X, b=shifted.b + shift * shifted.w[0])
            fits = zip(with_b(X, y), (in_view, rbf_without_b(X, y, constant)), strict=True)
            readout: dict[str, object] = {}
            for k, (name, (one, other)) in enumerate(zip(_KERNELS, fits, strict=True)):
                x1, x2 = grid(axes[k], 64 if k else 2)
                free[k](x1, x2, one.on_grid(x1, x2))
                tied[k](x1, x2, other.on_grid(x1, x2))
                dots[k](X, y)
                origins[k].set_data([-shift], [0])
                wrong = [int(zero_one(y * fit.s).sum()) for fit in (one, other)]
                readout[f"{name}: mistakes with b, without"] = f"{wrong[0]}, {wrong[1]}"
            return readout | {
                "note": "The view travels with the data, so it is the origin that seems to move."
            }

        return update

    alt = (
        "Two classes, far to one side of the origin. A line forced through the origin misclassifies many, "
        "while the RBF boundary separates them with or without b."
    )
    return Panel(
        "Who needs b?",
        draw,
        alt=alt,
        points=points(X, y, "overlapping", "separable", "moons"),
        shift=Slider(3.5, -4, 4, step=0.1, label="shift the data by"),
        kernel=Choice(["K", "K + 1"], label="without b, use"),
    )
