"""Fun time for notebook 08."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ..live.controls import LogSlider, Slider
from ..live.panel import Panel, Readout, Update
from ..live.style import BLUE, ORANGE
from ..models.losses import Array
from ..panels._fits import fit_svm, points
from ..panels._marks import Dots, Ring, line
from ..panels.geometry import cap_from_C
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["bridge_length", "counting_supports", "from_alpha", "own_caps", "tiny_C", "what_is_bisected"]

what_is_bisected = Quiz(
    "Two classes are separable. Which segment does the hard-margin boundary always bisect at a right angle?",
    Wrong(
        "The shortest from a blue training point to an orange one",
        "Only when $p$ and $q$ are both corners. Often one lies along an edge, between training points.",
    ),
    Right("The shortest between the two hulls", "Its ends are mixtures of points, with the weights $u$."),
    Wrong(
        "The one between the two class means",
        "A mean moves with every point. The hard margin ignores all but its support vectors.",
    ),
    Wrong(
        "The one between each class's average support vector",
        "Close, but the average must be weighted by $u$. Those weights are seldom equal.",
    ),
)

bridge_length = Quiz(
    r"The convex hulls of two classes are a distance 4 apart. What is $\|w\|$ for the hard-margin SVM?",
    Wrong("4", r"$w$ points along $p - q$, but it is not $p - q$. A longer bridge gives a shorter $w$."),
    Wrong("2", r"That is the margin, $1/\|w\|$: the distance from the boundary to either hull."),
    Wrong("0.25", r"$1/\|w\|$ is only half of the band. The bridge spans all of it."),
    Right("0.5", r"The score climbs from $-1$ to $+1$ over a distance of 4, so its slope is $2/4$."),
)

counting_supports = Quiz(
    r"Each class has 50 points, and the cap is $\tau = 0.1$. How many blue points have a weight above 0?",
    Right("At least 10", "The weights add up to 1, and none is above 0.1."),
    Wrong("At most 10", "The cap limits each weight, not their number. At most 10 can be at the cap."),
    Wrong(
        "Exactly 10", "Only if all of them are at the cap. A free point has less, and then more are needed."
    ),
    Wrong(
        "5, a tenth of them",
        r"$\tau$ is a share of the weight, not of the points. Five could carry only 0.5.",
    ),
)

tiny_C = Quiz(
    "Both classes have the same number of points. As $C$ falls towards 0, which way does $w$ point?",
    Wrong(
        "Along the shortest bridge between the convex hulls",
        "That is the other end: a large $C$, and a cap too high to matter.",
    ),
    Wrong(
        "Nowhere in particular, since $w$ tends to 0",
        r"Its length does tend to 0. Its direction is that of $p - q$, which settles.",
    ),
    Right(
        "From one class mean to the other",
        r"Every $\alpha$ reaches $C$, so all the weights are equal, and each hull is its mean.",
    ),
    Wrong(
        "Along the data's direction of greatest spread",
        "That is the first principal component, which never looks at the labels.",
    ),
)


def _support_vectors(rng: np.random.Generator) -> Iterator[Case]:
    """The support vectors of a fitted SVM, their αy, and C."""
    yield np.array([[1.0, 0], [3, 1], [3, -3]]), np.array([-0.5, 0.375, 0.125]), 2.0
    for N, d, C in ((6, 2, 0.5), (9, 2, 0.1), (12, 3, 3.0)):
        y = labels(rng, N)
        X = round_numbers(rng, N, d) + y[:, None]
        beta = fit_svm(X, y, C).beta
        yield X[beta != 0], beta[beta != 0], C


def _hull_view(X: Array, beta: Array, C: float) -> tuple[Array, Array, float]:
    alpha, blue = np.abs(beta), beta > 0
    t = alpha.sum() / 2
    u = alpha / t
    return u[blue] @ X[blue], u[~blue] @ X[~blue], C / t


def _altered(change: Function) -> Function:
    """`change(p, q, cap, t)` spoils the right answer."""
    return lambda X, beta, C: change(*_hull_view(X, beta, C), abs(beta).sum() / 2)


from_alpha = Exercise(
    _hull_view,
    cases=_support_vectors,
    hints=[
        r"Since $\alpha \ge 0$, `np.abs(beta)` is $\alpha$, and `beta > 0` picks the blue rows. "
        r"Mind that `beta.sum()` is 0, because the classes balance.",
        r"Each class's $\alpha$ add up to $t$. The weights are $\alpha / t$, and their cap is $C / t$.",
    ],
    mistakes={
        r"Your $q$ has the wrong sign. Orange points have $\beta < 0$, but weights are positive.": (
            _altered(lambda p, q, cap, t: (p, -q, cap))
        ),
        r"$p$ and $q$ are swapped. $p$ belongs to the blue class, where $\beta > 0$.": (
            _altered(lambda p, q, cap, t: (q, p, cap))
        ),
        r"Your weights are the $\alpha$ themselves. Divide by $t$, so that each class's add up to 1.": (
            _altered(lambda p, q, cap, t: (t * p, t * q, cap))
        ),
        r"All three are half of what they should be. $\sum \alpha$ counts both classes, and $t$ only one.": (
            _altered(lambda p, q, cap, t: (p / 2, q / 2, cap / 2))
        ),
        r"The cap is right, but each class's weights add up to $\frac12$. Divide $\alpha$ by half its sum.": (
            _altered(lambda p, q, cap, t: (p / 2, q / 2, cap))
        ),
        r"$p$ and $q$ are right. The cap lacks a factor of 2: it is $C/t$, with $t = \frac12\sum \alpha$.": (
            _altered(lambda p, q, cap, t: (p, q, cap / 2))
        ),
        r"$p$ and $q$ are right. But $C$ caps $\alpha$, and the weights are $\alpha / t$.": (
            _altered(lambda p, q, cap, t: (p, q, cap * t))
        ),
        r"Those are the plain means of the support vectors. Each should be weighted by its $\alpha$.": (
            lambda X, beta, C: (X[beta > 0].mean(axis=0), X[beta < 0].mean(axis=0), 2 * C / abs(beta).sum())
        ),
    },
    picture=lambda view: cap_from_C(view=view),
)


def _furthest_point(X: Array, caps: Array, direction: Array) -> Array:
    u, left = np.zeros(len(X)), 1.0
    for n in np.argsort(-X @ direction):
        u[n] = min(caps[n], left)
        left -= u[n]
    return u @ X


def _capped_points(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0], [4, 0], [2, 2]]), np.array([0.75, 0.25, 0.5]), np.array([1.0, 0])
    for N, d in ((4, 2), (6, 2), (9, 3)):
        direction = rng.normal(size=d).round(2)  # not round, so that no two points tie
        yield round_numbers(rng, N, d), rng.permutation(np.linspace(0.1, 0.6, N).round(2)), direction


def _in_order(weights: Function) -> Function:
    """`weights(caps)` gets the caps of the points from the furthest back."""

    def mistake(X: Array, caps: Array, direction: Array) -> Array:
        order = np.argsort(-X @ direction)
        return weights(caps[order]) @ X[order]

    return mistake


def _caps_picture(furthest_point: Function) -> Panel:
    angles = np.linspace(0, 2 * np.pi, 61)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Each outline joins your answers for 60 directions")
        outlines, dots, ring = {1: line(ax, BLUE), -1: line(ax, ORANGE)}, Dots(ax), Ring(ax)

        def update(trust: float, cap: float, X: Array, y: Array, ringed: int | None) -> Readout:
            n = ringed or 0
            caps = np.where(np.arange(len(y)) == n, trust, cap)
            note = "Lower the ringed point's cap, and the hull lets go of it. Touch another point to ring it."
            for sign, outline in outlines.items():
                own, limits = X[y == sign], caps[y == sign]
                if limits.sum() < 1:
                    note = "One class's caps add up to less than 1, so it has no hull."
                    outline.set_data([], [])
                else:
                    outline.set_data(np.transpose([furthest_point(own, limits, d) for d in directions]))
            dots(X, y)
            ring(X[n])
            return note

        return update

    return Panel(
        "A cap for each point",
        draw,
        alt="The blue hull stops short of a stray point, because that point has a low cap.",
        points=points(None, None, "outlier"),
        trust=Slider(0.3, 0, 1, step=0.02, label="ringed point's cap"),
        cap=LogSlider(1, 0.1, 1, step=0.02, label="other caps"),
    )


own_caps = Exercise(
    _furthest_point,
    cases=_capped_points,
    hints=[
        "`X @ direction` says how far each point lies in that direction. Who should get weight first?",
        "Start with the furthest point. Give each in turn as much as its cap allows, until 1 is used up.",
        "Keep count of the weight that is `left`. Point `n` gets `min(caps[n], left)`. Return `u @ X`.",
    ],
    mistakes={
        "That is the furthest point in the opposite direction. `np.argsort` puts the smallest first.": (
            lambda X, caps, direction: _furthest_point(X, caps, -direction)
        ),
        "That is the furthest training point, but its cap does not let it carry all the weight.": (
            lambda X, caps, direction: X[np.argmax(X @ direction)]
        ),
        "Your weights add up to more than 1. The last point to get any takes only what is left.": (
            _in_order(lambda caps: caps * (caps.cumsum() - caps < 1))
        ),
        "Your weights add up to less than 1. The point whose cap does not fit still takes what is left.": (
            _in_order(lambda caps: caps * (caps.cumsum() <= 1))
        ),
        "You sorted the points but not their caps. Each cap belongs to its own point.": (
            lambda X, caps, direction: _furthest_point(X[np.argsort(-X @ direction)], caps, direction)
        ),
        "Those are the right weights. Return the point that they give, `u @ X`.": (
            lambda X, caps, direction: _furthest_point(np.eye(len(X)), caps, X @ direction)
        ),
        "Rescaling takes weight from the furthest points. Keep theirs, and give the last what is left.": (
            _in_order(lambda caps: (u := caps * (caps.cumsum() - caps < 1)) / u.sum())
        ),
    },
    picture=_caps_picture,
)
