"""Fun time for notebook 03."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize
from scipy.special import logit

from ..data.samples import dataset
from ..live.controls import LogSlider, Slider
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN, INK, PURPLE
from ..models.kernels import Kernel
from ..models.losses import Array, logistic, theta
from ..models.platt import fit_platt, platt_targets
from ..panels._fits import fit_svm
from ..panels._marks import label, line
from ..panels._reliability import Reliability, reliability_axes
from ..panels.platt_scaling import ScoreHistograms
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["base_rate", "disagreement", "lazy_forecaster", "objective", "ranking", "tenfold"]

disagreement = Quiz(
    "Platt scaling found $A = 2$ and $B = -1$. A new point has the SVM score $s = 0.3$. "
    "Which class does each model favour?",
    Wrong(
        "Both favour $+1$", r"That would hold with $B = 0$. Here the probability is $\theta(-0.4) < \frac12$."
    ),
    Wrong("Both favour $-1$", "The SVM's boundary is $s = 0$, not $s = 0.5$ or 1. It says $+1$."),
    Wrong(
        "The SVM $-1$, and Platt $+1$",
        "A negative $B$ lowers every probability of $+1$. It moves the boundary up, to $s = 0.5$.",
    ),
    Right(
        "The SVM $+1$, and Platt $-1$",
        r"$s > 0$, but $As + B = -0.4$. The point lies between the two boundaries, $0$ and $-B/A = 0.5$.",
    ),
)

ranking = Quiz(
    "You apply Platt scaling to an SVM, and get $A > 0$. What is sure to stay the same on the test set?",
    Wrong("The number of mistakes", "The boundary moves to $s = -B/A$, so some points may change sides."),
    Right(
        "The order of the points",
        r"$\theta(As + B)$ rises with $s$. Platt relabels the SVM's contours, and cannot mend a bad order.",
    ),
    Wrong("The average probability", "$B$ moves all the probabilities up or down together."),
    Wrong(
        "The log-loss", "The SVM is untouched, but log-loss judges the probabilities, and those have changed."
    ),
)

tenfold = Quiz(
    "You multiply every SVM score by 10 and fit $A$ and $B$ again. What happens to Platt's probabilities?",
    Right("They stay as they were", "$A$ shrinks to a tenth and $B$ stays, so $As + B$ is unchanged."),
    Wrong("They move towards 0 and 1", r"The naive $\theta(s)$ would. But $A$ is fitted, and undoes the 10."),
    Wrong(r"They move towards $\frac12$", "$A$ does shrink, but by just as much as the scores grew."),
    Wrong("The boundary moves", "$-B/A$ grows tenfold, like every score. The same points lie on it."),
)

lazy_forecaster = Quiz(
    "30% of all points are positive. A model ignores $x$ and always answers 0.3. "
    "How does it look in a reliability diagram?",
    Wrong("Like a horizontal line", "A line needs many different predictions. This model makes only one."),
    Wrong("Far from the diagonal", "Of the points that get 0.3, 30% are positive. That is perfectly honest."),
    Right(
        "Like one dot, on the diagonal",
        "It is calibrated, and useless. So look at the log-loss too, which rewards telling points apart.",
    ),
    Wrong("Like two dots, one for each class", "Points are grouped by their prediction, not by their label."),
)


def _platt_objective(A: float, B: float, s: Array, y: Array) -> float:
    N_pos, N_neg = np.sum(y > 0), np.sum(y < 0)
    t = np.where(y > 0, (N_pos + 1) / (N_pos + 2), 1 / (N_neg + 2))
    u = A * s + B
    # −ln θ(u) is logaddexp(0, −u), and 1 − θ(u) is θ(−u).
    return np.mean(t * np.logaddexp(0, -u) + (1 - t) * np.logaddexp(0, u))


def _sigmoids(rng: np.random.Generator) -> Iterator[Case]:
    yield 2.0, 0.5, np.array([1.0, -1.0]), np.array([1.0, -1.0])
    for N, A, B in ((3, 1.5, -1.0), (7, 0.5, 2.0), (12, -1.5, 0.5)):
        yield A, B, round_numbers(rng, N), labels(rng, N)


def _cross_entropy(u: Array, t: Array) -> float:
    return float(np.mean(t * logistic(u) + (1 - t) * logistic(-u)))


def _with_targets(targets: Function) -> Function:
    return lambda A, B, s, y: _cross_entropy(A * s + B, targets(y))


def _objective_picture(objective: Function) -> Panel:
    X, y = dataset("moons")
    along = np.linspace(-3, 3, 121)

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(title="The sigmoid that makes your objective least", ylabel="probability of blue")
        histograms = ScoreHistograms(ax, 3, bins=45)
        ax.plot(along, theta(along), color=INK, lw=1.5, zorder=0.6)
        label(ax, -2.9, 0.7, "yours", PURPLE, weight="bold")
        label(ax, -2.9, 0.6, "naive θ(s)", weight="bold")
        curve = line(ax, PURPLE, lw=3.5)

        def update(C: float) -> Readout:
            s = fit_svm(X, y, C, Kernel("rbf")).s
            with np.errstate(all="ignore"):  # the search may try an A at which a plain log fails
                A, B = minimize(lambda v: objective(*v, s, y), [0.5 / s.std(), 0.1], method="Nelder-Mead").x
            histograms(s, y)
            curve.set_data(along, theta(A * along + B))
            theirs = fit_platt(s, y)
            return {"your A": A, "your B": round(B, 2), "fit_platt's A": theirs[0], "B": round(theirs[1], 2)}

        return update

    alt = "Histograms of the SVM's scores, under the sigmoid that minimizes your objective."
    return Panel("Your objective at work", draw, alt=alt, C=LogSlider(0.1, 0.01, 10))


objective = Exercise(
    _platt_objective,
    cases=_sigmoids,
    hints=[
        "Build two vectors first: the targets $t$, with `np.where`, and `g = theta(A * s + B)`.",
        r"A point pays $-\ln g$ with weight $t$, and $-\ln(1 - g)$ with weight $1 - t$.",
    ],
    mistakes={
        r"The signs of $A$ and $B$ are flipped, as in Platt's paper. Ours is $g = 1/(1 + e^{-(As + B)})$.": (
            lambda A, B, s, y: _platt_objective(-A, -B, s, y)
        ),
        r"That is the objective with hard targets, 1 and 0. Platt's come from the counts $N_+$ and $N_-$.": (
            _with_targets(lambda y: (y + 1) / 2)
        ),
        r"The labels $\pm 1$ are standing in for the targets. A target is a probability, between 0 and 1.": (
            _with_targets(lambda y: y)
        ),
        r"Your targets use $N$, the number of all points. Each class has its own count, $N_+$ or $N_-$.": (
            _with_targets(lambda y: np.where(y > 0, len(y) + 1, 1) / (len(y) + 2))
        ),
        "That is the log-likelihood, which is to be maximized. The loss is minus that.": (
            lambda *case: -_platt_objective(*case)
        ),
        "That is the sum over the points. Take the average.": (
            lambda A, B, s, y: len(y) * _platt_objective(A, B, s, y)
        ),
        "That is in base 2. Use the natural logarithm, `np.log`.": (
            lambda *case: _platt_objective(*case) / np.log(2)
        ),
        "$B$ is added after the scaling: $As + B$, not $A(s + B)$.": (
            lambda A, B, s, y: _platt_objective(A, A * B, s, y)
        ),
        r"The orange points are turned round. Both $t$ and $g$ are probabilities of blue: an orange point's "
        r"target is $1/(N_- + 2)$, and $g = \theta(As + B)$ has no $y$.": (
            lambda A, B, s, y: _cross_entropy(y * (A * s + B), platt_targets(y > 0))
        ),
        r"Half of each term is missing. A point also pays $-(1 - t)\ln(1 - g)$.": (
            lambda A, B, s, y: np.mean(platt_targets(y > 0) * logistic(A * s + B))
        ),
        r"A target cannot replace $y$ in the exponent. It weighs two terms, $-\ln g$ and $-\ln(1 - g)$.": (
            lambda A, B, s, y: np.mean(logistic(platt_targets(y > 0) * (A * s + B)))
        ),
    },
    picture=_objective_picture,
)


def _new_B(B: float, old: float, new: float) -> float:
    # Log-odds are evidence plus prior log-odds. Take the old prior out, and put the new one in.
    return B - np.log(old / (1 - old)) + np.log(new / (1 - new))


def _base_rate_picture(new_B: Function) -> Panel:
    (X, y), (X_test, y_test) = dataset("moons"), dataset("moons", fresh=True)
    svm = fit_svm(X, y, 1, Kernel("rbf"))
    (A, B), s_test = fit_platt(svm.s, y), svm.score(X_test)
    orange_first = y_test.argsort(kind="stable")

    def draw(figure: Figure) -> Update:
        ax, diagram = figure.subplots(1, 2, width_ratios=[3, 2])
        ax.set(title="Fresh scores, in the new proportions", ylabel="probability of blue")
        histograms, along = ScoreHistograms(ax, 2), np.linspace(-2, 2, 81)
        ax.plot(along, theta(A * along + B), color=PURPLE, zorder=1)
        label(ax, -1.9, 0.7, "old B", PURPLE, weight="bold")
        label(ax, -1.9, 0.6, "your B", GREEN, weight="bold")
        curve = line(ax, GREEN)
        reliability_axes(diagram)
        before, after = Reliability(diagram, PURPLE), Reliability(diagram, GREEN)

        def update(share: float) -> Readout:
            first = round(1000 * share)  # a window of 1,000 over 1,000 orange and then 1,000 blue points
            kept = orange_first[first : first + 1000]
            s, truth, moved = s_test[kept], y_test[kept], float(new_B(B, 0.5, share))
            histograms(s, truth)
            curve.set_data(along, theta(A * along + moved))
            before(theta(A * s + B), truth)
            after(theta(A * s + moved), truth)
            return {
                "test log-loss, old B": logistic(truth * (A * s + B)).mean(),
                "your B": logistic(truth * (A * s + moved)).mean(),
                "note": "A and the old B were fitted where half of the points were blue.",
            }

        return update

    alt = "Where blue is rare, the old probabilities fall below the diagonal, and yours return to it."
    share = Slider(0.1, 0.02, 0.98, step=0.01, label="share of blue")
    return Panel("The same SVM in another world", draw, alt=alt, share=share)


base_rate = Exercise(
    _new_B,
    cases=lambda rng: [
        (1.0, 0.5, 0.2),
        (0.0, 0.2, 0.5),
        (-1.5, 0.1, 0.01),
        (2.0, 0.3, 0.3),
        (0.5, 0.75, 0.9),
    ],
    hints=[
        r"Write Bayes' rule for $P(+1 \mid s)$ and for $P(-1 \mid s)$, and divide one by the other.",
        r"The odds are $\frac{P(s \mid +1)}{P(s \mid -1)} \cdot \frac{\pi}{1 - \pi}$, where $\pi$ is "
        "the share of positives. Only the second factor changes.",
        "$As + B$ is the logarithm of those odds. Take out the old factor's, and add the new one's.",
    ],
    mistakes={
        "The shift goes the wrong way. Where positives are rarer, every probability must fall.": (
            lambda B, old, new: _new_B(B, new, old)
        ),
        "That is right only if `old` is one half. The old share is already in $B$: take it out.": (
            lambda B, old, new: B + logit(new)
        ),
        r"The share of negatives changes too. Use the odds $\pi / (1 - \pi)$, not the share $\pi$.": (
            lambda B, old, new: B + np.log(new / old)
        ),
        "$B$ is in log-odds, and the shares are probabilities. Turn them into log-odds first.": (
            lambda B, old, new: B + new - old
        ),
        "That is the shift. Add it to $B$.": lambda B, old, new: _new_B(0, old, new),
        "The ratio multiplies the odds. $B$ is part of their logarithm, so add the ratio's logarithm.": (
            lambda B, old, new: B * np.exp(_new_B(0, old, new))
        ),
        "You have added the ratio of the odds. $B$ is in log-odds, so add its logarithm.": (
            lambda B, old, new: B + np.exp(_new_B(0, old, new))
        ),
    },
    picture=_base_rate_picture,
)
