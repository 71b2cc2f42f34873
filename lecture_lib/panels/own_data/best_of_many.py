"""Choosing the best of many models, when the labels are pure noise."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, SupportsIndex

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Ring, fixed_line, label, line
from ...solvers import fit_logistic
from ...style import GREEN, GREY, PURPLE

MODELS = 200
FEATURES_OF_A_MODEL = 3
TRAINING = slice(0, 50)
VALIDATION = slice(50, 100)
TEST = slice(100, 2100)

Chooser = Callable[[Array, Array], SupportsIndex]


class Contest(NamedTuple):
    predictions: Array  # a row for each model, and a column for each example
    y: Array


def best_of_many(best_model: Chooser | None = None) -> Panel:
    """The validation error of each model, and the test error of the one that `best_model` chooses."""
    return Panel(
        "The best of many models on noise",
        partial(_draw, noise_contest(seed=1), best_model),
        alt="A dot shows the validation error of each model. The chosen model is ringed, and a diamond shows "
        "its test error.",
        models=Slider(10, 1, MODELS, step=1, label="number of models"),
    )


def noise_contest(seed: int) -> Contest:
    """Each model is a logistic regression on features of its own. The labels are tosses of a coin."""
    rng = np.random.default_rng(seed)
    y = rng.choice([1.0, -1.0], TEST.stop)
    predictions = []
    for _ in range(MODELS):
        X = rng.normal(size=(len(y), FEATURES_OF_A_MODEL))
        model = fit_logistic(X[TRAINING], y[TRAINING], lam=1)
        predictions.append(np.sign(model.decision_function(X)))
    return Contest(np.array(predictions), y)


def _draw(contest: Contest, best_model: Chooser | None, figure: Figure) -> Update:
    predictions, y = contest
    wrong = predictions != y
    validation_errors = wrong[:, VALIDATION].mean(axis=1)
    test_errors = wrong[:, TEST].mean(axis=1)
    numbers = np.arange(1, MODELS + 1)

    ax = figure.subplots()
    ax.set(xlim=(-3, MODELS + 3), ylim=(0.2, 0.85), xlabel="number of the model", ylabel="error rate")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    fixed_line(ax, [-3, MODELS + 3], [0.5, 0.5], GREY, lw=1.2, linestyle=":")
    label(ax, 0, 0.8, "● validation error of each model", GREEN)
    label(ax, MODELS, 0.8, "◆ test error of the chosen (ringed) model", PURPLE, ha="right")
    dots = line(ax, GREEN, linestyle="", marker="o", ms=6, alpha=0.7, gid="validation errors")
    diamond = line(ax, PURPLE, linestyle="", marker="D", ms=14, mec="white", zorder=6, gid="test error")
    ring = Ring(ax)

    def update(models: int) -> Readout:
        if best_model is None:
            best = int(validation_errors[:models].argmin())
        else:
            best = int(best_model(predictions[:models, VALIDATION], y[VALIDATION]))
        dots.set_data(numbers[:models], validation_errors[:models])
        ring.show(np.array([numbers[best], validation_errors[best]]))
        diamond.set_data([numbers[best]], [test_errors[best]])
        return {
            "chosen model": numbers[best],
            "its validation error": f"{validation_errors[best]:.0%}",
            "its test error": f"{test_errors[best]:.0%}",
        }

    return update
