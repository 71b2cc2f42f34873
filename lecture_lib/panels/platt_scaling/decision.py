"""A decision from a probability and two costs."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...authorship import whose
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, Tag, line, score_grid
from ...solvers import fit_svm, theta
from ...style import INK, PURPLE
from .._truth import KERNEL, screening, screening_plane
from .common import Platt
from .new_patients import NEW_PATIENTS, WHITE_BOX, NewPatients, draw_key

Threshold = Callable[[float, float], float]

THRESHOLDS = np.linspace(0.01, 0.99, 99)
HIGHEST_COST = 1.25
DECISIONS = ((0.0, 1.05), "send home"), ((1.7, -1.15), "order a scan")


def decision(threshold: Threshold = learner.threshold, platt: Platt = learner.platt) -> Panel:
    """The decisions for two new patients, from `platt(scores, y)` and `threshold(1, cost_fn)`."""
    alt = (
        "If a false negative costs 5, one new patient is sent home, and the other gets a scan. The cost on "
        "the test set is close to its minimum at the threshold from the formula."
    )
    cost_fn = LogSlider(5, 1, 20, label="cost of a false negative")
    draw = partial(_draw, threshold=threshold, platt=platt)
    return Panel("A decision from two costs", draw, alt=alt, cost_fn=cost_fn)


def _draw(figure: Figure, threshold: Threshold, platt: Platt) -> Update:
    data = screening()
    svm = fit_svm(data.X, data.y, C=1, kernel=KERNEL)
    A, B = platt(svm.scores, data.y)
    g = theta(A * data.test_scores(svm) + B)
    g_of_new_patients = theta(A * svm.decision_function(NEW_PATIENTS) + B)
    name = whose(threshold, "threshold")

    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    shading = screening_plane(left, "Curve: g equals the threshold")
    scores = score_grid(left, svm)
    log_odds = scores.with_values(A * scores.values + B)
    shading.show(log_odds)
    boundary = Boundary(left, PURPLE, lw=3)
    for place, text in DECISIONS:
        left.text(*place, text, ha="center", va="center", color=PURPLE, zorder=4, bbox=WHITE_BOX)
    new_patients = NewPatients(left)
    draw_key(left)

    right.set(xlim=(0, 1), ylim=(-0.1, HIGHEST_COST), xlabel="threshold", title="Mean cost on the test set")
    curve = line(right, PURPLE, gid="cost")
    half_dot = line(right, linestyle="", marker="D", ms=9, gid="half")
    dot = line(right, PURPLE, linestyle="", marker="o", ms=13, gid="chosen")
    half_tag = Tag(right, "½", INK, (-4, 14))
    tag = Tag(right, name, PURPLE, (-10, -28))

    def errors(limit: float) -> tuple[int, int]:
        """The numbers of false positives and of false negatives."""
        return int(np.sum((g > limit) & (data.y_test < 0))), int(np.sum((g <= limit) & (data.y_test > 0)))

    errors_for_every_threshold = np.array([errors(limit) for limit in THRESHOLDS])

    def update(cost_fn: float) -> Readout:
        chosen = threshold(1.0, cost_fn)
        costs = np.array([1, cost_fn]) / len(g)
        cost = errors(chosen) @ costs
        cost_at_half = errors(0.5) @ costs

        boundary.show(log_odds.with_values(log_odds.values - learner.log_odds(np.array(chosen))))
        new_patients.show([f"{p:.0%}: {'scan' if p > chosen else 'home'}" for p in g_of_new_patients])
        curve.set_data(THRESHOLDS, errors_for_every_threshold @ costs)
        dot.set_data([chosen], [cost])
        tag.show(chosen, cost)
        half_dot.set_data([0.5], [cost_at_half])
        half_tag.show(0.5, cost_at_half)
        return {
            name: f"{chosen:.2f}",
            "mean cost": f"{cost:.2f}",
            "mean cost with the threshold ½": f"{cost_at_half:.2f}",
            "note": "A false positive costs 1. The shades and the percentages show Platt's probability g.",
        }

    return update
