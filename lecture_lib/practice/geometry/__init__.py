"""The tasks, the questions and the exercises of notebook 08."""

from .from_alpha import from_alpha
from .own_caps import own_caps
from .problems import margin_from_hulls, reduced_hulls
from .quiz import (
    bridge_length,
    closer_classes,
    counting_supports,
    smallest_tau,
    tiny_C,
    what_is_bisected,
    widest_margin,
)
from .tasks import bisector, extreme_point, nearest_points, upper_bound

__all__ = [
    "reduced_hulls",
    "margin_from_hulls",
    "bisector",
    "bridge_length",
    "closer_classes",
    "counting_supports",
    "extreme_point",
    "from_alpha",
    "nearest_points",
    "own_caps",
    "smallest_tau",
    "tiny_C",
    "upper_bound",
    "what_is_bisected",
    "widest_margin",
]
