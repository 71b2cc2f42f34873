"""The pictures of notebook 00."""

from .course_map import course_map
from .gram_matrix import gram_matrix
from .lifting import lifting
from .three_gammas import three_gammas
from .widest_band import widest_band

__all__ = ["course_map", "gram_matrix", "lifting", "three_gammas", "widest_band"]
