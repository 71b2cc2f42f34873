"""The problems of lesson 05, to solve on paper."""

from fractions import Fraction

import numpy as np

from ...arrays import Array
from ...feedback import Answer, Problem, Version, latex
from ...solvers import theta
from .._by_hand import (
    SIGMOID,
    both_signs,
    can_be_rounded,
    equations,
    logistic_derivatives_written_out,
    numbered,
    pick,
    products,
    rounded_theta,
    scores_written_out,
    sigmoid_values,
    signed,
)

OBJECTIVE = r"$$E = \frac{\lambda}{N}\,\beta^\top K\beta + \frac1N\sum_n \ln(1 + e^{-y_n s_n}).$$"
SCORES = (0.5, 1, 1.5, 2)


def _klr_prediction(rng: np.random.Generator) -> Version | None:
    x = rng.integers(-1, 3, size=2)
    # The squared distances from the new point are 1, 2 and 4.
    offsets = rng.permuted([[0, 1], [1, 1], [0, 2]], axis=1) * rng.choice([-1, 1], size=(3, 2))
    X = x + rng.permutation(offsets)
    squared_distances = np.sum((X - x) ** 2, axis=1)
    kernel_values = 0.5**squared_distances
    beta = rng.choice([-6, -4, -2, 2, 4, 6], size=3)
    beta[2] = -beta[:2].sum()  # as at a minimum with a bias
    s = pick(rng, both_signs(*SCORES))
    b = s - beta @ kernel_values
    if not 0 < abs(beta[2]) <= 8 or not 0 < abs(b) <= 1.5 or b % 0.25:
        return None
    g = rounded_theta(s)

    score_mistakes = {
        "You left out the bias.": s - b,
        "The exponent of the kernel has the squared distance, so take no square root.": (
            beta @ 0.5 ** np.sqrt(squared_distances) + b
        ),
        "You left out the minus sign in the exponent of the kernel.": beta @ (1 / kernel_values) + b,
        r"You left out the factor $\gamma$.": beta @ np.exp(-squared_distances) + b,
    }
    table = numbered({r"\|x_n - x\|^2": squared_distances, "K(x_n, x)": [*map(Fraction, kernel_values)]})
    training_set = numbered({"x_n": X, r"\beta_n": beta})
    sigmoid_step = rf"\theta({latex(s)})" if s > 0 else rf"\theta({latex(s)}) = 1 - \theta({latex(-s)})"
    return Version(
        rf"""A kernel logistic regression has the weight vector $w = \sum_n \beta_n \Phi(x_n)$ and the bias
        $b = {latex(b)}$. Its kernel is $K(x, x') = \exp(-\gamma\|x - x'\|^2)$ with $\gamma = \ln 2$.
        {training_set}
        Find the score $s$ of the new point $x = {latex(x)}$, and its probability $g$ of the label $+1$.
        {sigmoid_values(*SCORES)}""",
        Answer("$s$", s, score_mistakes),
        Answer("$g$", theta(np.array(s)), {"This is the probability of the label $-1$.": 1 - g}),
        solution=rf"""With $\gamma = \ln 2$, the kernel is $K(x_n, x) = 2^{{-\|x_n - x\|^2}}$. {table}
        The score is $s = w^\top\Phi(x) + b = \sum_n \beta_n K(x_n, x) + b$:
        $$s = {products(beta, map(Fraction, kernel_values))} + {latex(b)} = {latex(s)}.$$
        So the probability is $g = {sigmoid_step} = {latex(g)}$.""",
        given={"X": X, "beta": beta, "b": b, "x": x},
    )


def _klr_gradient(rng: np.random.Generator) -> Version | None:
    K = np.diag(rng.integers(2, 4, size=2)) + pick(rng, [1, -1]) * np.array([[0, 1], [1, 0]])
    y = rng.permutation([1, -1])
    beta = rng.choice(both_signs(0.5, 1), size=2)
    b = pick(rng, both_signs(0.5, 1, 1.5, 2))
    lam = pick(rng, [0.5, 1, 2])
    s = K @ beta + b
    if not set(abs(s)) <= {1, 2}:
        return None
    d = -y * rounded_theta(-y * s)
    inner = 2 * lam * beta + d

    def gradient_for(d: Array, lam: float = lam) -> Array:
        return np.append(K @ (2 * lam * beta + d), d.sum()) / 2

    gradient = gradient_for(d)
    if not can_be_rounded(*gradient):
        return None

    mistakes = {
        "You left out the factor $K$. Each coefficient changes both scores.": np.append(inner, d.sum()) / 2,
        "You left out the factor $1/N$.": 2 * gradient,
        r"The gradient of $\beta^\top K\beta$ is $2K\beta$.": gradient_for(d, lam / 2),
        r"The slope of the loss is $-\theta(-ys)$, and not $-\theta(ys)$.": gradient_for(
            -y * rounded_theta(y * s)
        ),
        "By the chain rule, the derivative of each loss has the factor $y_n$.": gradient_for(y * d),
    }
    names = [rf"\partial E/\partial {variable}" for variable in (r"\beta_1", r"\beta_2", "b")]
    answers = [
        Answer(f"${name}$", gradient[k], {why: wrong[k] for why, wrong in mistakes.items()})
        for k, name in enumerate(names)
    ]
    sums = [products(K[0], inner), products(K[1], inner), f"{latex(d[0])} + {latex(d[1])}"]
    steps = equations(*(rf"{names[k]} = ({sums[k]})/2 \approx {{{gradient[k]:.2f}}}" for k in range(3)))
    labels = ", ".join(signed(y))
    return Version(
        rf"""Kernel logistic regression has the scores $s_n = (K\beta)_n + b$, and minimizes {OBJECTIVE}
        Let $\lambda = {latex(lam)}$. The $N = 2$ training points have this Gram matrix and these labels:
        $$K = {latex(K)}, \quad y = ({labels}).$$
        Find the partial derivatives of $E$ at $\beta = {latex(beta)}$ and $b = {latex(b)}$.
        {sigmoid_values(1, 2)}""",
        *answers,
        solution=rf"""First we compute the scores: {scores_written_out(K, beta, b)}
        {logistic_derivatives_written_out(y, s)}
        The chain rule gives $\nabla_\beta E = \frac1N K(2\lambda\beta + d)$ and
        $\partial E/\partial b = \frac1N\sum_n d_n$. Here $2\lambda\beta + d = {latex(inner)}$, so {steps}""",
        given={"K": K, "y": y, "beta": beta, "b": b, "lam": lam},
    )


def _coefficients_from_scores(rng: np.random.Generator) -> Version | None:
    C = pick(rng, [2, 4, 5, 10, 20])
    lam = 1 / (2 * C)
    y = np.array([*rng.permutation([1, -1]), pick(rng, [1, -1])])
    # The numbers exp(ys). One of the first two points is misclassified.
    sizes = [Fraction(size) for size in rng.choice([3, 4, 9, 19], size=2, replace=False).tolist()]
    exp_ys = [size**sign for size, sign in zip(sizes, rng.permutation([1, -1]).tolist(), strict=True)]
    exp_s = [value ** int(label) for value, label in zip(exp_ys, y[:2], strict=True)]
    # The probability that the model gives to the wrong label of each point.
    wrong = np.array([*(float(1 / (1 + value)) for value in exp_ys), pick(rng, [0.1, 0.2, 0.3, 0.4, 0.6])])
    beta = C * y * wrong
    g = 1 - wrong[2] if y[2] > 0 else wrong[2]

    mistakes = {
        "Check the sign. A coefficient has the sign of its label.": -beta,
        r"The slope of the loss is $-\theta(-ys)$, and not $-\theta(ys)$.": C * y * (1 - wrong),
        r"The gradient of $\beta^\top K\beta$ is $2K\beta$. You left out the factor 2.": 2 * beta,
        r"You left out the factor that contains $\lambda$.": y * wrong,
    }
    coefficients = [
        Answer(rf"$\beta_{n + 1}$", beta[n], {why: values[n] for why, values in mistakes.items()})
        for n in range(2)
    ]
    scores = [rf"\ln {value}" if value > 1 else rf"-\ln {1 / value}" for value in exp_s]
    steps = equations(
        *(
            rf"\beta_{n + 1} = {latex(C * y[n])} \cdot \frac{{1}}{{1 + {latex(exp_ys[n])}}}"
            f" = {latex(beta[n])}"
            for n in range(2)
        )
    )
    return Version(
        rf"""Kernel logistic regression has the scores $s_n = (K\beta)_n + b$, and minimizes {OBJECTIVE}
        Its Gram matrix $K$ is invertible, and $\lambda = {latex(lam)}$. At the minimum, two of the many
        training points have these labels and scores. {numbered({"y_n": signed(y[:2]), "s_n": scores})}
        Find their coefficients. A third point has the label ${y[2]:+}$ and the coefficient
        $\beta_3 = {latex(beta[2])}$. Find its probability $g_3 = \theta(s_3)$ of the label $+1$,
        where {SIGMOID}.""",
        *coefficients,
        Answer("$g_3$", g, {"This is the probability of the label $-1$.": 1 - g}),
        solution=rf"""The loss of point $n$ has the derivative $d_n = -y_n\,\theta(-y_n s_n)$ with respect
        to its score. At the minimum, the gradient $\frac1N K(2\lambda\beta + d)$ is zero.
        Since $K$ is invertible,
        $$\beta_n = \frac{{y_n}}{{2\lambda}}\,\theta(-y_n s_n)
        = {C}\,y_n \cdot \frac{{1}}{{1 + e^{{y_n s_n}}}}.$$
        The first two points have $e^{{y_1 s_1}} = {latex(exp_ys[0])}$ and
        $e^{{y_2 s_2}} = {latex(exp_ys[1])}$, so {steps}
        For the third point, $\theta(-y_3 s_3) = |\beta_3|/{C} = {latex(wrong[2])}$.
        This is the probability of the wrong label, ${-y[2]:+}$. So $g_3 = {latex(g)}$.""",
        given={"lam": lam, "y": y, "s": np.log(np.array(exp_s, dtype=float)), "beta_3": beta[2]},
    )


klr_prediction = Problem("A prediction of kernel logistic regression", _klr_prediction)
klr_gradient = Problem("The gradient of kernel logistic regression", _klr_gradient, decimals=2)
coefficients_from_scores = Problem(
    "The coefficients of kernel logistic regression from its scores", _coefficients_from_scores
)
