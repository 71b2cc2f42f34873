"""The pictures of notebook 05."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ..data.samples import dataset
from ..live.controls import LogSlider
from ..live.panel import Panel, Readout, Update
from ..live.points import plane
from ..live.style import GREEN, GREY, INK, PALE, PURPLE
from ..models import descent
from ..models.kernels import Kernel
from ..models.losses import Array, logistic, theta
from ..models.platt import fit_platt
from ._fits import Fit, Remembered, fit_logistic, fit_svm, out_of_fold, points, tested_on, train_and_test
from ._marks import Boundary, Dots, Ring, SizedDots, grid, label, line, log_axis, probability_surface
from ._tag import Tag, apart

__all__ = ["every_point_has_a_say", "loss_against_lambda", "race", "two_routes"]

_SETS = ("moons", "rings", "overlapping", "outlier", "imbalanced")
_LAMBDA_RANGE = 1e-3, 100
_GRID = 48


def _gamma() -> LogSlider:
    return LogSlider(1, 0.1, 30, label="γ")


def two_routes(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """The probabilities of KLR beside those of an SVM with Platt scaling, with points sized by |β|/C."""

    def draw(figure: Figure) -> Update:
        left, right = (plane(ax) for ax in figure.subplots(1, 2, sharey=True))
        left.set_title("Kernel logistic regression", color=GREEN)
        right.set_title("SVM, shaded by Platt scaling")
        right.yaxis.label.set_visible(False)
        marks = [
            (probability_surface(ax), Boundary(ax, color), SizedDots(ax), Ring(ax))
            for ax, color in ((left, GREEN), (right, INK))
        ]
        held_out = Remembered(out_of_fold)

        def update(lam: float, gamma: float, X: Array, y: Array, ringed: int | None, hurry: bool) -> Readout:
            kernel, C, (x1, x2) = Kernel("rbf", gamma), 1 / (2 * lam), grid(left, _GRID)
            klr, svm = fit_logistic(X, y, lam, kernel), fit_svm(X, y, C, kernel)
            ready = not hurry or held_out.knows(X, y, C, kernel)  # the folds take five more fits
            A, B = fit_platt(held_out(X, y, C, kernel) if ready else svm.s, y)
            n = (y * klr.s).argmin() if ringed is None else ringed
            scores = [fit.on_grid(x1, x2) for fit in (klr, svm)]
            for fit, s, odds, (surface, boundary, dots, ring) in zip(
                (klr, svm), scores, (scores[0], A * scores[1] + B), marks, strict=True
            ):
                surface(x1, x2, odds)
                boundary(x1, x2, s)
                dots(X, y, np.sqrt(fit.alpha / C))  # the root tells the many small ones apart
                ring(X[n])
            note = "Each shade is a tenth of P(blue). Points grow with |β|, and a hollow one has β = 0."
            if not ready:
                note = (
                    "While you move, Platt is fitted on the training scores. Pause for the out-of-fold fit."
                )
            elif A < 0:
                note = "Platt's A is negative: on held-out points this SVM did no better than chance."
            p_klr, p_platt = theta(klr.s[n]), theta(A * svm.s[n] + B)
            return {
                "points with β ≠ 0": f"KLR {np.count_nonzero(klr.beta)}, SVM {np.count_nonzero(svm.beta)}",
                "P(blue) at the ringed point": f"KLR {p_klr:.2f}, Platt {p_platt:.2f}",
                "note": note,
            }

        return update

    alt = (
        "Two similar maps of probability. KLR's uses every point, and the SVM's only those near the boundary."
    )
    lam = LogSlider(0.03, *_LAMBDA_RANGE, label="λ", twin=("C = 1/(2λ)", 0.5))
    return Panel(
        "Two routes to a probability", draw, alt=alt, points=points(X, y, *_SETS), lam=lam, gamma=_gamma()
    )


def every_point_has_a_say() -> Panel:
    """|β|/C against ys on the moons: a step for the SVM, and θ(−ys) for KLR."""

    def draw(figure: Figure) -> None:
        (X, y), kernel, lam, ys = dataset("moons"), Kernel("rbf"), 0.1, np.linspace(-3, 5, 81)
        left, right = figure.subplots(1, 2, sharey=True)
        left.plot(ys, theta(-ys), color=GREEN)
        left.set_title("KLR: θ(−ys), which never reaches 0", color=GREEN)
        right.plot([-3, 1, 1, 5], [1, 1, 0, 0], color=INK)
        right.set_title("SVM: exactly 0 beyond the margin")
        left.set_ylabel("|β| / C")
        for ax, fit in (
            (left, fit_logistic(X, y, lam, kernel)),
            (right, fit_svm(X, y, 1 / (2 * lam), kernel)),
        ):
            ax.set(xlim=(-3, 5), ylim=(-0.06, 1.06), xlabel="ys")
            ax.axhline(0, color=PALE, zorder=0)
            Dots(ax)(np.column_stack([y * fit.s, 2 * lam * fit.alpha]), y)

    alt = (
        "KLR's coefficients lie on a smooth curve above zero. The SVM's lie on a step, most of them at zero."
    )
    return Panel("Each point's say, at λ = 0.1 and C = 5", draw, alt=alt)


def loss_against_lambda(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """KLR's probabilities beside its training and test log-loss over the whole range of λ."""
    lams, top = np.geomspace(*_LAMBDA_RANGE, 26), 0.8

    def losses(klr: Fit, y: Array, K_test: Array, y_test: Array) -> tuple[float, float]:
        return logistic(y * klr.s).mean(), logistic(y_test * (K_test @ klr.beta)).mean()

    def draw(figure: Figure) -> Update:
        space, plot = figure.subplots(1, 2, width_ratios=[6, 5])
        surface, boundary, dots = probability_surface(space), Boundary(space, GREEN), Dots(space)
        log_axis(plot, "λ", *_LAMBDA_RANGE)
        plot.set(ylim=(0, top), ylabel="log-loss")
        plot.axhline(np.log(2), color=GREY, lw=1, linestyle=":", zorder=0.5)
        label(plot, 0.02, 0.71, "always saying ½: ln 2", GREY)
        curves = [line(plot, color) for color in (GREY, PURPLE)]
        markers = [line(plot, color, marker="o", ms=11, clip_on=False) for color in (GREY, PURPLE)]
        tags = Tag(plot, "training", GREY, (8, -15)), Tag(plot, "test", PURPLE, (0, 14))
        block = Remembered(Kernel.__call__)

        @Remembered
        def sweep(kernel: Kernel, X: Array, y: Array, X_test: Array, y_test: Array) -> Array:
            K_test = block(kernel, X_test, X)
            return np.array([losses(fit_logistic(X, y, lam, kernel), y, K_test, y_test) for lam in lams])

        def update(lam: float, gamma: float, X: Array, y: Array, data: str, hurry: bool) -> Readout:
            kernel, (x1, x2) = Kernel("rbf", gamma), grid(space, _GRID)
            X_fit, y_fit, X_test, y_test = split = train_and_test(X, y, data)
            klr = fit_logistic(X_fit, y_fit, lam, kernel)
            s = klr.on_grid(x1, x2)
            surface(x1, x2, s)
            boundary(x1, x2, s)
            dots(X, y)
            now = losses(klr, y_fit, block(kernel, X_test, X_fit), y_test)
            ready = not hurry or sweep.knows(kernel, *split)
            for k, at in enumerate((13, 4)):
                markers[k].set_data([lam], [min(now[k], top)])
                curves[k].set_alpha(1 if ready else 0.2)
                if ready:
                    curve = sweep(kernel, *split)[:, k]
                    curves[k].set_data(lams, curve)
                    tags[k](lams[at], np.clip(curve[at], 0.06, top - 0.06))
            return {
                "training log-loss": f"{now[0]:.2f}",
                "test log-loss": f"{now[1]:.2f}",
                "note": tested_on(data),
            }

        return update

    alt = (
        "KLR's probabilities, and two curves over λ. The training loss only rises; the test loss dips first."
    )
    lam = LogSlider(0.03, *_LAMBDA_RANGE, label="λ")
    return Panel(
        "Too sure, or too timid", draw, alt=alt, points=points(X, y, *_SETS), lam=lam, gamma=_gamma()
    )


_RUNNERS = {"descent in β": PURPLE, "SGD": GREY, "descent in w": INK, "Newton": GREEN}
_LAST_STEP, _FINISH = 10_000, 1e-6


def _last_step(N: int) -> int:
    return min(_LAST_STEP, 4 * 10**8 // N**2)  # a large set gets a shorter race


def _record(run: Iterator[Array], K: Array, y: Array, lam: float, best: float) -> tuple[Array, Array]:
    """β after each step, and how far its objective is above the best, up to the finish."""
    last = _last_step(len(y))
    betas, gaps, ahead = [next(run)], np.empty(0), 8
    while len(gaps) <= last and not (gaps <= _FINISH).any():  # in growing batches, which are fast to score
        betas += [next(run) for _ in range(min(ahead, last + 1 - len(betas)))]
        new = np.array(betas[len(gaps) :])
        s, ahead = new @ K, 2 * ahead
        gaps = np.append(gaps, (lam * new * s + logistic(y * s)).mean(axis=1) - best)
    end = np.append(gaps[:-1] <= _FINISH, True).argmax() + 1
    return np.array(betas[:end]), gaps[:end].clip(_FINISH)


def race(X: ArrayLike | None = None, y: ArrayLike | None = None) -> Panel:
    """Four optimizers from β = 0: their boundaries, and their distance from the optimum, step by step."""
    kernel = Kernel("rbf")
    shown = np.unique(np.geomspace(1, _LAST_STEP, 120).round().astype(int))

    def run_all(X: Array, y: Array, lam: float) -> list[tuple[Array, Array]]:
        K, best = kernel(X, X), fit_logistic(X, y, lam, kernel).objective
        runs = (
            descent.descent_in_beta(K, y, lam),
            descent.sgd(K, y, lam, eta=min(0.5, len(y) / (4 * lam))),
            descent.descent_in_w(K, y, lam),
            descent.newton(K, y, lam),
        )
        return [_record(run, K, y, lam, best) for run in runs]

    def draw(figure: Figure) -> Update:
        space, plot = figure.subplots(1, 2, width_ratios=[5, 6])
        space.set_title("Each method's boundary so far")
        boundaries, dots = [Boundary(space, color) for color in _RUNNERS.values()], Dots(space, 0.75)
        log_axis(plot, "step", 1, 30 * _LAST_STEP)  # with room for the names
        plot.set_xticks(10 ** np.arange(5))
        plot.set(yscale="log", ylim=(_FINISH, 10), title="How far the objective is above its minimum")
        plot.set_yticks([1e-6, 1e-4, 1e-2, 1], ["10⁻⁶", "10⁻⁴", "10⁻²", "1"])
        curves = [line(plot, color) for color in _RUNNERS.values()]
        heads = [line(plot, color, marker="o", ms=10, clip_on=False) for color in _RUNNERS.values()]
        tags = [Tag(plot, name, color, (10, 2)) for name, color in _RUNNERS.items()]
        recorded = Remembered(run_all)

        def update(step: float, lam: float, X: Array, y: Array, hurry: bool) -> Readout:
            dots(X, y)
            ready, (x1, x2) = not hurry or recorded.knows(X, y, lam), grid(space, 40)
            for mark in (*curves, *heads):
                mark.set_alpha(1 if ready else 0.2)
            if not ready:
                for boundary in boundaries:
                    boundary(x1, x2, np.zeros((40, 40)))
                return dict.fromkeys(_RUNNERS, "…") | {"note": "The race is run again when you pause."}
            readout, ends = {}, np.empty((len(_RUNNERS), 2))
            for k, (name, (betas, gaps)) in enumerate(zip(_RUNNERS, recorded(X, y, lam), strict=True)):
                t = min(round(step), len(gaps) - 1)
                steps = np.append(shown[shown < t], t)
                curves[k].set_data(steps.clip(1), gaps[steps])
                ends[k] = max(t, 1), min(gaps[t], 1)
                heads[k].set_data(ends[k, :, None])
                so_far = Fit.of(kernel, X, betas[t])
                boundaries[k](x1, x2, so_far.on_grid(x1, x2))
                readout[name] = f"done at {t:,}" if gaps[t] <= _FINISH else f"{gaps[t]:.2g}"
            for tag, x, height in zip(tags, ends[:, 0], apart(np.log10(ends[:, 1]), 0.48), strict=True):
                tag(x, 10**height)
            note = "Done means within 10⁻⁶. A step costs about N for SGD, N² for descent and N³ for Newton."
            if round(step) > _last_step(len(y)):
                note = f"With {len(y):,} points the race stops after {_last_step(len(y)):,} steps."
            return readout | {"note": note}

        return update

    alt = "Newton's method reaches the optimum in a few steps, while gradient descent is still far above it."
    step, lam = LogSlider(_LAST_STEP, 1, _LAST_STEP), LogSlider(0.03, 1e-3, 1, label="λ")
    return Panel("The optimizers' race", draw, alt=alt, points=points(X, y, "moons"), step=step, lam=lam)
