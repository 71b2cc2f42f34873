"""The pictures of notebook 08."""

from .bands_and_bridges import bands_and_bridges
from .cap_from_C import cap_from_C
from .convex_combination import convex_combination
from .one_hull_shrinks import one_hull_shrinks
from .rare_class import rare_class
from .reduced_hulls import reduced_hulls
from .shortest_bridge import shortest_bridge
from .smo_segments import smo_segments
from .two_combinations import two_combinations

__all__ = [
    "bands_and_bridges",
    "cap_from_C",
    "convex_combination",
    "one_hull_shrinks",
    "rare_class",
    "reduced_hulls",
    "shortest_bridge",
    "smo_segments",
    "two_combinations",
]
