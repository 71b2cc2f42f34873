"""The tasks and the questions of notebook 00."""

from .problems import gram_entries, polynomial_features
from .quiz import deleted_points, larger_gamma, narrower_margin, scaled_weights
from .tasks import rbf_kernel, score

__all__ = [
    "deleted_points",
    "gram_entries",
    "larger_gamma",
    "narrower_margin",
    "polynomial_features",
    "rbf_kernel",
    "scaled_weights",
    "score",
]
