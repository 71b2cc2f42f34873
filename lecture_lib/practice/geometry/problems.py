"""The problems of lesson 08, to solve on paper."""

from fractions import Fraction

import numpy as np

from ...arrays import Array
from ...feedback import Answer, Problem, Version, latex
from .._by_hand import equations, numbered, pick, products, signed
from .._segment import point_and_segment


def _margin_from_hulls(rng: np.random.Generator) -> Version | None:
    point, ends, foot, coefficients = point_and_segment(rng, lengths=(1, 2))
    label = pick(rng, [1, -1])  # of the two ends
    X = np.array([*ends, point])
    y = label * np.array([1, 1, -1])
    p, q = (foot, point)[::label]
    name, other = ("p", "q")[::label]
    squared_distance = int((p - q) @ (p - q))
    width = np.sqrt(squared_distance)
    t = 2 / squared_distance
    w = t * (p - q)
    b = -w @ (p + q) / 2
    if abs(X).max() > 4 or abs(b) < 0.1:
        return None
    u = Fraction(coefficients[0]).limit_denominator(10)
    alpha = u * Fraction(2, squared_distance)
    distances = np.linalg.norm(ends - point, axis=1)

    foot_mistakes = {
        "The nearest point of a convex hull need not be a training point.": ends[distances.argmin()],
        "The nearest point of a segment need not be its midpoint.": ends.mean(axis=0),
    }
    coordinates = [
        Answer(f"${name}_{k + 1}$", foot[k], {why: wrong[k] for why, wrong in foot_mistakes.items()})
        for k in range(2)
    ]
    width_mistakes = {
        "This is the distance from the decision boundary to one margin boundary.": width / 2,
        "This is the square of the width.": squared_distance,
        "This is the distance between two training points, and not between the hulls.": distances.min(),
    }
    b_mistakes = {
        "Check the sign. The weight vector points towards the positive class.": -b,
        "The scores of $p$ and $q$ are $+1$ and $-1$, so they differ by 2.": b / 2,
        "The direction of $w$ is right. Now scale it, so that $p$ has the score $+1$.": b / t,
    }
    alpha_mistakes: dict[str, float | Fraction] = {
        rf"This is the coefficient of $x_1$ in ${name}$. The $\alpha_n$ of a class need not sum to 1.": u,
        r"This is $\alpha_2$. The nearer end of the segment has the larger dual variable.": t - float(alpha),
        r"This is $\alpha_1 + \alpha_2$.": t,
    }
    edge = ends[0] - ends[1]
    steps = equations(
        rf"t = 2/\|p - q\|^2 = {latex(t)}",
        rf"w = t\,(p - q) = {latex(w)}",
        rf"b = -w^\top(p + q)/2 = -({products(w, p + q)})/2 = {latex(b)}",
        rf"\alpha_1 = t\,u = {latex(alpha)}",
    )
    return Version(
        rf"""A hard-margin SVM minimizes $\frac12\|w\|^2$ subject to $y_n(w^\top x_n + b) \ge 1$. The Lagrange
        multiplier of this constraint is $\alpha_n$. Draw the convex hulls of the two classes.
        {numbered({"x_n": X, "y_n": signed(y)})}
        Their nearest points are $p$ in the positive hull and $q$ in the negative hull. Find
        ${name} = ({name}_1, {name}_2)$. Then find the distance between the two margin boundaries,
        the bias $b$ and the multiplier $\alpha_1$. Use $\sqrt{{2}} = 1.4142$ and $\sqrt{{5}} = 2.2361$.""",
        *coordinates,
        Answer("distance", width, width_mistakes),
        Answer("$b$", b, b_mistakes),
        Answer(r"$\alpha_1$", alpha, alpha_mistakes),
        solution=rf"""One hull is the single point ${other} = x_3$. The other is the segment of the points
        $u\,x_1 + (1 - u)\,x_2$ with $0 \le u \le 1$. We project $x_3$ onto it:
        $$u = \frac{{(x_3 - x_2)^\top(x_1 - x_2)}}{{\|x_1 - x_2\|^2}}
        = \frac{{{products(point - ends[1], edge)}}}{latex(edge @ edge)} = {latex(u)}.$$
        So ${name} = {latex(foot)}$ and $p - q = {latex(p - q)}$.
        The distance between the margin boundaries is
        $\|p - q\| = \sqrt{{{squared_distance}}} \approx {width:.3f}$.
        The scores of $p$ and $q$ are $+1$ and $-1$, and the $\alpha_n$ of each class have the sum $t$:
        {steps}""",
        given={"X": X, "y": y},
    )


def _reduced_end(name: str, nearest_first: Array, tau: float) -> tuple[Answer, str]:
    """The end of a reduced hull that faces the other class, and its equation."""
    u = np.clip(1 - tau * np.arange(len(nearest_first)), 0, tau)
    mistakes = {
        r"This is an end of the convex hull. No coefficient may be larger than $\tau$.": nearest_first[0],
        "This is the end of the reduced hull that is further from the other class.": u @ nearest_first[::-1],
        "This is the mean of the class. The coefficients need not be equal.": nearest_first.mean(),
        "The coefficients must sum to 1. Give the remainder to the next point.": (
            tau * nearest_first[u == tau].sum()
        ),
    }
    end = u @ nearest_first
    equation = f"{name} = {products(u[u > 0], nearest_first[u > 0])} = {latex(end)}"
    return Answer(f"${name}$", end, mistakes), equation


def _reduced_hulls(rng: np.random.Generator) -> Version | None:
    tau = pick(rng, [0.3, 0.35, 0.4, 0.45])
    left = np.sort(rng.choice(np.arange(-5, 4), size=4, replace=False))
    right = np.sort(rng.choice(np.arange(-1, 9), size=4, replace=False))
    if left[-1] <= right[0]:  # the convex hulls must overlap
        return None
    side = pick(rng, [1, -1])  # it is +1 if the positive class is on the right
    positive, negative = (right, left[::-1])[::side]
    p, p_equation = _reduced_end("p", positive, tau)
    q, q_equation = _reduced_end("q", negative, tau)
    if side * (p.value - q.value) < 0.5:
        return None
    of_p, of_q = ("smallest", "largest")[::side]
    return Version(
        rf"""A training set has one feature. Its positive points are {_listed(positive)}, and its negative
        points are {_listed(negative)}. The reduced convex hull of a class is the set of all sums
        $\sum_n u_n x_n$ over its points, with $0 \le u_n \le \tau$ and $\sum_n u_n = 1$.
        For $\tau = {latex(tau)}$, find the nearest points of the two reduced hulls: $p$ in the positive hull,
        and $q$ in the negative hull.""",
        p,
        q,
        solution=rf"""Each reduced hull is an interval. The positive class lies further to the
        {"right" if side > 0 else "left"}, so we need the {of_p} point of its interval, and the {of_q} point
        of the negative interval. In each class, we start with the point that is furthest in this direction.
        Each point gets the coefficient $\tau$, until only a smaller remainder is left:
        {equations(p_equation, q_equation)}
        Since $p {">" if side > 0 else "<"} q$, the intervals are disjoint, and these are their nearest
        points.""",
        given={"positive": positive, "negative": negative, "tau": tau},
    )


def _listed(numbers: Array) -> str:
    *others, last = (f"${latex(number)}$" for number in np.sort(numbers))
    return f"{', '.join(others)} and {last}"


margin_from_hulls = Problem("The margin from the nearest points of two convex hulls", _margin_from_hulls)
reduced_hulls = Problem("The nearest points of two reduced convex hulls", _reduced_hulls)
