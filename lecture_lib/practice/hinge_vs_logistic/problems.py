"""The problems of lesson 02, to solve on paper."""

from fractions import Fraction

import numpy as np

from ...arrays import Array
from ...feedback import Answer, Problem, Version, latex
from ...solvers import hinge, logistic
from .._by_hand import (
    LOGARITHMS,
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


def _expected_loss(label: str, p: float, losses: Array, more: dict[str, float]) -> Answer:
    mistakes = {
        "You exchanged the probabilities of the two labels.": losses @ [1 - p, p],
        "This is only the term of the label $+1$. Add the term of the label $-1$.": p * losses[0],
        "Multiply each loss by the probability of its label.": losses.sum(),
    }
    return Answer(label, losses @ [p, 1 - p], mistakes | more)


def _expected_losses(rng: np.random.Generator) -> Version | None:
    p = pick(rng, [0.1, 0.2, 0.25, 0.4, 0.6, 0.75, 0.8, 0.9])
    s = pick(rng, both_signs(0.5, 1.5, 2, 3))
    exp_s = Fraction(pick(rng, [2, 3, 4, 5])) ** pick(rng, [1, -1])
    weights = np.array([p, 1 - p])
    hinge_losses = hinge(np.array([s, -s]))
    logistic_losses = logistic(np.log(float(exp_s)) * np.array([1, -1]))
    best_hinge = np.sign(p - 0.5)
    odds = Fraction(p / (1 - p)).limit_denominator(10)
    best_logistic = np.log(float(odds))
    if odds == exp_s or not can_be_rounded(weights @ logistic_losses, best_logistic):
        return None

    not_clipped = {"A hinge loss is never negative.": weights @ [1 - s, 1 + s]}
    scaled = {"Use the natural logarithm.": weights @ logistic_losses / np.log(2)}
    best_hinge_mistakes = {
        "The score must have the sign of the more probable label.": -best_hinge,
        "Between $-1$ and 1, the expected hinge loss is linear, so its minimum is not inside.": 2 * p - 1,
    }
    best_logistic_mistakes = {
        "You exchanged the probabilities of the two labels.": -best_logistic,
        "This is $e^s$. Take its logarithm.": odds,
        "This is the probability. The question asks for the score.": p,
    }
    return Version(
        rf"""At one input, the label is $+1$ with the probability $p = {latex(p)}$, and otherwise it is $-1$.
        If we give this input the score $s$, its expected loss is $p\,\ell(s) + (1 - p)\,\ell(-s)$.
        Call it $H(s)$ for the hinge loss $\ell(s) = \max(1 - s,\ 0)$, and $L(s)$ for the logistic loss
        $\ell(s) = \ln(1 + e^{{-s}})$. Find $H({latex(s)})$ and $L(\ln {latex(exp_s)})$.
        Then find the score $s_H$ that minimizes $H$, and the score $s_L$ that minimizes $L$.
        {LOGARITHMS}""",
        _expected_loss(f"$H({latex(s)})$", p, hinge_losses, not_clipped),
        _expected_loss(rf"$L(\ln {latex(exp_s)})$", p, logistic_losses, scaled),
        Answer("$s_H$", best_hinge, best_hinge_mistakes),
        Answer("$s_L$", best_logistic, best_logistic_mistakes),
        solution=rf"""At $s = {latex(s)}$, the two labels have the hinge losses ${latex(hinge_losses[0])}$ and
        ${latex(hinge_losses[1])}$, so
        $$H({latex(s)}) = {products(weights, hinge_losses)} = {latex(weights @ hinge_losses)}.$$
        At $s = \ln {latex(exp_s)}$, we have $1 + e^{{-s}} = {latex(1 + 1 / exp_s)}$ and
        $1 + e^s = {latex(1 + exp_s)}$, so
        $$L(\ln {latex(exp_s)}) = {latex(p)} \ln {latex(1 + 1 / exp_s)}
        + {latex(1 - p)} \ln {latex(1 + exp_s)}.$$
        This is about ${products(weights, logistic_losses.round(4))} \approx {weights @ logistic_losses:.2f}$.

        The function $H$ decreases for $s < -1$, and increases for $s > 1$. In between, its derivative is
        $1 - 2p = {latex(1 - 2 * p)}$. So its minimum is at $s_H = {latex(best_hinge)}$.

        The derivative of $L$ is $1/(1 + e^{{-s}}) - p$. It is zero at
        $$s_L = \ln\frac{{p}}{{1 - p}} = \ln {latex(odds)} \approx {{{best_logistic:.2f}}}.$$""",
        given={"p": p, "hinge_score": s, "logistic_score": np.log(float(exp_s))},
    )


def _gradient_step(rng: np.random.Generator) -> Version | None:
    X = rng.integers(-2, 3, size=(2, 2))
    y = rng.permutation([1, -1])
    w = rng.choice([-1, 1, 2], size=2)
    b = pick(rng, [-1, 1])
    lam = pick(rng, [0.5, 1])
    eta = pick(rng, [0.2, 0.4])
    s = X @ w + b
    if set(abs(s)) != {1, 2} or np.count_nonzero(X) < 3:
        return None
    d = -y * rounded_theta(-y * s)
    # We treat b as a third weight, whose feature is 1 and which is not regularized.
    start = np.append(w, b)
    features = np.column_stack([X, [1, 1]])
    of_regularizer = lam * np.append(w, 0)

    def step(d: Array = d, of_regularizer: Array = of_regularizer) -> Array:
        return start - eta * (of_regularizer + d @ features / 2)

    new = step()
    if not can_be_rounded(*new):
        return None
    gradient = (start - new) / eta

    mistakes = {
        "You added the gradient. Gradient descent subtracts it.": start + eta * gradient,
        "You left out the regularizer.": step(of_regularizer=np.zeros(3)),
        "The bias is not in the regularizer.": step(of_regularizer=lam * start),
        r"The gradient of $\|w\|^2$ is $2w$.": step(of_regularizer=of_regularizer / 2),
        "You left out the factor $1/N$.": start - 2 * eta * gradient,
        r"The slope of the loss is $-\theta(-ys)$, and not $-\theta(ys)$.": step(-y * rounded_theta(y * s)),
        "By the chain rule, the derivative of each loss has the factor $y_n$.": step(y * d),
    }
    labels = ["new $w_1$", "new $w_2$", "new $b$"]
    answers = [
        Answer(label, new[k], {message: result[k] for message, result in mistakes.items()})
        for k, label in enumerate(labels)
    ]
    gradient_steps = equations(
        rf"\sum_n d_n x_n = {latex(d @ X)}",
        rf"\nabla_w E = \frac1N\left(2\lambda w + \sum_n d_n x_n\right) = {latex(gradient[:2])}",
        rf"\partial E/\partial b = \frac1N\sum_n d_n = {latex(gradient[2])}",
    )
    updates = equations(
        *(
            rf"{name} = {latex(start[k])} - {latex(eta)} \cdot {latex(gradient[k])} \approx {{{new[k]:.2f}}}"
            for k, name in enumerate(["w_1", "w_2", "b"])
        )
    )
    return Version(
        rf"""Logistic regression has the scores $s_n = w^\top x_n + b$, and minimizes
        $$E = \frac{{\lambda}}{{N}}\|w\|^2 + \frac1N\sum_n \ln(1 + e^{{-y_n s_n}}).$$
        Let $\lambda = {latex(lam)}$, and take these $N = 2$ points. {numbered({"x_n": X, "y_n": signed(y)})}
        Make one step of gradient descent from $w = {latex(w)}$ and $b = {latex(b)}$, with the learning rate
        $\eta = {latex(eta)}$. {sigmoid_values(1, 2)}""",
        *answers,
        solution=rf"""First we compute the scores: {scores_written_out(X, w, b)}
        {logistic_derivatives_written_out(y, s)}
        The chain rule gives the gradient: {gradient_steps}
        We subtract $\eta$ times the gradient, and get the new values: {updates}""",
        given={"X": X, "y": y, "w": w, "b": b, "lam": lam, "eta": eta},
    )


expected_losses = Problem("The expected loss and the optimal score", _expected_losses, decimals=2)
gradient_step = Problem("One step of gradient descent for logistic regression", _gradient_step, decimals=2)
