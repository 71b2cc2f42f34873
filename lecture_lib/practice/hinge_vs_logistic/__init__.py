"""The tasks, the questions and the exercises of notebook 02."""

from .no_overflow import no_overflow
from .noisy_labels import noisy_labels
from .problems import expected_losses, gradient_step
from .quiz import bound, deleted_point, larger_p, support_vectors, two_mistakes, two_spots
from .tasks import log_odds, logistic, logistic_slope, theta

__all__ = [
    "bound",
    "deleted_point",
    "expected_losses",
    "gradient_step",
    "larger_p",
    "log_odds",
    "logistic",
    "logistic_slope",
    "no_overflow",
    "noisy_labels",
    "support_vectors",
    "theta",
    "two_mistakes",
    "two_spots",
]
