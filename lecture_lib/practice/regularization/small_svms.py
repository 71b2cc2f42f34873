"""Problems of lesson 01 in which the student trains an SVM on paper."""

import numpy as np

from ...feedback import Answer, Problem, Version, latex
from ...solvers import hinge
from .._by_hand import added, equations, numbered, pick, products, signed, squares


def _hard_margin(rng: np.random.Generator) -> Version | None:
    difference = rng.permutation(pick(rng, [(1, 1), (2, 2), (1, 2), (1, 3)])) * rng.choice([-1, 1], size=2)
    negative = rng.integers(-2, 3, size=2)
    positive = negative + difference
    outwards = rng.integers(-2, 3, size=(2, 2))
    # The two other points must be clearly outside the margin, and must not be too far from the origin.
    points = np.array([positive, negative, positive + outwards[0], negative - outwards[1]])
    if min(outwards @ difference) < 2 or abs(points).max() > 4:
        return None
    order = rng.permutation(4)
    X = points[order]
    y = np.array([1, -1, 1, -1])[order]
    p, q, *others = np.argsort(order) + 1
    squared_distance = difference @ difference
    w = 2 * difference / squared_distance
    b = 1 - w @ positive
    if abs(b) < 0.1:
        return None

    half = "The scores of the two support vectors are $+1$ and $-1$, so they differ by 2."
    sign = "The weight vector must point towards the positive class."
    scale = "Scale $w$ so that the support vectors have the scores $+1$ and $-1$."
    weights = [
        Answer(f"$w_{k + 1}$", w[k], {half: w[k] / 2, sign: -w[k], scale: difference[k]}) for k in range(2)
    ]
    b_mistakes = {
        r"Check the sign. The score is $w^\top x + b$.": -b,
        "The positive support vector has the score $+1$, and not 0.": b - 1,
        "The negative support vector has the score $-1$, and not 0.": b + 1,
    }
    checks = " and ".join(f"$y_{n} s_{n} = {latex(y[n - 1] * (X[n - 1] @ w + b))}$" for n in sorted(others))
    steps = equations(
        rf"\|v\|^2 = {squares(difference)} = {squared_distance}",
        rf"w = \frac{{2v}}{{\|v\|^2}} = {latex(w)}",
    )
    return Version(
        rf"""The hard-margin SVM minimizes $\frac12\|w\|^2$ subject to $y_n(w^\top x_n + b) \ge 1$
        for every $n$. Find its solution $w = (w_1, w_2)$ and $b$ for this training set.
        {numbered({"x_n": X, "y_n": signed(y)})}
        Draw the points first. Exactly two of them are support vectors.""",
        *weights,
        Answer("$b$", b, b_mistakes),
        solution=rf"""The nearest two points of different classes are $x_{p}$ and $x_{q}$. Their difference is
        $v = x_{p} - x_{q} = {latex(difference)}$. Adding their two constraints gives $w^\top v \ge 2$.
        The shortest $w$ that satisfies this inequality is parallel to $v$, and has $w^\top v = 2$: {steps}
        The positive point $x_{p}$ must have the score $s_{p} = w^\top x_{p} + b = 1$, so
        $$b = 1 - ({products(w, positive)}) = {latex(b)}.$$
        The other two points have {checks}. They satisfy their constraints too, so this is the solution.""",
        given={"X": X, "y": y},
    )


def _soft_margin(rng: np.random.Generator) -> Version | None:
    # The products yx: two points are on their own side of the origin, and the third is an outlier.
    near, far = np.sort(rng.choice([1, 2, 4, 5], size=2, replace=False))
    outlier = pick(rng, [-1, -2, -3])
    C = pick(rng, [0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1])
    yx = rng.permutation([near, far, outlier])
    y = rng.permutation([1, -1, pick(rng, [1, -1])])
    x = y * yx
    if yx.sum() <= 0 or len(set(x)) < 3:
        return None
    # Up to each corner of the objective, the derivative is w minus one of these numbers.
    first_zero = C * yx.sum()
    second_zero = C * (near + outlier)
    first_corner = 1 / far
    second_corner = 1 / near
    w = min(first_zero, np.clip(second_zero, first_corner, second_corner))
    slacks = hinge(w * yx)

    w_mistakes = {
        "At this $w$, a point is outside the margin. Its loss is then 0, and not negative.": first_zero,
        "This derivative holds only between the two corners of the objective.": second_zero,
        "The objective has a corner there, but it is not the minimum. Check the derivative on both sides.": (
            second_corner if np.isclose(w, first_corner) else first_corner
        ),
        r"Check the signs. The loss of a point depends on $y_n x_n$.": -w,
    }
    sum_mistakes = {
        "A hinge loss is never negative.": np.sum(1 - w * yx),
        "Give the sum without the factor $C$.": C * slacks.sum(),
    }
    is_zero = np.isclose(w, [first_zero, second_zero]).any()
    event = "reaches 0" if is_zero else "jumps from a negative to a positive value"
    return Version(
        rf"""A soft-margin SVM has one feature and no bias. It minimizes $\frac12 w^2 + C\sum_n \xi_n$, where
        $\xi_n = \max(1 - y_n w x_n,\ 0)$ is the hinge loss. Let $C = {latex(C)}$, and take this training set.
        {numbered({"x_n": x, "y_n": signed(y)})}
        Find the optimal $w$, and the sum of the hinge losses for this $w$.""",
        Answer("$w$", w, w_mistakes),
        Answer(r"$\xi_1 + \xi_2 + \xi_3$", slacks.sum(), sum_mistakes),
        solution=rf"""The products $y_n x_n$ are ${latex(yx[0])}$, ${latex(yx[1])}$ and ${latex(yx[2])}$.
        While a point has a positive loss, it adds $-C y_n x_n$ to the derivative of the objective.
        At $w = 0$, all three points do. As $w$ grows, one loss becomes 0 at $w = {latex(first_corner)}$,
        and another at $w = {latex(second_corner)}$. In the three intervals, the derivative is
        $$\begin{{aligned}}
        w - {latex(C)} \cdot ({added([far, near, outlier])}) &= {_minus(first_zero)} \\
        w - {latex(C)} \cdot ({added([near, outlier])}) &= {_minus(second_zero)} \\
        w - {latex(C)} \cdot {latex(outlier)} &= {_minus(C * outlier)}
        \end{{aligned}}$$
        The derivative is negative at first, and it {event} at $w = {latex(w)}$. The objective is convex,
        so this is its minimum.
        The hinge losses then have the sum ${added(slacks)} = {latex(slacks.sum())}$.""",
        given={"x": x, "y": y, "C": C},
    )


def _minus(number: float) -> str:
    return f"w {'-' if number > 0 else '+'} {latex(abs(number))}" if number else "w"


hard_margin = Problem("The hard-margin SVM of four points", _hard_margin)
soft_margin = Problem("The soft-margin SVM of three points", _soft_margin)
