"""The tasks, the questions and the exercises of notebook 03."""

from .base_rate import base_rate
from .objective import objective
from .problems import cheaper_decision, platt_probability, two_scores
from .quiz import disagreement, lazy_forecaster, ranking, scale_A, smaller_C, tenfold
from .tasks import log_loss, platt, reliability, threshold

__all__ = [
    "base_rate",
    "cheaper_decision",
    "disagreement",
    "lazy_forecaster",
    "log_loss",
    "objective",
    "platt",
    "platt_probability",
    "ranking",
    "reliability",
    "scale_A",
    "smaller_C",
    "tenfold",
    "threshold",
    "two_scores",
]
