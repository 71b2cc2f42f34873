"""The inputs and the picture that both exercises of notebook 01 use."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Case
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, Dots
from ...panels._datasets import points_from
from ...solvers import fit_svm, hinge
from ...style import GREEN
from .._cases import labels, round_numbers

POSITIVE_ERRORS = "misclassified positive points"
NEGATIVE_ERRORS = "misclassified negative points"


def linear_models(rng: np.random.Generator) -> Iterator[Case]:
    """Values of w, b, X and y."""
    yield np.array([2.0]), 0.5, np.array([[0.0], [1.0]]), np.array([1.0, -1.0])
    for N, features in ((3, 1), (4, 2), (7, 2), (12, 3)):
        w = round_numbers(rng, features)
        b = float(rng.choice([-1.5, 2]))
        yield w, b, round_numbers(rng, N, features), labels(rng, N)
    yield rng.normal(size=2) / 3, 0.1, rng.normal(size=(3, 2)), labels(rng, 3)  # not round


def hinge_losses(w: Array, b: float, X: Array, y: Array) -> Array:
    return hinge(y * (X @ w + b))


def beside_the_svm(
    title: str, train: Callable[..., Array], data: str, note: str, **controls: LogSlider
) -> Panel:
    """The student's model beside the ordinary SVM. `train(X, y, **controls)` returns (w₁, w₂, b)."""

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Solid line: trained with your function. Dashed line: the ordinary SVM")
        ordinary_boundary = Boundary(ax, ls="--", gid="ordinary boundary")
        students_boundary = Boundary(ax, GREEN, resolution=2)
        dots = Dots(ax)

        def update(X: Array, y: Array, **values: float) -> Readout:
            parameters = train(X, y, **{name: values[name] for name in controls})

            def scores(points: Array) -> Array:
                return points @ parameters[:2] + parameters[2]

            misclassified = y * scores(X) <= 0
            ordinary_boundary.show(fit_svm(X, y, values["C"]))
            students_boundary.show(scores)
            dots.show(X, y)
            return {
                POSITIVE_ERRORS: misclassified[y > 0].sum(),
                NEGATIVE_ERRORS: misclassified[y < 0].sum(),
                "note": note,
            }

        return update

    alt = "The decision boundary that your function gives, and that of the ordinary SVM."
    return Panel(title, draw, alt=alt, points=points_from((data,)), **controls)
