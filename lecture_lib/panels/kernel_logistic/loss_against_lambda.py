"""The training log-loss and the test log-loss of KLR against λ."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from ...arrays import Array
from ...cache import Cached
from ...live import Features, LogSlider, Panel, Readout, Update
from ...marks import BEHIND, Plane, Sweep, Tag, label, log_axis
from ...solvers import Fit, Kernel, fit_logistic, logistic
from ...style import GREEN, GREY, PURPLE
from .._datasets import Split, describe_test_set, points_from, train_and_test
from .common import DATA_SETS, LAMBDA_RANGE, RESOLUTION, gamma_slider

LAMBDAS = np.geomspace(*LAMBDA_RANGE, 26)
HIGHEST_LOSS = 0.8
TAG_PADDING = 0.06  # keeps a curve's name inside the picture
TRAINING_TAG_INDEX = 13  # the entry of LAMBDAS at which the name stands
TEST_TAG_INDEX = 4


def loss_against_lambda(
    X: Features | None = None, y: ArrayLike | None = None, *, fit_intercept: bool = False
) -> Panel:
    """KLR's probabilities beside its training and test log-loss over the whole range of λ."""
    alt = (
        "The probabilities of KLR, and its log-loss against λ. As λ grows, the training log-loss rises. "
        "The test log-loss first falls and then rises."
    )
    return Panel(
        "Choosing λ",
        partial(_draw, intercept=fit_intercept),
        alt=alt,
        points=points_from(DATA_SETS, X, y),
        lam=LogSlider(0.03, *LAMBDA_RANGE, label="λ"),
        gamma=gamma_slider(),
    )


def _draw(figure: Figure, intercept: bool) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[6, 5])
    left.set_title("The probabilities of KLR for the chosen λ")
    plane = Plane(left, GREEN, probability=True, resolution=RESOLUTION)

    _draw_loss_axes(right)
    sweep = Sweep(
        right,
        partial(_log_losses_for_every_lambda, intercept=intercept),
        {"color": GREY, "gid": "training log-loss"},
        {"color": PURPLE, "gid": "test log-loss"},
    )
    training_tag = Tag(right, "training", GREY, (8, -15))
    test_tag = Tag(right, "test", PURPLE, (0, 14))
    test_kernel_values = Cached(_test_kernel_values)  # they stay the same while λ moves

    def update(lam: float, gamma: float, X: Array, y: Array, data: str, hurry: bool) -> Readout:
        kernel = Kernel("rbf", gamma)
        split = train_and_test(X, y, data)
        klr = fit_logistic(split.X, split.y, lam, kernel, intercept)
        training_loss, test_loss = _log_losses(klr, split, test_kernel_values(kernel, split))

        plane.show(X, y, klr)
        curves = sweep.show(lam, [training_loss, test_loss], kernel, split, hurry=hurry)
        if curves is not None:
            training_curve, test_curve = curves.T
            _put_on_curve(training_tag, training_curve, TRAINING_TAG_INDEX)
            _put_on_curve(test_tag, test_curve, TEST_TAG_INDEX)
        return {
            "training log-loss": f"{training_loss:.2f}",
            "test log-loss": f"{test_loss:.2f}",
            "note": describe_test_set(data),
        }

    return update


def _test_kernel_values(kernel: Kernel, split: Split) -> Array:
    """A row for each test point, and a column for each training point."""
    return kernel(split.X_test, split.X)


def _log_losses(klr: Fit, split: Split, K_test: Array) -> tuple[float, float]:
    test_scores = K_test @ klr.beta + klr.b
    training_loss = logistic(split.y * klr.scores).mean()
    test_loss = logistic(split.y_test * test_scores).mean()
    return training_loss, test_loss


def _log_losses_for_every_lambda(kernel: Kernel, split: Split, intercept: bool) -> tuple[Array, Array]:
    K_test = _test_kernel_values(kernel, split)
    fits = [fit_logistic(split.X, split.y, lam, kernel, intercept) for lam in LAMBDAS]
    return LAMBDAS, np.array([_log_losses(klr, split, K_test) for klr in fits])


def _draw_loss_axes(ax: Axes) -> None:
    ax.set_title("The log-loss for every λ")
    log_axis(ax, "λ", *LAMBDA_RANGE)
    ax.set(ylim=(0, HIGHEST_LOSS), ylabel="log-loss (mean logistic loss)")
    ax.axhline(np.log(2), color=GREY, lw=1, linestyle=":", zorder=BEHIND, gid="ln 2")
    label(ax, 0.02, 0.71, "always predicting ½", GREY)


def _put_on_curve(tag: Tag, curve: Array, index: int) -> None:
    height = np.clip(curve[index], TAG_PADDING, HIGHEST_LOSS - TAG_PADDING)
    tag.show(LAMBDAS[index], height)
