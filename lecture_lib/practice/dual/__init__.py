"""The tasks, the questions and the exercises of notebook 06."""

from .periodic import periodic
from .problems import duality_gap, from_multipliers, two_points
from .quiz import (
    at_the_cap,
    far_away,
    larger_alpha,
    larger_gamma,
    one_multiplier_each,
    removed_points,
    slack_and_force,
    two_bounds,
    without_b,
)
from .recover_b import recover_b
from .tasks import bias, dual, estimates_of_b, kkt_violation, q_matrix

__all__ = [
    "two_points",
    "from_multipliers",
    "duality_gap",
    "at_the_cap",
    "bias",
    "dual",
    "estimates_of_b",
    "far_away",
    "kkt_violation",
    "larger_alpha",
    "larger_gamma",
    "one_multiplier_each",
    "periodic",
    "q_matrix",
    "recover_b",
    "removed_points",
    "slack_and_force",
    "two_bounds",
    "without_b",
]
