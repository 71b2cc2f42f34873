"""Fun time for notebook 02."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize

from ..data.samples import dataset
from ..live.controls import LogSlider
from ..live.panel import Panel, Readout, Update
from ..live.points import Points
from ..live.style import GREEN, INK, PURPLE
from ..models.losses import Array, hinge, logistic, theta
from ..panels._fits import fit_logistic
from ..panels._marks import Boundary, Dots, grid, label, line
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["bound", "deleted_point", "noisy_labels", "no_overflow", "two_mistakes", "two_spots"]

bound = Quiz(
    r"A model's average of $\log_2(1 + e^{-ys})$ on the training set is 0.2. "
    "What do you know about its training error?",
    Wrong("It is 20%", "Correct points pay something too, and a bad mistake pays far more than 1."),
    Wrong("It is at least 20%", "The curve lies above the 0/1 step, not below. The error may well be 0."),
    Right("It is at most 20%", "Each mistake pays at least 1, and no point pays less than 0."),
    Wrong(
        "Nothing: the two measure different things",
        "They do, but one lies above the other at every $ys$, and so its average does too.",
    ),
)

two_mistakes = Quiz(
    "An SVM gets two points wrong, one at $ys = -1$ and one at $ys = -9$. How do their pulls compare?",
    Right("They are equal", r"Pull is slope, and the hinge's is the same for all $ys < 1$: $\alpha = C$."),
    Wrong(
        "The second pulls five times as hard",
        "It pays five times as much, 10 against 2. But what moves the line is the slope, not the height.",
    ),
    Wrong(
        "The second pulls nine times as hard",
        "A pull that grows with the miss belongs to squared errors. The hinge is a straight line there.",
    ),
    Wrong(
        "The second is too far away to pull",
        "A convex loss never gives up on a mistake. Only points far on their own side stop pulling.",
    ),
)

deleted_point = Quiz(
    r"A point has $ys = 2$ under both models. You delete it and fit again, with the same $C$ and $\lambda$. "
    "Which model changes?",
    Wrong("Neither", r"The logistic loss is never flat. This point pulled with $\theta(-2) \approx 0.12$."),
    Wrong("Both", "The hinge is flat beyond $ys = 1$. The SVM never felt this point, and does not miss it."),
    Wrong(
        "Only the SVM", r"The SVM hangs on a few points, but this is not one of them: it has $\alpha = 0$."
    ),
    Right("Only the logistic", r"Its pull there is $\theta(-2) \approx 0.12$. On the SVM it is exactly 0."),
)

two_spots = Quiz(
    "At one spot 70% of the labels are $+1$, and at another 95%. "
    "Given endless data and a flexible enough kernel, which scores does an SVM give them?",
    Wrong("0.7 and 0.95", "A score is not a probability, and nothing in the hinge makes it one."),
    Right("1 and 1", r"The average hinge is least at $s = 1$ for every $p$ between $\frac12$ and 1."),
    Wrong("0.85 and 2.94", r"Those are the log-odds $\ln\frac{p}{1-p}$, which logistic regression finds."),
    Wrong("0.4 and 0.9", "That is $2p - 1$, the average label, which least squares finds."),
)


def _scaled_cross_entropy(s: Array, y: Array) -> Array:
    ys = y * s
    # The hinge-like part is taken out, so exp only sees numbers up to 0. np.logaddexp(0, -ys) does the same.
    return (np.maximum(-ys, 0) + np.log1p(np.exp(-np.abs(ys)))) / np.log(2)


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.0, 2.0]), np.array([1.0, -1.0])
    yield round_numbers(rng, 5), labels(rng, 5)
    yield np.array([-1000.0, 1000.0]), np.array([1.0, 1.0])
    yield np.array([5000.0, -800.0, 2.0]), np.array([-1.0, -1.0, 1.0])


def _zoom_picture(loss: Function) -> Panel:
    along = np.linspace(-1, 1, 401)

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-1, 1), ylim=(-0.05, 1.4), xlabel="ys", ylabel="loss")
        ax.set_xticks([-1, 0, 1], ["−R", "0", "R"])
        ax.set_yticks([0, 1], ["0", "R"])
        label(ax, 0.4, 1.1, "yours, times ln 2", GREEN, weight="bold")
        label(ax, 0.4, 0.95, "hinge", weight="bold")
        theirs, yours = line(ax, INK, lw=5), line(ax, GREEN)

        def update(R: float) -> Readout:
            paid = np.asarray(loss(R * along, np.ones_like(along))) * np.log(2)
            theirs.set_data(along, hinge(R * along) / R)
            yours.set_data(along, paid / R)
            note = "Raise R to step back. From far enough away the two losses are one."
            return {"at ys = −R, yours": float(paid[0]), "hinge": 1.0 + R, "note": note}

        return update

    alt = "Your loss and the hinge from ys = −R to R. They merge as R grows."
    return Panel("The view from afar", draw, alt=alt, R=LogSlider(10, 3, 10_000))


def _for_0_1_labels(s: Array, t: Array) -> Array:
    return -(t * np.log2(theta(s)) + (1 - t) * np.log2(1 - theta(s)))


def _clipped_at(limit: float) -> Function:
    return lambda s, y: logistic(np.maximum(y * s, -limit)) / np.log(2)


no_overflow = Exercise(
    _scaled_cross_entropy,
    cases=_scores,
    hints=[
        r"Only a very negative $ys$ overflows. There, take $e^{-ys}$ out of the bracket $1 + e^{-ys}$.",
        r"For either sign, $\ln(1 + e^{-ys}) = \max(-ys, 0) + \ln(1 + e^{-|ys|})$. Then divide by $\ln 2$.",
        r"NumPy has this built in: `np.logaddexp(a, b)` is $\ln(e^a + e^b)$, and $1 = e^0$.",
    ],
    mistakes={
        r"That is the natural logarithm. Divide by $\ln 2$, so that $ys = 0$ costs exactly 1.": (
            lambda s, y: logistic(y * s)
        ),
        r"That is the natural logarithm: divide by $\ln 2$. Then see to $ys = -1000$, where it overflows.": (
            lambda s, y: np.log(1 + np.exp(-y * s))
        ),
        r"The formula is right, but it overflows: a float ends near $e^{709}$. Avoid computing $e^{-ys}$ "
        r"at very negative $ys$. Avoid $\theta(ys)$ too, which rounds to 0 there.": (
            lambda s, y: np.log2(1 + np.exp(-y * s))
        ),
        r"$-y\log p - (1 - y)\log(1 - p)$ is for labels 0 and 1. Ours are $\pm 1$: work with $ys$.": (
            _for_0_1_labels
        ),
        r"$\ln(1 + e^s) - ys$ is for labels 0 and 1. Ours are $\pm 1$, so the $ys$ goes in the exponent.": (
            lambda s, y: (logistic(-s) - y * s) / np.log(2)
        ),
        r"Right for small scores. But $\theta(s)$ rounds to 0 or 1 at large ones, so avoid it.": (
            lambda s, y: _for_0_1_labels(s, (y + 1) / 2)
        ),
        "The sign is flipped: yours charges the points that are correct. The exponent is $-ys$.": (
            lambda s, y: logistic(-y * s) / np.log(2)
        ),
        "The label is missing. A high score is good only if $y = +1$, so the loss depends on $ys$.": (
            lambda s, y: logistic(s) / np.log(2)
        ),
        r"You multiplied by $\ln 2$. To change the base, divide: $\log_2 u = \ln u / \ln 2$.": (
            lambda s, y: logistic(y * s) * np.log(2)
        ),
        r"The far left is off. There the loss is about $-ys / \ln 2$: the base changes there too.": (
            lambda s, y: np.where(y * s < -100, -y * s, logistic(y * s) / np.log(2))
        ),
        r"`np.logaddexp2(0, u)` is $\log_2(1 + 2^u)$. We need $e^u$ inside.": (
            lambda s, y: np.logaddexp2(0, -y * s)
        ),
        **{
            f"Clipping at {limit} stops the overflow, but it stops the loss too. On the far left the loss "
            "must keep growing, like $-ys$.": _clipped_at(limit)
            for limit in (30, 50, 100, 500, 700, 709)
        },
        "`np.logaddexp` exponentiates both of its arguments. To get a 1, pass 0.": (
            lambda s, y: np.logaddexp(1, -y * s) / np.log(2)
        ),
    },
    picture=_zoom_picture,
)


def _noisy_pull(ys: Array, eps: float) -> Array:
    likelihood = eps + (1 - 2 * eps) * theta(ys)
    return (1 - 2 * eps) * theta(ys) * theta(-ys) / likelihood


def _likelihood(ys: Array, eps: float) -> Array:
    return eps + (1 - 2 * eps) * theta(ys)


def _noisy_picture(pull: Function) -> Panel:
    along, C = np.linspace(-8, 5, 131), 3.0
    X, y = dataset("outlier")
    X[0] = -4.5, 2.8  # so far in that it can only be a wrong label

    def solve(X: Array, y: Array, eps: float) -> Array:
        V, penalized = y[:, None] * np.column_stack([X, np.ones(len(y))]), np.array([1.0, 1.0, 0.0])
        return minimize(
            lambda v: penalized @ v**2 / 2 - C * np.log(_likelihood(V @ v, eps)).sum(),
            np.zeros(3),
            jac=lambda v: penalized * v - C * np.asarray(pull(V @ v, eps)) @ V,
        ).x

    def draw(figure: Figure) -> Update:
        plane, plot = figure.subplots(1, 2, width_ratios=[6, 5])
        ordinary, yours, dots = Boundary(plane, GREEN), Boundary(plane, PURPLE), Dots(plane)
        plot.set(xlim=along[[0, -1]], ylim=(-0.04, 1.05), xlabel="ys", ylabel="pull")
        plot.plot(along, theta(-along), color=GREEN, zorder=0.6)
        label(plot, 1, 0.9, "logistic", GREEN, weight="bold")
        label(plot, 1, 0.8, "yours", PURPLE, weight="bold")
        curve = line(plot, PURPLE)

        def update(eps: float, X: Array, y: Array) -> Readout:
            (x1, x2), v = grid(plane, 2), solve(X, y, eps)
            ordinary(x1, x2, fit_logistic(X, y, 1 / (2 * C), intercept=True).on_grid(x1, x2))
            yours(x1, x2, v[0] * x1 + v[1] * x2[:, None] + v[2])
            dots(X, y)
            curve.set_data(along, pull(along, eps))
            return "Yours lets the stray point go. The price: it is not convex, so a drag can make it jump."

        return update

    alt = "Your pull falls back to 0 for bad mistakes, so your line ignores the stray point."
    eps = LogSlider(0.1, 0.001, 0.3, label="ε")
    return Panel(
        "A loss that lets go", draw, alt=alt, points=Points(choices={"mislabelled": (X, y)}), eps=eps
    )


noisy_labels = Exercise(
    _noisy_pull,
    cases=lambda rng: [
        (np.array([0.0]), 0.25),
        *((2 * round_numbers(rng, N), eps) for N, eps in ((3, 0.1), (5, 0.02), (4, 0.0))),
    ],
    hints=[
        r"The loss is $-\ln L$, so the pull is $L' / L$, with $L'$ the slope in $ys$.",
        r"The slope of $\theta(u)$ is $\theta(u)\,\theta(-u)$.",
        r"Test it at $\varepsilon = 0$, where it must become the logistic pull $\theta(-ys)$.",
    ],
    mistakes={
        "That is the slope of the loss. The pull is minus the slope, so it is never negative.": (
            lambda ys, eps: -_noisy_pull(ys, eps)
        ),
        r"That is the ordinary logistic pull. Yours must depend on $\varepsilon$.": lambda ys, eps: theta(
            -ys
        ),
        r"That is the slope of the probability $L$. The logarithm divides it by $L$.": (
            lambda ys, eps: _noisy_pull(ys, eps) * _likelihood(ys, eps)
        ),
        r"The chain rule has one more factor: the $1 - 2\varepsilon$ in front of $\theta$.": (
            lambda ys, eps: _noisy_pull(ys, eps) / (1 - 2 * eps)
        ),
        r"The logarithm does not split over a sum. Divide by all of $L$, with its $\varepsilon$.": (
            lambda ys, eps: (1 - 2 * eps) * theta(-ys)
        ),
        r"$1 - L$ is the pull only when $\varepsilon = 0$. Differentiate $-\ln L$ afresh.": (
            lambda ys, eps: 1 - _likelihood(ys, eps)
        ),
        "That is the loss itself. The pull is minus its slope.": lambda ys, eps: (
            -np.log(_likelihood(ys, eps))
        ),
        r"The chain rule has one more factor: the slope of $\theta$ itself, $\theta(ys)\,\theta(-ys)$.": (
            lambda ys, eps: (1 - 2 * eps) / _likelihood(ys, eps)
        ),
        r"$\theta(-ys)$ is the slope of $\ln\theta$. That of $\theta$ itself is $\theta(ys)\,\theta(-ys)$.": (
            lambda ys, eps: _noisy_pull(ys, eps) / theta(ys)
        ),
    },
    picture=_noisy_picture,
)
