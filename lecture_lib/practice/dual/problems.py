"""The problems of lesson 06, to solve on paper."""

import numpy as np

from ...feedback import Answer, Problem, Version, latex
from ...solvers import hinge
from .._by_hand import added, both_signs, equations, numbered, pick, products, signed
from .._segment import point_and_segment

PRIMAL = r"""A soft-margin SVM minimizes $P = \frac12\|w\|^2 + C\sum_n \xi_n$ subject to
    $y_n(w^\top x_n + b) \ge 1 - \xi_n$ and $\xi_n \ge 0$. The Lagrange multiplier of the first of these
    constraints is $\alpha_n$."""
NO_LABELS = r"You left out the labels. Each term of $w$ has the factor $y_n$."
NO_HALF = r"You left out the factor $\frac12$."
ALPHA = r"\alpha_n"


def _from_multipliers(rng: np.random.Generator) -> Version | None:
    # Two free support vectors of one class balance a bounded support vector of the other class.
    point, ends, _, coefficients = point_and_segment(rng)
    C = pick(rng, [0.3, 0.4, 0.6, 0.8, 0.9])
    order = rng.permutation(4)
    alpha = C * np.array([1, *coefficients, 0])[order]
    X = np.array([point, *ends, rng.integers(-4, 5, size=2)])[order]
    y = pick(rng, [1, -1]) * np.array([1, -1, -1, 1])[order]
    if abs(X).max() > 4 or not np.allclose(alpha, alpha.round(1)):
        return None
    bounded, free, _, outside = np.argsort(order)
    w = (alpha * y) @ X
    estimates = y - X @ w
    b = estimates[free]
    margins = y * (X @ w + b)
    if margins[bounded] > 0.9 or margins[outside] < 1.1 or abs(b) < 0.1:
        return None
    slack = 1 - margins[bounded]

    weight_mistakes = {NO_LABELS: alpha @ X, r"You left out the factors $\alpha_n$.": (y * (alpha > 0)) @ X}
    weights = [
        Answer(f"$w_{k + 1}$", w[k], {why: wrong[k] for why, wrong in weight_mistakes.items()})
        for k in range(2)
    ]
    b_mistakes = {
        r"You used the point with $\alpha_n = C$. It can lie inside the margin.": estimates[bounded],
        r"You used the point with $\alpha_n = 0$. It can lie outside the margin.": estimates[outside],
        "A point on its margin boundary has the score $y_n$. Check its label.": b - 2 * y[free],
        r"Check the sign. The score is $w^\top x + b$.": -b,
    }
    slack_mistakes = {
        "A slack variable is never negative.": np.sum(1 - margins),
        "Give the sum without the factor $C$.": C * slack,
        "You left out the label. Multiply the score by the label.": hinge(y * margins)[bounded],
    }
    kept = alpha > 0
    weight_steps = equations(
        *(rf"w_{k + 1} = {products((alpha * y)[kept], X[kept, k])} = {latex(w[k])}" for k in range(2))
    )
    f, v = free + 1, bounded + 1
    return Version(
        rf"""{PRIMAL} For $C = {latex(C)}$, the table shows the training set and the optimal $\alpha$.
        {numbered({"x_n": X, "y_n": signed(y), ALPHA: alpha})}
        Find the optimal $w = (w_1, w_2)$ and $b$, and the sum of the slack variables $\xi_n$.""",
        *weights,
        Answer("$b$", b, b_mistakes),
        Answer("sum of the slack variables", slack, slack_mistakes),
        solution=rf"""The weight vector is $w = \sum_n \alpha_n y_n x_n$: {weight_steps}
        Point {f} has $0 < \alpha_{f} < C$, so it lies on its margin boundary, and its score is $y_{f}$:
        $$b = y_{f} - w^\top x_{f} = {latex(y[free])} - {latex(X[free] @ w)} = {latex(b)}.$$
        A point with $\alpha_n < C$ has $\xi_n = 0$, so only point {v} adds to the sum. Its score is
        $s_{v} = {products(w, X[bounded])} + {latex(b)} = {latex(X[bounded] @ w + b)}$, so
        $\xi_{v} = 1 - y_{v} s_{v} = {latex(slack)}$.""",
        given={"X": X, "y": y, "C": C, "alpha": alpha},
    )


def _kkt_case(alpha_n: float, ys: float, C: float) -> tuple[str, str, bool]:
    """The case of a point, the relation of its ys to 1 that this case requires, and whether it holds."""
    if alpha_n == 0:
        return r"\alpha_n = 0", r"\ge", ys >= 1
    if alpha_n == C:
        return r"\alpha_n = C", r"\le", ys <= 1
    return r"0 < \alpha_n < C", "=", ys == 1


def _duality_gap(rng: np.random.Generator) -> Version | None:
    C = pick(rng, [0.5, 2, 3])
    order = rng.permutation(3)
    alpha = pick(rng, [0.25, 0.5, 2]) * np.array([1, 1, 0])[order]
    y = np.array([1, -1, pick(rng, [1, -1])])[order]
    x = rng.choice(np.arange(-4, 5), size=3, replace=False)
    w = (alpha * y) @ x
    b = pick(rng, both_signs(0.5, 1, 1.5, 2))
    if alpha.max() > C or abs(w) not in (0.5, 1, 2):
        return None
    margins = y * (w * x + b)
    cases = [_kkt_case(alpha[n], margins[n], C) for n in range(3)]
    violating = [n for n, (_, _, holds) in enumerate(cases, 1) if not holds]
    slacks = hinge(margins)
    if len(violating) != 1 or not 0 < slacks.sum() <= 5:
        return None
    D = alpha.sum() - w**2 / 2
    P = w**2 / 2 + C * slacks.sum()

    D_mistakes = {
        NO_HALF: alpha.sum() - w**2,
        NO_LABELS: alpha.sum() - (alpha @ x) ** 2 / 2,
        r"Check the sign of the term with $\|w\|^2$.": alpha.sum() + w**2 / 2,
        "Check the sign. The dual problem maximizes $D$.": -D,
    }
    P_mistakes = {
        NO_HALF: P + w**2 / 2,
        "You left out the factor $C$.": w**2 / 2 + slacks.sum(),
        "A slack variable is never negative.": w**2 / 2 + C * np.sum(1 - margins),
        "The two objectives are equal only at the optimum.": D,
    }
    point_mistakes = {
        f"Point {n} has ${case}$, so it needs $y_n s_n {relation} 1$. This condition holds.": n
        for n, (case, relation, holds) in enumerate(cases, 1)
        if holds
    }
    required = [f"{{{relation} 1}}" for _, relation, _ in cases]
    table = numbered({"y_n s_n": margins, r"\xi_n": slacks, r"\text{required}": required})
    return Version(
        rf"""{PRIMAL} Let $C = {latex(C)}$. The points have one feature, and a solver has stopped early at
        this $\alpha$. {numbered({"x_n": x, "y_n": signed(y), ALPHA: alpha})}
        Find the dual function $D(\alpha)$, which the dual problem maximizes. Then find $P$ for the $w$ that
        belongs to this $\alpha$, with $b = {latex(b)}$ and the smallest allowed $\xi_n$.
        Exactly one point violates the KKT conditions. Give its number $n$.""",
        Answer(r"$D(\alpha)$", D, D_mistakes),
        Answer("$P$", P, P_mistakes),
        Answer("$n$", violating[0], point_mistakes),
        solution=rf"""The weight is $w = \sum_n \alpha_n y_n x_n = {products(alpha * y, x)} = {latex(w)}$, so
        $$D(\alpha) = \sum_n \alpha_n - \frac12 w^2 = {latex(alpha.sum())} - {latex(w**2 / 2)} = {latex(D)}.$$
        The scores are $s_n = w x_n + b$, and $\xi_n = \max(1 - y_n s_n,\ 0)$. The KKT conditions require
        $y_n s_n \ge 1$ if $\alpha_n = 0$, $y_n s_n \le 1$ if $\alpha_n = C$, and otherwise $y_n s_n = 1$.
        {table}
        So point {violating[0]} violates them. The primal objective is
        $$P = {latex(w**2 / 2)} + {latex(C)} \cdot ({added(slacks)}) = {latex(P)}.$$
        The duality gap $P - D(\alpha) = {latex(P - D)}$ is positive, because of this violation.""",
        given={"x": x, "y": y, "C": C, "alpha": alpha, "b": b},
    )


def _two_points(rng: np.random.Generator) -> Version | None:
    first, second = rng.integers(1, 10, size=2)
    between = pick(rng, both_signs(1, 2, 3, 4))
    K = np.array([[first, between], [between, second]])
    y = rng.permutation([1, -1])
    large = pick(rng, [2, 5, 10])
    small = pick(rng, [0.1, 0.2])
    c = first + second - 2 * between
    if c not in (2, 4, 5, 8) or first * second <= between**2 or first == second:
        return None
    a = 2 / c
    without_b = K[0] @ (a * y)
    b = y[0] - without_b
    D = 2 * small - c * small**2 / 2

    alpha_mistakes = {
        "You left out the labels. Each term of the double sum has the factor $y_n y_m$.": (
            2 / (c + 4 * between)
        ),
        "The double sum contains both $K_{12}$ and $K_{21}$.": 2 / (c + between),
        r"Check the factors of 2. The first sum contains both $\alpha_1$ and $\alpha_2$.": a / 2,
    }
    b_mistakes = {
        r"Check the sign. The score is $w^\top z + b$.": -b,
        "A point on its margin boundary has the score $y_n$, and not 0.": -without_b,
        NO_LABELS: y[0] - a * K[0].sum(),
    }
    D_mistakes = {
        r"This value needs an $\alpha_n$ that is larger than $C$.": a,
        NO_HALF: 2 * small - c * small**2,
        r"The first sum contains both $\alpha_1$ and $\alpha_2$.": D - small,
    }
    labels = ", ".join(signed(y))
    return Version(
        rf"""The dual problem of an SVM with the scores $s_n = w^\top z_n + b$ maximizes
        $$D = \sum_n \alpha_n - \frac12\sum_n\sum_m \alpha_n \alpha_m y_n y_m K_{{nm}}$$
        subject to $\sum_n \alpha_n y_n = 0$ and $0 \le \alpha_n \le C$, where $K_{{nm}} = z_n^\top z_m$.
        There are two training points, with $$K = {latex(K)}, \quad y = ({labels}).$$
        Find the optimal $\alpha_1$ and $b$ for $C = {large}$. Then find the maximum of $D$ for
        $C = {latex(small)}$.""",
        Answer(r"$\alpha_1$", a, alpha_mistakes),
        Answer("$b$", b, b_mistakes),
        Answer("maximum of $D$", D, D_mistakes),
        solution=rf"""By the equality constraint, $\alpha_1$ and $\alpha_2$ have the same value $a$. So
        $$D = 2a - \frac12({first} + {second} - 2 \cdot {latex(between)})\,a^2 = 2a - \frac{{{c}}}{{2}}a^2.$$
        This parabola has its maximum at $a = 2/{c} = {latex(a)}$. For $C = {large}$, this value lies
        between 0 and $C$. So point 1 lies on its margin boundary, and its score is $y_1$.
        This gives $b = y_1 - \sum_m \alpha_m y_m K_{{1m}}$:
        $$b = {latex(y[0])} - ({products(a * y, K[0])}) = {latex(b)}.$$
        For $C = {latex(small)}$, the best allowed value is $a = C$. Then
        $$D = 2 \cdot {latex(small)} - \frac{{{c}}}{{2}} \cdot {latex(small)}^2 = {latex(D)}.$$""",
        given={"K": K, "y": y, "large": large, "small": small},
    )


from_multipliers = Problem("The SVM from its dual variables", _from_multipliers)
duality_gap = Problem("The duality gap and the KKT conditions", _duality_gap)
two_points = Problem("The dual problem for two points", _two_points)
