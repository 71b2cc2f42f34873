"""Exercise 1: the objective of Platt scaling, which is the cross-entropy with smoothed targets."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...data.samples import dataset
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Update
from ...marks import fixed_line, label, line
from ...panels.platt_scaling.common import ScoreHistograms
from ...solvers import Kernel, fit_platt, fit_svm, logistic, platt_targets, theta
from ...style import PURPLE
from .._cases import labels, round_numbers

SCORE_LIMIT = 3
SCORE_AXIS = np.linspace(-SCORE_LIMIT, SCORE_LIMIT, 121)
LIBRARY_B = "fit_platt's B"


def _platt_objective(A: float, B: float, s: Array, y: Array) -> float:
    N_pos = np.sum(y > 0)
    N_neg = np.sum(y < 0)
    t = np.where(y > 0, (N_pos + 1) / (N_pos + 2), 1 / (N_neg + 2))
    u = A * s + B
    # With g = θ(u), −ln g is logaddexp(0, −u), and −ln(1 − g) is logaddexp(0, u).
    return np.mean(t * np.logaddexp(0, -u) + (1 - t) * np.logaddexp(0, u))


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield 2.0, 0.5, np.array([1.0, -1.0]), np.array([1.0, -1.0])
    for N, A, B in ((3, 1.5, -1.0), (7, 0.5, 2.0), (12, -1.5, 0.5)):
        yield A, B, round_numbers(rng, N), labels(rng, N)


def _picture(students_objective: Function) -> Panel:
    return Panel(
        "Platt scaling with your objective",
        partial(_draw, students_objective),
        alt="Histograms of the SVM's scores, with the sigmoid that minimizes your objective.",
        C=LogSlider(0.1, 0.01, 10),
    )


def _draw(students_objective: Function, figure: Figure) -> Update:
    X, y = dataset("moons")

    ax = figure.subplots()
    ax.set(title="The sigmoid that minimizes your objective", ylabel="probability of class +1")
    histograms = ScoreHistograms(ax, SCORE_LIMIT, bins=45)
    fixed_line(ax, SCORE_AXIS, theta(SCORE_AXIS), lw=1.5, linestyle="--", gid="naive sigmoid")
    label(ax, -2.9, 0.7, "your sigmoid: solid", PURPLE, weight="bold")
    label(ax, -2.9, 0.6, "naive θ(s): dashed", weight="bold")
    sigmoid = line(ax, PURPLE, lw=3.5, gid="sigmoid")

    def update(C: float) -> Readout:
        scores = fit_svm(X, y, C, Kernel("rbf")).scores
        A, B = _best_A_and_B(students_objective, scores, y)
        library_A, library_B = fit_platt(scores, y)

        histograms.show(scores, y)
        sigmoid.set_data(SCORE_AXIS, theta(A * SCORE_AXIS + B))
        return {
            "your A": A,
            "your B": round(B, 2),
            "fit_platt's A": library_A,
            LIBRARY_B: round(library_B, 2),
        }

    return update


def _best_A_and_B(students_objective: Function, scores: Array, y: Array) -> Array:
    from scipy.optimize import minimize  # a page downloads it only for this exercise

    def objective_of(parameters: Array) -> float:
        A, B = parameters
        return students_objective(A, B, scores, y)

    # Nelder-Mead's first steps are proportional to the start, so A suits the scores' scale and B is not 0.
    start = [0.5 / scores.std(), 0.1]
    with np.errstate(all="ignore"):  # the search may try an A at which a plain log fails
        return minimize(objective_of, start, method="Nelder-Mead").x


def _mean_cross_entropy(log_odds: Array, t: Array) -> float:
    return (t * logistic(log_odds) + (1 - t) * logistic(-log_odds)).mean()


objective = Exercise(
    _platt_objective,
    cases=_cases,
    hints=[
        "First compute two vectors: the smoothed targets `t`, with `np.where`, and the probabilities "
        "`g = theta(A * s + B)`.",
        r"The cross-entropy of one point is $-t\ln g - (1 - t)\ln(1 - g)$. Return its mean over the points.",
    ],
    mistakes={
        r"Your $A$ and $B$ have the opposite signs, as in Platt's paper. "
        r"This course uses $g = 1/(1 + e^{-(As + B)})$.": lambda A, B, s, y: _platt_objective(-A, -B, s, y),
        r"You used the targets 1 and 0. Compute the smoothed targets from the counts $N_+$ and $N_-$.": (
            lambda A, B, s, y: _mean_cross_entropy(A * s + B, t=np.where(y > 0, 1.0, 0.0))
        ),
        r"You used the labels $\pm 1$ as the targets. A target is a probability, so it is between 0 and 1.": (
            lambda A, B, s, y: _mean_cross_entropy(A * s + B, y)
        ),
        "Your result has the wrong sign. Both logarithms in the cross-entropy have a minus sign.": (
            lambda A, B, s, y: -_platt_objective(A, B, s, y)
        ),
        "You returned the sum over the points. Return the mean.": (
            lambda A, B, s, y: len(y) * _platt_objective(A, B, s, y)
        ),
        "You used the logarithm to base 2. Use the natural logarithm, `np.log`.": (
            lambda A, B, s, y: _platt_objective(A, B, s, y) / np.log(2)
        ),
        "You computed $A(s + B)$. Multiply by $A$ first and then add $B$, which gives $As + B$.": (
            lambda A, B, s, y: _mean_cross_entropy(A * (s + B), platt_targets(y > 0))
        ),
        r"You multiplied $As + B$ by the label. For every point, both $t$ and $g$ are probabilities of "
        r"class $+1$. So use $g = \theta(As + B)$, without $y$.": (
            lambda A, B, s, y: _mean_cross_entropy(y * (A * s + B), platt_targets(y > 0))
        ),
        r"The second term of the cross-entropy is missing. It is $-(1 - t)\ln(1 - g)$.": (
            lambda A, B, s, y: np.mean(-platt_targets(y > 0) * np.log(theta(A * s + B)))
        ),
        r"You replaced $y$ by the target in the logistic loss. "
        r"Use the cross-entropy, $-t\ln g - (1 - t)\ln(1 - g)$.": (
            lambda A, B, s, y: logistic(platt_targets(y > 0) * (A * s + B)).mean()
        ),
    },
    picture=_picture,
)


@objective.mistake(
    r"Your targets use $N$, the number of all points. Each class has its own count, $N_+$ or $N_-$."
)
def _one_count(A: float, B: float, s: Array, y: Array) -> float:
    N = len(y)
    t = np.where(y > 0, (N + 1) / (N + 2), 1 / (N + 2))
    return _mean_cross_entropy(A * s + B, t)
