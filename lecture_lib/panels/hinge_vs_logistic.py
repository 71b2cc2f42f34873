"""The pictures of notebook 02."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike
from scipy.special import logit

from ..live.controls import Choice, LogSlider, Slider, Steps
from ..live.panel import Panel, Readout, Update
from ..live.points import plane
from ..live.style import GREEN, GREY, INK, PURPLE
from ..models.losses import Array, hinge, logistic, theta, zero_one
from ..models.perceptron import pla
from ._fits import Remembered, fit_logistic, fit_svm, points
from ._marks import Boundary, Dots, Ring, SizedDots, grid, is_flat, label, line

__all__ = ["expected_loss", "four_learners", "three_losses", "two_boundaries"]

_UPDATES = 100


def three_losses() -> Panel:
    """The 0/1, hinge and logistic losses, and how hard each pulls on a point at ys."""
    along = np.linspace(-3, 3, 121)
    dip = np.linspace(-np.log(np.e - 1), 0, 12)  # where ln(1 + exp(−ys)) < 1 on a mistake

    def draw(figure: Figure) -> Update:
        losses, pulls = figure.subplots(1, 2, width_ratios=[6, 5])
        losses.set(xlim=(-3, 3), ylim=(-0.15, 4), yticks=range(5), title="What a point pays", ylabel="loss")
        pulls.set(xlim=(-3, 3), ylim=(-0.06, 1.6), yticks=[0, 0.5, 1, 1.5], ylabel="−slope")
        pulls.set_title("How hard it pulls")
        for ax in (losses, pulls):
            ax.set_xlabel("←  wrong        ys        correct  →")
        losses.plot([-3, 0, 0, 3], [1, 1, 0, 0], color=GREY, lw=4, zorder=0.6)
        losses.plot([-3, 1, 3], [4, 0, 0], color=INK, zorder=0.6)
        pulls.plot([-3, 3], [0, 0], color=GREY, lw=4, zorder=0.6)
        pulls.plot([-3, 1, 1, 3], [1, 1, 0, 0], color=INK, zorder=0.6)
        label(losses, -2.9, 0.65, "0/1", GREY, weight="bold")
        label(losses, -0.6, 1.8, "hinge", weight="bold")
        label(losses, 1.5, 0.5, "logistic", GREEN, weight="bold")
        label(pulls, -2.9, 0.07, "0/1", GREY, weight="bold")
        label(pulls, 0.1, 1.06, "hinge", weight="bold")
        label(pulls, 1.5, 0.33, "logistic", GREEN, weight="bold")
        curves = [line(ax, GREEN) for ax in (losses, pulls)]
        too_low = line(losses, PURPLE, lw=7, solid_capstyle="butt")
        markers = [
            [line(ax, color, marker="o", ms=size, clip_on=False) for ax in (losses, pulls)]
            for color, size in ((GREY, 15), (INK, 13), (GREEN, 10))
        ]

        def update(ys: float, logarithm: str) -> Readout:
            natural, at = logarithm == "ln", np.array([ys])
            unit = 1 if natural else np.log(2)
            curves[0].set_data(along, logistic(along) / unit)
            curves[1].set_data(along, theta(-along) / unit)
            too_low.set_data((dip, logistic(dip)) if natural else ([], []))
            paid = zero_one(at), hinge(at), logistic(at) / unit
            pulled = 0 * at, 1.0 * (at < 1), theta(-at) / unit
            for (on_loss, on_pull), loss, pull in zip(markers, paid, pulled, strict=True):
                on_loss.set_data(at, loss)
                on_pull.set_data(at, pull)
            note = "Neither curve ever dips below the 0/1 step."
            if natural:
                note = f"Purple: for ys from −{-dip[0]:.3f} to 0, a mistake costs less than 1."
            return {"0/1": paid[0][0], "hinge": paid[1][0], "logistic": paid[2][0], "note": note}

        return update

    alt = (
        "The hinge and the logistic loss lie above the 0/1 step. Beside them, the hinge's pull drops "
        "from 1 to 0 at ys = 1, while the logistic pull fades smoothly."
    )
    ys = Slider(-1.0, -2.6, 3, step=0.05)
    return Panel("Three losses", draw, alt=alt, ys=ys, logarithm=Choice(["log₂", "ln"]))


def _pla_run(X: Array, y: Array) -> tuple[Array, Array]:
    """PLA's (w₁, w₂, b) from the start on, and the training error of each."""
    Z = np.column_stack([X, np.ones(len(X))])
    visited = np.array([np.zeros(3), *(w for w, _ in pla(Z, y, _UPDATES))])
    return visited, zero_one(y * (visited @ Z.T)).mean(axis=1)


def four_learners(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """PLA and pocket, update by update, beside the SVM and logistic regression at C = 1."""
    run = Remembered(_pla_run)
    convex = Remembered(lambda X, y: (fit_svm(X, y, 1), fit_logistic(X, y, 0.5, intercept=True)))
    learners = {"PLA": (PURPLE, ":"), "pocket": (PURPLE, "-"), "SVM": (INK, "-"), "logistic": (GREEN, "--")}

    def draw(figure: Figure) -> Update:
        ax, plot = figure.subplots(1, 2)
        boundaries = [Boundary(ax, color, linestyle=style) for color, style in learners.values()]
        dots = Dots(ax)
        plot.set(xlim=(0, _UPDATES), ylim=(-0.015, 0.6), xlabel="updates", ylabel="training error")
        plot.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        curves = [line(plot, color, linestyle=style, label=name) for name, (color, style) in learners.items()]
        figure.legend(loc="outside upper center", ncols=4)  # the lines move too far to carry their names
        curves[0].set(linewidth=1.5)
        now = line(plot, PURPLE, marker="o", ms=11, clip_on=False)

        def update(updates: int, X: Array, y: Array) -> Readout:
            visited, errors = run(X, y)
            so_far, (x1, x2) = errors[: updates + 1], grid(ax, 2)
            lines = [visited[updates], visited[so_far.argmin()], *(np.r_[f.w, f.b] for f in convex(X, y))]
            for boundary, (w1, w2, b) in zip(boundaries, lines, strict=True):
                boundary(x1, x2, w1 * x1 + w2 * x2[:, None] + b)
            dots(X, y)
            wrong = [zero_one(y * (X @ v[:2] + v[2])).mean() for v in lines]
            curves[0].set_data(np.arange(updates + 1), so_far)
            curves[1].set_data(np.arange(updates + 1), np.minimum.accumulate(so_far))
            for k in (2, 3):
                curves[k].set_data([0, _UPDATES], [wrong[k]] * 2)
            now.set_data([updates], [min(so_far[-1], 0.6)])
            note = "Pocket keeps the best line so far."
            note = note if so_far[-1] else "No mistake is left, so PLA stops."
            return {name: f"{e:.1%}" for name, e in zip(learners, wrong, strict=True)} | {"note": note}

        return update

    alt = "On overlapping classes PLA's error jumps up and down. Pocket, SVM and logistic lines stay close."
    return Panel(
        "Four ways to find a line",
        draw,
        alt=alt,
        points=points(X, y, "overlapping", "outlier", "separable"),
        updates=Steps(lambda X, y: len(run(X, y)[0]) - 1, 60),
    )


def two_boundaries(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """The SVM and logistic regression at C = 1/(2λ), with each point as large as its pull."""

    def draw(figure: Figure) -> Update:
        left, right = map(plane, figure.subplots(1, 2))
        left.set_title("SVM: hollow points do not pull")
        right.set_title("Logistic regression: every point pulls", color=GREEN)
        of_svm = Boundary(left, margin=True), Boundary(right, linestyle="--", lw=1.5)
        of_logistic = Boundary(left, GREEN, linestyle="--", lw=1.5), Boundary(right, GREEN)
        marks = [(SizedDots(ax), Ring(ax)) for ax in (left, right)]

        def update(C: float, X: Array, y: Array, ringed: int | None) -> Readout:
            fits = svm, ridge = fit_svm(X, y, C), fit_logistic(X, y, 1 / (2 * C), intercept=True)
            n = (y * ridge.s).argmin() if ringed is None else ringed
            for fit, boundaries, (dots, ring) in zip(fits, (of_svm, of_logistic), marks, strict=True):
                for boundary in boundaries:
                    boundary(*grid(left, 2), fit.on_grid(*grid(left, 2)))
                dots(X, y, np.maximum(fit.alpha / C, 0 if fit is svm else 1e-300))  # θ can underflow to 0
                ring(X[n])
            flat = is_flat(svm.s) or is_flat(ridge.s)
            turn = np.angle(complex(*svm.w) * complex(*ridge.w).conjugate(), deg=True)
            note = "A point's area grows with its pull. The dashed line is the other model's."
            return {
                "angle between": "none" if flat else f"{abs(turn):.1f}°",
                "‖w‖": " and ".join(f"{np.linalg.norm(fit.w):.2f}" for fit in fits),
                "ringed point's pull": " and ".join(f"{fit.alpha[n] / C:.2f}" for fit in fits),
                "note": "The SVM has w = 0: it gives every point the same score." if flat else note,
            }

        return update

    alt = "Two nearly equal lines. A few points hold the SVM's in place, and all of them the logistic one."
    return Panel(
        "Same penalty, two losses",
        draw,
        alt=alt,
        points=points(X, y, "outlier", "overlapping", "separable", "imbalanced"),
        C=LogSlider(1, 1e-3, 1e3, twin=("λ = 1/(2C)", 0.5)),
    )


def expected_loss() -> Panel:
    """Where a share p of the labels is +1: each loss's average against the score, and its best score."""
    along, shares = np.linspace(-4.2, 4.2, 169), np.linspace(0.015, 0.985, 195)

    def draw(figure: Figure) -> Update:
        losses, best = figure.subplots(1, 2)
        losses.set(xlim=(-4.2, 4.2), ylim=(-0.05, 2.5), xlabel="score s", title="Average loss at one spot")
        losses.set_xticks([-4, -1, 0, 1, 4])
        best.set(xlim=(0, 1), ylim=(-4.2, 4.2), xlabel="true probability p", yticks=[-4, -1, 0, 1, 4])
        best.set_title("The score that makes it least")
        best.plot([0, 0.5, 0.5, 1], [-1, -1, 1, 1], color=INK, zorder=0.6)
        best.plot(shares, logit(shares), color=GREEN, zorder=0.6)
        label(best, 0.03, -0.6, "hinge", weight="bold")
        label(best, 0.12, -3.1, "logistic", GREEN, weight="bold")
        marks = [
            [line(losses, color), *(line(ax, color, marker="o", ms=12) for ax in (losses, best))]
            for color in (INK, GREEN)
        ]

        def update(p: float) -> Readout:
            scores = np.sign(round(2 * p - 1, 9)), logit(p).round(9)
            for loss, s, (curve, lowest, chosen) in zip((hinge, logistic), scores, marks, strict=True):
                curve.set_data(along, p * loss(along) + (1 - p) * loss(-along))
                lowest.set_data([s], [p * loss(s) + (1 - p) * loss(-s)])
                chosen.set_data([p], [s])
            return {
                "hinge's best s": scores[0] or "any from −1 to 1",
                "logistic's best s": scores[1],
                "θ of that": theta(scores[1]),
                "note": "The logistic score gives p back. The hinge only says on which side of ½ it is.",
            }

        return update

    alt = "As p grows the best logistic score rises smoothly, while the best hinge score jumps from −1 to 1."
    return Panel("What does a score know?", draw, alt=alt, p=Slider(0.9, 0.02, 0.98, step=0.01))
