"""The probabilities of logistic regression and the boundary of the SVM, both from one training loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...authorship import whose
from ...data.samples import dataset
from ...learner import Curve
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, Dots, ProbabilityShading, Ring
from ...style import GREEN
from .._truth import SHADES_NOTE

Train = Callable[..., Any]

NEW_POINTS = np.array([[-1.0, -2.3], [0.2, 0.8], [3.3, -1.6]])


def your_logistic_regression(
    train: Train = learner.train,
    slope: Curve = learner.logistic_slope,
    hinge_slope: Curve = learner.hinge_slope,
    theta: Curve = learner.theta,
) -> Panel:
    """The probabilities from `train(X, y, lam, slope)`, and the SVM from `train(X, y, lam, hinge_slope)`."""
    alt = (
        "The probability of class +1 rises from almost 0 on the left to almost 1 on the right. "
        "It is one half on the boundary of logistic regression, which is close to that of the SVM."
    )
    draw = partial(_draw, train=train, logistic_slope=slope, hinge_slope=hinge_slope, theta=theta)
    C = LogSlider(1, 0.1, 10, twin=("λ = 1/(2C)", 0.5))
    return Panel(f"The probability map from {whose(train, 'loop')}", draw, alt=alt, C=C)


def _draw(figure: Figure, train: Train, logistic_slope: Curve, hinge_slope: Curve, theta: Curve) -> Update:
    X, y = dataset("clouds")
    ax = figure.subplots()
    ax.set(xlim=(-6.5, 6.5), ylim=(-2.8, 2.4), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    shading = ProbabilityShading(ax, resolution=2)  # the four corners determine a linear function
    svm_boundary = Boundary(ax, resolution=2, label="SVM: s = 0", gid="SVM")
    name = "logistic regression: θ(s) = ½"
    logistic_boundary = Boundary(ax, GREEN, resolution=2, linestyle="--", label=name, gid="logistic")
    figure.legend(loc="outside upper center", ncols=2, handlelength=3)
    Dots(ax).show(X, y)
    Ring(ax).show(NEW_POINTS)
    style: dict[str, Any] = {"va": "center_baseline", "weight": "bold", "size": 16}
    labels = [ax.text(x1 + 0.27, x2, "", gid="prediction", **style) for x1, x2 in NEW_POINTS]

    def update(C: float) -> Readout:
        lam = 1 / (2 * C)
        svm_score = partial(learner.score, *train(X, y, lam, hinge_slope))
        w, b = train(X, y, lam, logistic_slope)
        logistic_score = partial(learner.score, w, b)
        probabilities = theta(logistic_score(NEW_POINTS))

        shading.show(logistic_score)
        svm_boundary.show(svm_score)
        logistic_boundary.show(logistic_score)
        for label, probability in zip(labels, probabilities, strict=True):
            label.set_text(f"{probability:.0%}")
        return f"{SHADES_NOTE} The large circles are new points."

    return update
