"""Problems of lesson 01 about the objective of the SVM, to solve on paper."""

from fractions import Fraction
from itertools import product

import numpy as np

from ...feedback import Answer, Problem, Version, latex
from ...solvers import hinge
from .._by_hand import added, both_signs, equations, numbered, pick, scores_written_out, signed, squares

GRID = np.array(list(product(range(-3, 4), repeat=2)))
# The factors of the squared norm and of the sum of the slack variables, as TeX and as a function of μ and N.
CONVENTIONS = [
    (r"\mu", r"\frac{1}{N}", lambda mu, N: (mu, 1 / N)),
    (r"\frac{\mu}{2}", r"\frac{1}{N}", lambda mu, N: (mu / 2, 1 / N)),
    (r"\frac{\mu}{N}", "", lambda mu, N: (mu / N, 1)),
    (r"\frac{\mu}{2N}", "", lambda mu, N: (mu / (2 * N), 1)),
]


def _slack(n: int, label: float, s: float, norm: float) -> Answer:
    ys = label * s
    mistakes = {
        "A slack variable is never negative.": 1 - ys,
        "You left out the label. Multiply the score by the label.": max(1 - s, 0),
        "The constraint asks for a functional margin of 1, and not of 0.": max(-ys, 0),
        r"This is a distance. A slack variable is not divided by $\|w\|$.": max(1 - ys, 0) / norm,
    }
    return Answer(rf"$\xi_{n}$", max(1 - ys, 0), mistakes)


def _slacks_of_a_line(rng: np.random.Generator) -> Version | None:
    w = np.array([pick(rng, both_signs(0.5, 1, 2)) for _ in range(2)])
    b = pick(rng, both_signs(0.5, 1))
    C = pick(rng, [0.5, 2, 3, 4, 10])
    y = rng.permutation([1, -1, pick(rng, [1, -1])])
    # One point is outside the margin, one is inside it, and one is misclassified.
    margins = rng.permutation([pick(rng, [1.5, 2, 3]), 0.5, pick(rng, [-0.5, -1, -2])])
    s = y * margins
    candidates = [GRID[GRID @ w + b == score] for score in s]
    if len(set(s)) < 3 or not all(map(len, candidates)):
        return None
    X = np.array([rng.choice(points) for points in candidates])
    slacks = hinge(margins)
    squared_norm = w @ w
    norm = np.sqrt(squared_norm)
    objective = squared_norm / 2 + C * slacks.sum()

    objective_mistakes = {
        r"You left out the factor $\frac12$.": squared_norm + C * slacks.sum(),
        "The objective has the squared norm, so take no square root.": norm / 2 + C * slacks.sum(),
        "You left out the factor $C$.": squared_norm / 2 + slacks.sum(),
        "Add the slack variables, and do not average them.": squared_norm / 2 + C * slacks.mean(),
        "The bias is not a part of the norm.": objective + b**2 / 2,
    }
    slack_steps = equations(
        *(rf"\xi_{n + 1} = \max(1 - {latex(margins[n])},\ 0) = {latex(slacks[n])}" for n in range(3))
    )
    return Version(
        rf"""The soft-margin SVM minimizes $\frac12\|w\|^2 + C\sum_n \xi_n$ subject to
        $y_n(w^\top x_n + b) \ge 1 - \xi_n$ and $\xi_n \ge 0$.
        Let $C = {latex(C)}$, and take this training set.
        {numbered({"x_n": X, "y_n": signed(y)})}
        For $w = {latex(w)}$ and $b = {latex(b)}$, find the smallest allowed slack variables $\xi_n$,
        and the value of the objective.""",
        *(_slack(n + 1, y[n], s[n], norm) for n in range(3)),
        Answer("objective", objective, objective_mistakes),
        solution=rf"""First we compute the scores $s_n = w^\top x_n + b$: {scores_written_out(X, w, b)}
        Multiplying by the labels gives $y_n s_n$. The smallest allowed slack variable is the hinge loss
        $\max(1 - y_n s_n,\ 0)$: {slack_steps}
        The squared norm is $\|w\|^2 = {squares(w)} = {latex(squared_norm)}$. So the objective is
        $$\frac12 \cdot {latex(squared_norm)} + {latex(C)} \cdot ({added(slacks)}) = {latex(objective)}.$$""",
        given={"X": X, "y": y, "w": w, "b": b, "C": C},
    )


def _other_convention(rng: np.random.Generator) -> Version | None:
    norm_tex, loss_tex, factors = pick(rng, CONVENTIONS)
    N = pick(rng, [10, 20, 25, 40, 50, 80, 100, 200, 250, 400, 500, 1000])
    mu = pick(rng, [1, 2, 4, 5, 8]) * Fraction(10) ** pick(rng, range(-3, 3))
    of_norm, of_losses = factors(mu, Fraction(N))
    C = of_losses / (2 * of_norm)
    lam = 1 / (2 * C)
    multiplier = 1 / (2 * of_norm)
    have_few_decimals = (1000 * C).denominator == (1000 * lam).denominator == 1
    if not 0.05 <= C <= 20 or not have_few_decimals or multiplier == 1:
        return None

    C_mistakes = {
        r"The regularizer must become $\frac12\|w\|^2$. Check the factors of 2.": 2 * C,
        "Your number is too small. Check where the factor 2 belongs.": C / 2,
        "You left out the factor $N$.": C * N if loss_tex else C / N,
    }
    lam_mistakes = {
        r"The number $\mu$ belongs to another objective, so it is not $\lambda$.": mu,
        r"This is $1/C$. You left out a factor 2.": 1 / C,
        r"This is $\lambda/N$, the whole factor of $\|w\|^2$.": lam / N,
    }
    return Version(
        rf"""A program trains an SVM on $N = {N}$ points. With $\xi_n$ for the hinge loss of point $n$,
        it minimizes $${norm_tex}\|w\|^2 + {loss_tex}\sum_n \xi_n, \qquad \mu = {latex(float(mu))}.$$
        For which $C$ does $\frac12\|w\|^2 + C\sum_n \xi_n$ have the same solution? For which $\lambda$ does
        $\frac{{\lambda}}{{N}}\|w\|^2 + \frac1N\sum_n \xi_n$ have the same solution?""",
        Answer("$C$", C, C_mistakes),
        Answer(r"$\lambda$", lam, lam_mistakes),
        solution=rf"""Multiplying an objective by a positive number does not change its solution.
        The program's factor of $\|w\|^2$ is ${norm_tex} = {latex(of_norm)}$. To make it $\frac12$,
        we multiply the objective by ${latex(multiplier)}$. The factor of the sum is then
        $$C = {latex(multiplier)} \cdot {latex(of_losses)} = {latex(C)}.$$
        Dividing $\frac12\|w\|^2 + C\sum_n \xi_n$ by $CN$ gives the last objective, with
        $$\lambda = \frac{{1}}{{2C}} = {latex(lam)}.$$""",
        given={"N": N, "mu": float(mu), "convention": norm_tex},
    )


slacks_of_a_line = Problem("The slack variables and the objective of a classifier", _slacks_of_a_line)
other_convention = Problem("Converting a regularization parameter", _other_convention)
