"""The tasks, the questions and the exercises of notebook 01."""

from .class_weights import class_weights
from .problems import other_convention, slacks_of_a_line
from .quiz import counting_mistakes, duplicates, every_step, far_point, larger_C, quarter_slack, translating
from .small_svms import hard_margin, soft_margin
from .squared_hinge import squared_hinge
from .tasks import gradient, hinge, hinge_slope, objective, train

__all__ = [
    "class_weights",
    "counting_mistakes",
    "duplicates",
    "every_step",
    "far_point",
    "gradient",
    "hard_margin",
    "hinge",
    "hinge_slope",
    "larger_C",
    "objective",
    "other_convention",
    "quarter_slack",
    "slacks_of_a_line",
    "soft_margin",
    "squared_hinge",
    "train",
    "translating",
]
