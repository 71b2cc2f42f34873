"""The problems of lesson 03, to solve on paper."""

from fractions import Fraction

import numpy as np

from ...feedback import Answer, Problem, Version, latex
from ...solvers import theta
from .._by_hand import LOGARITHMS, SIGMOID, both_signs, can_be_rounded, equations, pick


def _multiple(factor: float, tex: str) -> str:
    return {1: "", -1: "-"}.get(int(factor), latex(factor)) + tex


def _platt_probability(rng: np.random.Generator) -> Version | None:
    # A, B and As + B are multiples of one logarithm, so the probability is a simple fraction.
    base = pick(rng, [2, 3])
    scale = pick(rng, [1, 2, 4, 5])
    shift = pick(rng, both_signs(1, 2, 3))
    exponent = int(pick(rng, both_signs(1, 2, 3)))
    s = (exponent - shift) / scale
    if not 0 < abs(s) <= 3:
        return None
    unit = np.log(base)
    A = scale * unit
    B = shift * unit
    odds = Fraction(base) ** exponent
    g = 1 / (1 + 1 / odds)
    boundary = -shift / scale

    g_mistakes = {
        "This is the probability of the label $-1$. Check the sign in the exponent.": float(1 - g),
        "You left out the shift $B$.": float(theta(A * s)),
        r"This is $\theta(s)$. Apply the scale and the shift first.": float(theta(np.array(s))),
    }
    boundary_mistakes = {
        "This is the decision boundary of the SVM. The shift $B$ moves it.": 0,
        "Check the sign when you solve for $s$.": -boundary,
        "You divided $A$ by $B$. Solve the equation for $s$ again.": 1 / boundary,
    }
    ln = rf"\ln {base}"
    return Version(
        rf"""Platt scaling converts the score $s$ of an SVM into the probability $g = \theta(As + B)$ of the
        label $+1$, where {SIGMOID}. The fitted values are $A = {_multiple(scale, ln)}$ and
        $B = {_multiple(shift, ln)}$. Find $g$ for a point with the score $s = {latex(s)}$.
        Then find the score $s_0$ at which both labels have the same probability.""",
        Answer("$g$", g, g_mistakes),
        Answer("$s_0$", boundary, boundary_mistakes),
        solution=rf"""First we apply the scale and the shift:
        $$As + B = ({scale} \cdot {latex(s)} + {latex(shift)}){ln} = {_multiple(exponent, ln)}.$$
        So $e^{{-(As + B)}} = {base}^{latex(-exponent)} = {latex(1 / odds)}$, and
        $$g = \frac{{1}}{{1 + {latex(1 / odds)}}} = {latex(g)}.$$
        Both labels have the probability $\frac12$ where $As_0 + B = 0$. So
        $$s_0 = -\frac{{B}}{{A}} = -\frac{{{_multiple(shift, ln)}}}{{{_multiple(scale, ln)}}}
        = {latex(boundary)}.$$""",
        given={"A": A, "B": B, "s": s},
    )


def _two_scores(rng: np.random.Generator) -> Version | None:
    # One more than each count is a product of 2, 3 and 5, whose logarithms the statement gives.
    positives, negatives = rng.choice([2, 3, 4, 5, 7, 8, 9, 11, 14], size=2, replace=False)
    high = pick(rng, [0.5, 1, 1.5, 2, 3])
    low = high - pick(rng, [2, 4])
    if low >= 0:
        return None

    def line_through(at_high: float, at_low: float) -> tuple[float, float]:
        slope = (at_high - at_low) / (high - low)
        return slope, at_high - slope * high

    log_odds = np.log(positives + 1), -np.log(negatives + 1)
    A, B = line_through(*log_odds)
    if not can_be_rounded(A, B):
        return None
    targets = Fraction(positives + 1, positives + 2), Fraction(1, negatives + 2)

    mistakes = {
        "With these signs, the positive points get the lower probability.": (-A, -B),
        "The number $As + B$ must equal the log-odds of the target, and not the target.": line_through(
            float(targets[0]), float(targets[1])
        ),
        r"The log-odds of $t$ are $\ln(t/(1 - t))$, and not $\ln t$.": line_through(
            np.log(float(targets[0])), np.log(float(targets[1]))
        ),
        "You exchanged the sizes of the two classes.": line_through(-log_odds[1], -log_odds[0]),
    }
    conditions = equations(
        rf"A \cdot {latex(high)} + B = \ln {positives + 1} \approx {log_odds[0]:.4f}",
        rf"A \cdot {latex(low)} + B = -\ln {negatives + 1} \approx {{{log_odds[1]:.4f}}}",
    )
    return Version(
        rf"""An SVM gives the score ${latex(high)}$ to all $N_+ = {positives}$ positive points, and the score
        ${latex(low)}$ to all $N_- = {negatives}$ negative points. Platt scaling gives the score $s$ the
        probability $g = \theta(As + B)$, where {SIGMOID}. It minimizes the mean of the cross-entropy
        $-t\ln g - (1 - t)\ln(1 - g)$. The smoothed target $t$ is $(N_+ + 1)/(N_+ + 2)$ for a positive point,
        and $1/(N_- + 2)$ for a negative point. Find $A$ and $B$. {LOGARITHMS}""",
        Answer("$A$", A, {message: pair[0] for message, pair in mistakes.items()}),
        Answer("$B$", B, {message: pair[1] for message, pair in mistakes.items()}),
        solution=rf"""The two targets are ${latex(targets[0])}$ and ${latex(targets[1])}$.
        The cross-entropy of a point is smallest at $g = t$. There are two different scores and two unknowns,
        so we can achieve $g = t$ for every point. Then $As + B$ equals the log-odds $\ln(t/(1 - t))$:
        {conditions}
        Subtracting the second equation from the first gives
        ${latex(high - low)}A \approx {log_odds[0] - log_odds[1]:.4f}$, so $A \approx {A:.2f}$.
        The first equation then gives
        $$B \approx {log_odds[0]:.4f} - {A:.4f} \cdot {latex(high)} \approx {{{B:.2f}}}.$$""",
        given={"positives": positives, "negatives": negatives, "high": high, "low": low},
    )


def _cheaper_decision(rng: np.random.Generator) -> Version | None:
    total = pick(rng, [4, 5, 8, 10, 20, 25, 40, 50])
    cost_fp = rng.integers(1, total)
    cost_fn = total - cost_fp
    g = pick(rng, [0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9])
    threshold = cost_fp / total
    if cost_fp == cost_fn or not 0.01 < abs(g - threshold) < 0.25:
        return None
    of_positive = (1 - g) * cost_fp
    of_negative = g * cost_fn
    decision = 1 if g > threshold else -1

    wrong_probability = "Multiply the cost by the probability that this prediction is wrong."
    positive_mistakes = {
        wrong_probability: g * cost_fp,
        "A wrong prediction of $+1$ is a false positive.": (1 - g) * cost_fn,
    }
    negative_mistakes = {
        wrong_probability: (1 - g) * cost_fn,
        "A wrong prediction of $-1$ is a false negative.": g * cost_fp,
    }
    threshold_mistakes = {
        "You exchanged the two costs.": 1 - threshold,
        "This is the ratio of the costs. Solve the equation for the probability.": cost_fp / cost_fn,
        "This threshold is right only if the two costs are equal.": 0.5,
    }
    costs = equations(
        rf"c_+ = (1 - {latex(g)}) \cdot {cost_fp} = {latex(of_positive)}",
        rf"c_- = {latex(g)} \cdot {cost_fn} = {latex(of_negative)}",
    )
    return Version(
        rf"""A false positive costs {cost_fp}, a false negative costs {cost_fn}, and a correct prediction
        costs nothing. A calibrated model gives a point the probability $g = {latex(g)}$ of the label $+1$.
        Find the expected cost $c_+$ of predicting $+1$ for this point, and the expected cost $c_-$ of
        predicting $-1$. Which label should we predict? Finally, find the decision threshold, which is the
        probability above which we should predict $+1$.""",
        Answer("$c_+$", of_positive, positive_mistakes),
        Answer("$c_-$", of_negative, negative_mistakes),
        Answer("predicted label", decision, {"Choose the label with the lower expected cost.": -decision}),
        Answer("threshold", threshold, threshold_mistakes),
        solution=rf"""The prediction $+1$ is a false positive with the probability $1 - g$.
        The prediction $-1$ is a false negative with the probability $g$. So the expected costs are {costs}
        We predict ${decision:+}$, because its expected cost is lower. At the threshold, the two expected
        costs are equal: $(1 - g) \cdot {cost_fp} = g \cdot {cost_fn}$. This gives
        $$g = \frac{{{cost_fp}}}{{{cost_fp} + {cost_fn}}} = {latex(threshold)}.$$""",
        given={"g": g, "cost_fp": cost_fp, "cost_fn": cost_fn},
    )


platt_probability = Problem("A probability from Platt scaling", _platt_probability)
two_scores = Problem("Fitting Platt scaling to two different scores", _two_scores, decimals=2)
cheaper_decision = Problem("A decision from two costs", _cheaper_decision)
