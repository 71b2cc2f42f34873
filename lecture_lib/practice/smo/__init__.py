"""The tasks, the questions and the exercises of notebook 07."""

from .platt_pair import platt_pair
from .problems import clipped_step, violating_pair
from .quiz import (
    every_step,
    far_from_home,
    larger_C,
    same_class,
    smaller_angle,
    stalled,
    stopped_early,
    twins,
)
from .smo_loop import train_smo
from .squared_hinge import squared_hinge
from .tasks import choose_pair, update_one, update_pair

__all__ = [
    "violating_pair",
    "clipped_step",
    "choose_pair",
    "every_step",
    "far_from_home",
    "larger_C",
    "platt_pair",
    "same_class",
    "smaller_angle",
    "squared_hinge",
    "stalled",
    "stopped_early",
    "train_smo",
    "twins",
    "update_one",
    "update_pair",
]
