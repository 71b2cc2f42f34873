"""The probabilities of KLR from the reader's own functions, beside the true probability."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...authorship import whose
from ...live import Panel
from ...marks import Boundary, score_grid, side_by_side
from ...solvers import logit
from ...style import GREEN
from .._truth import KERNEL, draw_truth, screening, screening_plane

LAMBDA = 0.1


def klr_from_the_loop(
    train_kernel: Callable[..., Any] = learner.train_kernel,
    klr_probability: Callable[..., Array] = learner.klr_probability,
) -> Panel:
    """The probabilities that these two functions give on the screening data, for λ = 0.1 and γ = 1."""
    alt = "KLR has a curved decision boundary. Near the training points, it is close to the true probability."
    draw = partial(_draw, train_kernel=train_kernel, klr_probability=klr_probability)
    return Panel("The probability of illness, from 0 (orange) to 1 (blue)", draw, alt=alt)


def _draw(figure: Figure, train_kernel: Callable[..., Any], klr_probability: Callable[..., Array]) -> None:
    data = screening()
    beta, b = train_kernel(KERNEL(data.X, data.X), data.y, LAMBDA, learner.logistic_slope)

    def log_odds(points: Array) -> Array:
        return logit(klr_probability(points, data.X, beta, b, KERNEL.gamma))

    left, right = side_by_side(figure, 2)
    draw_truth(left)
    shading = screening_plane(right, f"KLR from {whose(train_kernel, 'loop')} (λ = {LAMBDA})")
    scores = score_grid(right, log_odds)
    shading.show(scores)
    Boundary(right, GREEN).show(scores)
