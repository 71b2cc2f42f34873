"""The pictures of notebook 07."""

from .clipping import clipping
from .constraint_lines import constraint_lines
from .floors_and_ceilings import floors_and_ceilings
from .long_run import long_run
from .one_at_a_time import one_at_a_time
from .race import race
from .step_limits import step_limits
from .two_at_a_time import two_at_a_time
from .violating_pair import violating_pair
from .without_b import without_b
from .your_smo import your_smo
from .zigzag import zigzag

__all__ = [
    "clipping",
    "constraint_lines",
    "floors_and_ceilings",
    "long_run",
    "one_at_a_time",
    "race",
    "step_limits",
    "two_at_a_time",
    "violating_pair",
    "without_b",
    "your_smo",
    "zigzag",
]
