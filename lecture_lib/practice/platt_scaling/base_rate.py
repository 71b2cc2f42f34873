"""Exercise 2: the new B, when the fraction of positive points changes."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...feedback import Case, Exercise, Function
from ...learner import log_odds
from ...live import Panel, Readout, Slider, Update
from ...marks import Reliability, label, line, reliability_axes
from ...panels.platt_scaling.common import ABOVE_HISTOGRAMS, ScoreHistograms, log_loss
from ...solvers import Kernel, fit_platt, fit_svm, theta
from ...style import GREEN, PURPLE

SCORE_LIMIT = 2
SCORE_AXIS = np.linspace(-SCORE_LIMIT, SCORE_LIMIT, 81)
TRAINING_FRACTION = 0.5  # of positive points
STUDENTS_LOSS = "test log-loss, your B"


def _new_B(B: float, old: float, new: float) -> float:
    # By Bayes' rule, A·s + B = ln(P(s | +1) / P(s | −1)) + ln(π / (1 − π)),
    # where π is the fraction of positive points. Only the last term changes.
    return B - np.log(old / (1 - old)) + np.log(new / (1 - new))


def _cases(rng: np.random.Generator) -> list[Case]:
    return [(1.0, 0.5, 0.2), (0.0, 0.2, 0.5), (-1.5, 0.1, 0.01), (2.0, 0.3, 0.3), (0.5, 0.75, 0.9)]


def _picture(new_B: Function) -> Panel:
    return Panel(
        "Platt scaling with new class proportions",
        partial(_draw, new_B),
        alt="When positive points are rare, the reliability curve of the old B is below the diagonal. "
        "The curve of your B is close to the diagonal.",
        share=Slider(0.1, 0.02, 0.98, step=0.01, label="fraction of positive points"),
    )


def _draw(new_B: Function, figure: Figure) -> Update:
    X, y = dataset("moons")
    X_test, y_test = dataset("moons", fresh=True)
    svm = fit_svm(X, y, C=1, kernel=Kernel("rbf"))
    A, old_B = fit_platt(svm.scores, y)
    test_scores = svm.decision_function(X_test)
    old_probabilities = theta(A * SCORE_AXIS + old_B)

    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    left.set(title="Test scores with the new class proportions", ylabel="probability of class +1")
    histograms = ScoreHistograms(left, SCORE_LIMIT)
    left.plot(SCORE_AXIS, old_probabilities, "--", color=PURPLE, zorder=ABOVE_HISTOGRAMS, gid="old sigmoid")
    label(left, -1.9, 0.7, "old B: dashed", PURPLE, weight="bold")
    label(left, -1.9, 0.6, "your B: solid", GREEN, weight="bold")
    new_sigmoid = line(left, GREEN, gid="new sigmoid")

    reliability_axes(right)
    old_reliability = Reliability(right, PURPLE, linestyle="--", gid="old reliability")
    new_reliability = Reliability(right, GREEN, gid="new reliability")

    def update(share: float) -> Readout:
        students_B = float(new_B(old_B, TRAINING_FRACTION, share))
        rows = _rows_with_fraction(y_test, share)
        scores = test_scores[rows]
        labels = y_test[rows]
        old_log_odds = A * scores + old_B
        new_log_odds = A * scores + students_B

        histograms.show(scores, labels)
        new_sigmoid.set_data(SCORE_AXIS, theta(A * SCORE_AXIS + students_B))
        old_reliability.show(theta(old_log_odds), labels)
        new_reliability.show(theta(new_log_odds), labels)
        return {
            "test log-loss, old B": log_loss(old_log_odds, labels),
            STUDENTS_LOSS: log_loss(new_log_odds, labels),
            "note": "A and the old B were fitted on a training set in which half of the points are positive.",
        }

    return update


def _rows_with_fraction(y: Array, fraction: float) -> np.ndarray:
    """Half of the rows of a balanced data set, chosen so that this fraction of them is positive."""
    size = len(y) // 2
    positives = round(size * fraction)
    negative_rows = np.flatnonzero(y < 0)[positives:]
    positive_rows = np.flatnonzero(y > 0)[:positives]
    return np.concatenate([negative_rows, positive_rows])


def _odds(fraction: float) -> float:
    return fraction / (1 - fraction)


base_rate = Exercise(
    _new_B,
    cases=_cases,
    hints=[
        r"Write Bayes' rule for $P(+1 \mid s)$ and for $P(-1 \mid s)$, and divide one by the other.",
        r"The division gives the odds of class $+1$, which are "
        r"$\frac{P(s \mid +1)}{P(s \mid -1)} \cdot \frac{\pi}{1 - \pi}$. Here $\pi$ is "
        "the fraction of positive points. Only the second factor changes.",
        r"$As + B$ is the logarithm of the odds. Subtract $\ln\frac{\pi}{1 - \pi}$ for the fraction `old`, "
        "and add the same expression for the fraction `new`.",
    ],
    mistakes={
        "You changed $B$ in the wrong direction. If positive points become rarer, $B$ must decrease.": (
            lambda B, old, new: B + log_odds(old) - log_odds(new)
        ),
        "Your result is correct for `old = 0.5`. "
        "For other values, you must also subtract the log-odds of `old`.": lambda B, old, new: (
            B + log_odds(new)
        ),
        "The fraction of negative points also changes. Use the odds, such as `new / (1 - new)`.": (
            lambda B, old, new: B + np.log(new / old)
        ),
        "$As + B$ is the log-odds, but `old` and `new` are probabilities. Convert both to log-odds.": (
            lambda B, old, new: B + new - old
        ),
        "You returned the change in $B$. Add this change to the old $B$.": (
            lambda B, old, new: log_odds(new) - log_odds(old)
        ),
        "You multiplied $B$ by the ratio of the new odds to the old odds. Add the logarithm of this ratio.": (
            lambda B, old, new: B * _odds(new) / _odds(old)
        ),
        "You added the ratio of the new odds to the old odds. Add the logarithm of this ratio.": (
            lambda B, old, new: B + _odds(new) / _odds(old)
        ),
    },
    picture=_picture,
)
