"""The pictures of notebook 06."""

from .bumps import bumps
from .drop_points import drop_points
from .forces import forces
from .own_kernel import own_kernel
from .saddle import saddle
from .saddle_point import saddle_point
from .small_problem import small_problem
from .staircase import staircase
from .three_kinds import three_kinds
from .three_multipliers import three_multipliers
from .weak_duality import weak_duality

__all__ = [
    "bumps",
    "drop_points",
    "forces",
    "own_kernel",
    "saddle",
    "saddle_point",
    "small_problem",
    "staircase",
    "three_kinds",
    "three_multipliers",
    "weak_duality",
]
