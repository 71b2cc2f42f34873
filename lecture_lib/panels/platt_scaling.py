"""The pictures of notebook 03."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from ..data.samples import dataset
from ..live.controls import Choice, LogSlider, Slider
from ..live.panel import Panel, Readout, Update
from ..live.style import BLUE, GREEN, GREY, ORANGE, PURPLE
from ..models.kernels import Kernel
from ..models.losses import Array, logistic, theta
from ..models.platt import fit_platt
from ._fits import Remembered, fit_svm, out_of_fold, points, tested_on, train_and_test
from ._marks import Boundary, Dots, Ring, grid, is_flat, label, line, probability_surface
from ._reliability import Reliability, reliability_axes

__all__ = ["fit_by_hand", "honest_scores", "probabilities", "verdict_and_probability"]


class ScoreHistograms:
    """The scores of each class at its own label's height: orange stands on 0, and blue hangs from 1."""

    def __init__(self, ax: Axes, reach: float, bins: int = 25) -> None:
        ax.set(xlim=(-reach, reach), ylim=(-0.02, 1.02), yticks=[0, 0.5, 1], xlabel="SVM score s")
        self._edges = np.linspace(-reach, reach, bins + 1)
        self._bars = [Polygon(np.zeros((1, 2)), facecolor=(color, 0.45), lw=0) for color in (ORANGE, BLUE)]
        for bars in self._bars:
            ax.add_artist(bars)

    def __call__(self, s: Array, y: Array) -> None:
        s = s.round(6).clip(*self._edges[[0, -1]])
        counts = np.array([np.histogram(s[y == sign], self._edges)[0] for sign in (-1, 1)])
        heights = np.pad((0.42 * counts / counts.max()).repeat(2, axis=1), ((0, 0), (1, 1)))
        for bars, outline in zip(self._bars, (heights[0], 1 - heights[1]), strict=True):
            bars.set_xy(np.column_stack([self._edges.repeat(2), outline]))


def _log_loss(log_odds: Array, y: Array) -> str:
    return f"{logistic(y * log_odds).mean():.3f}"


def verdict_and_probability() -> Panel:
    """Two new points that an SVM treats alike, and the probabilities that tell them apart."""

    def draw(figure: Figure) -> None:
        X, y = dataset("moons")
        svm, new = fit_svm(X, y, 1, Kernel("rbf")), np.array([[1.45, -1.05], [1.75, 1.25]])
        A, B = fit_platt(svm.s, y)
        verdicts = [f"{s:+.0f}".replace("-", "−") for s in np.sign(svm.score(new))]
        chances = [f"{p:.0%}" for p in theta(A * svm.score(new) + B)]
        left, right = figure.subplots(1, 2)
        for ax, title, texts in ((left, "What the SVM says", verdicts), (right, "What we want", chances)):
            ax.set(xlim=(-1.8, 3), ylim=(-1.4, 1.8), aspect="equal", xlabel="x₁", ylabel="x₂", title=title)
            s = svm.on_grid(*grid(ax, 100))
            probability_surface(ax)(*grid(ax, 100), 1e6 * s if ax is left else A * s + B)
            Dots(ax, 0.8)(X, y)
            Ring(ax)(new)
            for (x1, x2), text in zip(new, texts, strict=True):
                ax.text(x1, x2, "?", ha="center", va="center_baseline", weight="bold")
                ax.text(x1 + 0.2, x2, text, va="center_baseline", weight="bold", size=18)

    alt = "The SVM calls two new points blue. Probabilities show that one is nearly sure, the other in doubt."
    return Panel("A verdict is not a probability", draw, alt=alt)


def fit_by_hand() -> Panel:
    """θ(A·s + B) over the scores of the moons at C = 0.01, and its log-loss in the plane of A and B."""
    X, y = dataset("moons")
    s = fit_svm(X, y, 0.01, Kernel("rbf")).s
    best_A, best_B = fit_platt(s, y, smooth_targets=False)
    along = np.linspace(-0.25, 0.25, 101)

    def draw(figure: Figure) -> Update:
        ax, bowl = figure.subplots(1, 2, width_ratios=[3, 2])
        ScoreHistograms(ax, 0.25)(s, y)
        ax.set(title="The training scores, and a sigmoid", ylabel="θ(A·s + B)")
        ax.plot(along, theta(best_A * along + best_B), color=GREY, linestyle="--", zorder=1)
        label(ax, -0.245, 0.08, "best", GREY, weight="bold")
        curve, crossing = line(ax, PURPLE, lw=3.5), line(ax, PURPLE, lw=1.2)

        As, Bs = np.meshgrid(np.linspace(-7, 47, 55), np.linspace(-3.2, 3.2, 41))
        loss = logistic(y * (As[..., None] * s + Bs[..., None])).mean(axis=-1)
        levels = bowl.contour(As, Bs, loss, [0.35, 0.4, 0.5, 0.7, 1], colors="#B4BDC7", linewidths=1.2)
        bowl.clabel(levels, fontsize=12, colors=GREY, fmt="%g", zorder=0.6)
        levels.set_zorder(0.6)
        bowl.plot(best_A, best_B, color=GREY, marker="+", ms=16, mew=3, zorder=0.6)
        bowl.set(xlabel="A", ylabel="B", title="Its log-loss")
        here = line(bowl, PURPLE, marker="o", ms=12)

        def update(A: float, B: float) -> Readout:
            curve.set_data(along, theta(A * along + B))
            crossing.set_data(([-B / A] * 2, [0, 1]) if A else ([], []))
            here.set_data([A], [B])
            note = "The thin line marks where the probability is ½."
            return {
                "your log-loss": _log_loss(A * s + B, y),
                "the least possible": _log_loss(best_A * s + best_B, y),
                "boundary s = −B/A": -B / A if A else "none",
                "note": note if A > 0 else "With A ≤ 0, a higher score no longer means a likelier blue.",
            }

        return update

    alt = "Orange scores lie left of 0 and blue ones right. θ(s) is nearly flat, and the best sigmoid steep."
    A, B = Slider(1.0, -5, 45, step=0.5), Slider(0.0, -3, 3, step=0.05)
    return Panel("Fit the sigmoid by hand", draw, alt=alt, A=A, B=B)


def probabilities(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """The probability surface with both boundaries, and a reliability diagram on points not fitted."""

    def draw(figure: Figure) -> Update:
        plane, diagram = figure.subplots(1, 2, width_ratios=[3, 2])
        plane.set_title("Black: the SVM's boundary. Purple: Platt's.")
        surface, dots = probability_surface(plane), Dots(plane, 0.8)
        of_svm, of_platt = Boundary(plane, lw=2), Boundary(plane, PURPLE, lw=2)
        reliability_axes(diagram)
        diagram.set_title("Honest is on the diagonal")
        label(diagram, 0.02, 0.92, "Platt", PURPLE, weight="bold")
        label(diagram, 0.02, 0.82, "naive θ(s)", weight="bold")
        naive, platt = Reliability(diagram), Reliability(diagram, PURPLE)
        against = Remembered(lambda kernel, X_test, X: kernel(X_test, X))

        def update(C: float, gamma: float, shading: str, X: Array, y: Array, data: str) -> Readout:
            dots(X, y)
            X, y, X_test, y_test = train_and_test(X, y, data)
            svm = fit_svm(X, y, C, Kernel("rbf", gamma))
            A, B = fit_platt(0 * svm.s if is_flat(svm.s) else svm.s, y)
            x1, x2 = grid(plane, 56)
            s, s_test = svm.on_grid(x1, x2), against(svm.kernel, X_test, X) @ svm.beta + svm.b
            surface(x1, x2, A * s + B if shading == "Platt" else s)
            of_svm(x1, x2, s)
            of_platt(x1, x2, A * s + B)
            naive(theta(s_test), y_test)
            platt(theta(A * s_test + B), y_test)
            return {
                "A": A,
                "B": round(B, 2),
                "test log-loss, naive": _log_loss(s_test, y_test),
                "Platt": _log_loss(A * s_test + B, y_test),
                "note": f"Each shade is a tenth of probability. {tested_on(data)}",
            }

        return update

    alt = (
        "Probabilities shade from orange to blue across two moons. In the reliability diagram Platt's "
        "follow the diagonal, while the naive ones all huddle near one half."
    )
    return Panel(
        "Are the probabilities honest?",
        draw,
        alt=alt,
        points=points(X, y, "moons", "rings", "overlapping", "imbalanced"),
        C=LogSlider(0.01, 1e-3, 1e3),
        gamma=LogSlider(1, 0.1, 10, label="γ"),
        shading=Choice(["Platt", "naive"]),
    )


def honest_scores() -> Panel:
    """Sigmoids fitted to in-sample and to out-of-fold scores of the moons, against fresh points."""
    (X, y), (X_test, y_test) = dataset("moons"), dataset("moons", fresh=True)
    along = np.linspace(-2.5, 2.5, 201)

    def draw(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        seen, unseen = ScoreHistograms(left, 2.5), ScoreHistograms(right, 2.5)
        left.set(title="Scores of points that the SVM has seen", ylabel="probability of blue")
        right.set_title("Out of fold: points that it has not seen")
        for ax in (left, right):  # the end bars take in all that lies beyond
            ax.set_xticks([-2.4, -1, 0, 1, 2.4], ["lower", "−1", "0", "1", "higher"])
        label(left, -2.4, 0.8, "0/1 targets", GREEN, weight="bold")
        label(left, -2.4, 0.7, "smoothed", PURPLE, weight="bold")
        label(right, -2.4, 0.7, "smoothed", PURPLE, weight="bold")
        hard, smooth, held_out = line(left, GREEN), line(left, PURPLE), line(right, PURPLE)
        truths = [line(ax, marker="o", ms=8, linestyle="") for ax in (left, right)]
        folds, against = Remembered(out_of_fold), Remembered(lambda kernel: kernel(X_test, X))

        def update(C: float, gamma: float, hurry: bool) -> Readout:
            kernel = Kernel("rbf", gamma)
            svm = fit_svm(X, y, C, kernel)
            s_test = against(kernel) @ svm.beta + svm.b
            tenths = s_test.argsort().reshape(10, -1)
            for truth in truths:
                truth.set_data(s_test[tenths].mean(axis=1), (y_test[tenths] > 0).mean(axis=1))
            seen(svm.s, y)

            def fitted(curve: Line2D, s: Array, smooth_targets: bool) -> str:
                top, bottom = s[y < 0].max(), s[y > 0].min()
                if not smooth_targets and top <= bottom:  # A grows without end, and the sigmoid is a step
                    curve.set_data(along, along > (top + bottom) / 2)
                    return "no limit"
                A, B = fit_platt(s, y, smooth_targets)
                curve.set_data(along, theta(A * along + B))
                return _log_loss(A * s_test + B, y_test)

            ready = not hurry or folds.knows(X, y, C, kernel)
            held_out.set_alpha(1 if ready else 0.2)
            if ready:
                unseen(folds(X, y, C, kernel), y)
            return {
                "test log-loss, 0/1 targets": fitted(hard, svm.s, False),
                "smoothed": fitted(smooth, svm.s, True),
                "out of fold": fitted(held_out, folds(X, y, C, kernel), True) if ready else "…",
                "naive": _log_loss(s_test, y_test),
                "note": "A black dot is the share of blue among 200 fresh points with about that score.",
            }

        return update

    alt = (
        "The training scores pile up at −1 and +1 and give a sigmoid that is too steep. "
        "Out-of-fold scores overlap, and their sigmoid passes closer to what fresh points do."
    )
    C, gamma = LogSlider(100, 0.5, 1e3), LogSlider(10, 0.5, 20, label="γ")
    return Panel("The training scores flatter the SVM", draw, alt=alt, C=C, gamma=gamma)
