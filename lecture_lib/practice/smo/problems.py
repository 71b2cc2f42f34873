"""The problems of lesson 07, to solve on paper."""

import numpy as np

from ...arrays import Array
from ...feedback import Answer, Problem, Version, latex
from .._by_hand import equations, numbered, pick, products, signed


def _state_of_smo(x: Array, y: Array, alpha: Array, C: float) -> str:
    table = numbered({"x_n": x, "y_n": signed(y), r"\alpha_n": alpha})
    return rf"""The dual problem of a linear SVM maximizes $D = \sum_n \alpha_n - \frac12 w^2$, where
        $w = \sum_n \alpha_n y_n x_n$, subject to $\sum_n \alpha_n y_n = 0$ and $0 \le \alpha_n \le C$.
        Let $C = {latex(C)}$. The points have one feature, and the solver SMO has reached this $\alpha$.
        {table}"""


def _clipped_step(rng: np.random.Generator) -> Version | None:
    C = 1
    x = rng.choice(np.arange(-2, 4), size=3, replace=False)
    y = rng.choice([-1, 1], size=3)
    tenths = rng.integers(1, 10, size=2)
    alpha = np.append(tenths, -y[2] * (tenths @ y[:2])) / 10
    if not 0 < alpha[2] <= C or abs(x[0] - x[1]) > 2:
        return None
    w = (alpha * y) @ x
    estimates = y - w * x
    slope = estimates[0] - estimates[1]
    c = (x[0] - x[1]) ** 2
    best = slope / c
    pair = alpha[:2]
    direction = np.array([y[0], -y[1]])
    limits = np.where(direction > 0, C - pair, pair)
    delta = limits.min()
    if not delta + 0.01 < best < 2 or np.isclose(*limits) or abs(w) < 0.05:
        return None
    unclipped = pair + best * direction
    new = pair + delta * direction
    gain = slope * delta - c * delta**2 / 2

    best_mistakes = {
        "This is the slope of $D$. Divide it by the curvature.": slope,
        "This is the clipped step size. First give the step size without the limits.": delta,
        r"Check the sign. The step adds $y_1\delta$ to $\alpha_1$.": -best,
        "The curvature is the squared distance between the two points.": slope / np.sqrt(c),
    }
    pair_mistakes = {
        "With this step size, one of the two variables leaves the interval $[0, C]$.": unclipped,
        "You clipped each variable separately, which breaks the equality constraint. Clip the step size.": (
            unclipped.clip(0, C)
        ),
        "Check in which direction each variable moves. It depends on the label.": pair - delta * direction,
    }
    variables = [
        Answer(rf"new $\alpha_{k + 1}$", new[k], {why: wrong[k] for why, wrong in pair_mistakes.items()})
        for k in range(2)
    ]
    gain_mistakes = {
        "This is the increase for the step that is not clipped.": slope * best / 2,
        r"You left out the term with $\delta^2$.": slope * delta,
        r"The term with $\delta^2$ has the factor $\frac12$.": slope * delta - c * delta**2,
    }
    steps = equations(
        *(
            rf"b_{k + 1} = {latex(y[k])} - {latex(w)} \cdot {latex(x[k])} = {latex(estimates[k])}"
            for k in range(2)
        ),
        rf"c = (x_1 - x_2)^2 = {c}",
        rf"\delta^* = (b_1 - b_2)/c = {latex(best)}",
    )
    moves = [
        rf"$\alpha_{k + 1}$ can {'increase' if direction[k] > 0 else 'decrease'} by ${latex(limits[k])}$"
        for k in range(2)
    ]
    return Version(
        rf"""{_state_of_smo(x, y, alpha, C)}
        The next step adds $y_1\delta$ to $\alpha_1$, and subtracts $y_2\delta$ from $\alpha_2$.
        Find the step size $\delta^*$ that maximizes $D$ if we ignore the limits 0 and $C$.
        Then make the best step that respects these limits. Find the new $\alpha_1$ and $\alpha_2$,
        and the increase of $D$.""",
        Answer(r"$\delta^*$", best, best_mistakes),
        *variables,
        Answer("increase of $D$", gain, gain_mistakes),
        solution=rf"""The weight is $w = {products(alpha * y, x)} = {latex(w)}$. With $b_n = y_n - w x_n$ and
        the curvature $c$, the step increases $D$ by $(b_1 - b_2)\,\delta - \frac12 c\,\delta^2$: {steps}
        Within the limits, {moves[0]}, and {moves[1]}. So the step is clipped to $\delta = {latex(delta)}$.
        This gives $\alpha_1 = {latex(new[0])}$ and $\alpha_2 = {latex(new[1])}$, and $D$ increases by
        $${latex(slope)} \cdot {latex(delta)} - \frac12 \cdot {c} \cdot {latex(delta)}^2
        = {latex(gain)}.$$""",
        given={"x": x, "y": y, "alpha": alpha, "C": C},
    )


def _violating_pair(rng: np.random.Generator) -> Version | None:
    C = pick(rng, [1, 2])
    # There are two non-support vectors, two free support vectors and a bounded one.
    order = rng.permutation(5)
    alpha = C * np.array([0, 0, 0.5, 0.5, 1])[order]
    y = pick(rng, [1, -1]) * np.array([1, pick(rng, [1, -1]), -1, -1, 1])[order]
    x = rng.choice(np.arange(-3, 5), size=5, replace=False)
    w = (alpha * y) @ x
    estimates = y - w * x
    if not 0 < abs(w) <= 2 or len(set(estimates)) < 5:
        return None
    gives_lower = np.where(y > 0, alpha < C, alpha > 0)
    gives_upper = np.where(y > 0, alpha > 0, alpha < C)
    i = np.where(gives_lower, estimates, -np.inf).argmax()
    j = np.where(gives_upper, estimates, np.inf).argmin()
    violation = estimates[i] - estimates[j]
    if violation == np.ptp(estimates):  # the student would then not need the KKT conditions
        return None

    def point(label: str, answer: int, gives: Array, kind: str, extreme: str) -> Answer:
        mistakes = {
            (
                f"Point {n + 1} gives {kind} bound, but not the {extreme} one."
                if gives[n]
                else f"Point {n + 1} does not give {kind} bound. Check its label and its KKT case."
            ): n + 1
            for n in range(5)
        }
        return Answer(label, answer + 1, mistakes)

    violation_mistakes = {
        "You compared all the $b_n$. Not every point gives both kinds of bound.": np.ptp(estimates),
        "Subtract the upper bound from the lower bound.": -violation,
    }
    kinds = np.select([~gives_upper, ~gives_lower], ["lower", "upper"], "both")
    table = numbered({"b_n": estimates, r"\text{bound}": [rf"\text{{{kind}}}" for kind in kinds]})
    return Version(
        rf"""{_state_of_smo(x, y, alpha, C)}
        Let $b_n = y_n - w x_n$. The KKT conditions of point $n$ give a lower bound $b \ge b_n$ on the bias,
        an upper bound $b \le b_n$, or both. Point $i$ has the largest lower bound, and point $j$ has the
        smallest upper bound. Find the numbers $i$ and $j$, and the KKT violation $b_i - b_j$.""",
        point("$i$", int(i), gives_lower, "a lower", "largest"),
        point("$j$", int(j), gives_upper, "an upper", "smallest"),
        Answer("$b_i - b_j$", violation, violation_mistakes),
        solution=rf"""The weight is $w = {products((alpha * y)[alpha > 0], x[alpha > 0])} = {latex(w)}$.
        The KKT conditions require $y_n(b - b_n) \ge 0$ if $\alpha_n < C$, and $y_n(b - b_n) \le 0$ if
        $\alpha_n > 0$. So a positive point gives a lower bound if $\alpha_n < C$, and an upper bound if
        $\alpha_n > 0$. For a negative point, the two bounds are exchanged. {table}
        The largest lower bound is $b_{i + 1}$, and the smallest upper bound is $b_{j + 1}$. The KKT violation
        is ${latex(estimates[i])} - {latex(estimates[j])} = {latex(violation)}$.""",
        given={"x": x, "y": y, "alpha": alpha, "C": C},
    )


clipped_step = Problem("A clipped step of SMO", _clipped_step)
violating_pair = Problem("The most violating pair", _violating_pair)
