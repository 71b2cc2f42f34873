"""Sigmoids that are fitted to in-sample scores, and to out-of-fold scores."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from ...arrays import Array
from ...cache import Cached
from ...data.samples import dataset
from ...live import Choice, LogSlider, Panel, Readout, Update
from ...marks import OUTDATED, line
from ...solvers import Kernel, cross_validated_scores, fit_platt, fit_svm, theta
from ...style import GREEN, PURPLE
from .common import ScoreHistograms, log_loss_text

SCORE_LIMIT = 2.5
SCORE_AXIS = np.linspace(-SCORE_LIMIT, SCORE_LIMIT, 201)
TEST_GROUPS = 10
SMOOTHED_LOSS = "smoothed targets"
NAIVE_LOSS = "naive θ(s)"
NOTE = "Each dot shows the fraction of positive points among 200 test points with similar scores."
STAGES = ("scores", "+ sigmoids", "+ test set")


def honest_scores() -> Panel:
    """Sigmoids fitted to in-sample and to out-of-fold scores of the moons, compared with the test set."""
    return Panel(
        "In-sample and out-of-fold scores",
        _draw,
        alt="Most in-sample scores are close to −1 or +1, and their sigmoid is too steep. The out-of-fold "
        "scores of the two classes overlap, and their sigmoid is closer to the fractions in the test set.",
        C=LogSlider(100, 0.5, 1e3),
        gamma=LogSlider(10, 0.5, 20, label="γ"),
        show=Choice(list(STAGES), main=True),
    )


def _draw(figure: Figure) -> Update:
    X, y = dataset("moons")
    X_test, y_test = dataset("moons", fresh=True)
    kernel_matrix = Cached(Kernel.__call__)  # it stays the same while C moves
    cross_validate = Cached(cross_validated_scores)

    left, right = figure.subplots(1, 2)
    in_sample_histograms = ScoreHistograms(left, SCORE_LIMIT)
    out_of_fold_histograms = ScoreHistograms(right, SCORE_LIMIT)
    curve_labels = _draw_labels(left, right)
    unsmoothed_curve = line(left, GREEN, linestyle="--", gid="0/1 sigmoid")
    smoothed_curve = line(left, PURPLE, gid="sigmoid")
    out_of_fold_curve = line(right, PURPLE, gid="sigmoid")
    test_dots = [line(ax, marker="o", ms=8, linestyle="", gid="test fractions") for ax in (left, right)]

    def update(C: float, gamma: float, show: str, hurry: bool) -> Readout:
        kernel = Kernel("rbf", gamma)
        svm = fit_svm(X, y, C, kernel)
        test_scores = kernel_matrix(kernel, X_test, X) @ svm.beta + svm.b
        test_fractions = _fractions_of_positives(test_scores, y_test)
        unsmoothed = _fit_to_0_and_1(svm.scores, y, test_scores, y_test)
        smoothed = _evaluate(*fit_platt(svm.scores, y), test_scores, y_test)
        held_out_scores = cross_validate.unless_hurried(X, y, C, kernel, hurry=hurry)

        for dots in test_dots:
            dots.set_data(test_fractions)
            dots.set_visible(show == STAGES[2])
        for curve in (unsmoothed_curve, smoothed_curve, out_of_fold_curve, *curve_labels):
            curve.set_visible(show != STAGES[0])
        in_sample_histograms.show(svm.scores, y)
        unsmoothed_curve.set_data(SCORE_AXIS, unsmoothed.heights)
        smoothed_curve.set_data(SCORE_AXIS, smoothed.heights)
        if held_out_scores is None:
            out_of_fold_loss = "…"
            out_of_fold_curve.set_alpha(OUTDATED)
            out_of_fold_histograms.fade(OUTDATED)
        else:
            heights, out_of_fold_loss = _evaluate(*fit_platt(held_out_scores, y), test_scores, y_test)
            out_of_fold_histograms.show(held_out_scores, y)
            out_of_fold_curve.set_data(SCORE_AXIS, heights)
            out_of_fold_curve.set_alpha(1)
            out_of_fold_histograms.fade(1)
        return {
            "test log-loss, 0/1 targets": unsmoothed.test_loss,
            SMOOTHED_LOSS: smoothed.test_loss,
            "out of fold": out_of_fold_loss,
            NAIVE_LOSS: log_loss_text(test_scores, y_test),
            "note": NOTE
            if show == STAGES[2]
            else "The upper histograms show class +1, and the lower ones class −1.",
        }

    return update


class _Sigmoid(NamedTuple):
    heights: Array  # over SCORE_AXIS
    test_loss: str


def _evaluate(A: float, B: float, test_scores: Array, y_test: Array) -> _Sigmoid:
    return _Sigmoid(theta(A * SCORE_AXIS + B), log_loss_text(A * test_scores + B, y_test))


def _fit_to_0_and_1(scores: Array, y: Array, test_scores: Array, y_test: Array) -> _Sigmoid:
    """If the scores separate the classes, A has no limit, and the sigmoid becomes a step."""
    highest_negative = scores[y < 0].max()
    lowest_positive = scores[y > 0].min()
    if highest_negative <= lowest_positive:
        midpoint = (highest_negative + lowest_positive) / 2
        return _Sigmoid(np.where(midpoint < SCORE_AXIS, 1.0, 0.0), "no limit")
    A, B = fit_platt(scores, y, smooth_targets=False)
    return _evaluate(A, B, test_scores, y_test)


def _fractions_of_positives(scores: Array, y: Array) -> Array:
    """Sort by score and divide into equal groups. Two rows: each group's mean score, and its fraction."""
    groups = scores.argsort().reshape(TEST_GROUPS, -1)
    mean_scores = scores[groups].mean(axis=1)
    fractions = (y[groups] > 0).mean(axis=1)
    return np.array([mean_scores, fractions])


def _draw_labels(left: Axes, right: Axes) -> list[Text]:
    """It returns the names of the curves."""
    left.set(title="In-sample scores", ylabel="probability of class +1")
    right.set_title("Out-of-fold scores")
    names = [left.text(-2.4, 0.8, "0/1 targets:\ndashed", color=GREEN, weight="bold")]
    for ax in (left, right):
        names.append(ax.text(-2.4, 0.58, "smoothed\ntargets: solid", color=PURPLE, weight="bold"))
        # The first and last bars include all scores beyond the axis.
        ax.set_xticks([-2.4, -1, 0, 1, 2.4], ["lower", "−1", "0", "1", "higher"])
    return names
