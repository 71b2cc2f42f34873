"""A point and a segment with easy numbers. They are the three support vectors of an SVM in the plane."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ._by_hand import pick


class PointAndSegment(NamedTuple):
    point: Array
    ends: Array  # one in each row
    foot: Array  # the point of the segment that is nearest to `point`
    coefficients: Array  # of the two ends, in the convex combination that gives `foot`


def point_and_segment(rng: np.random.Generator, lengths: tuple[int, ...] = (1,)) -> PointAndSegment:
    """The segment is oblique, and the foot is not its midpoint, so that no answer is plain to see."""
    normal = rng.permutation(pick(rng, [(1, 1), (1, 2)])) * rng.choice([-1, 1], size=2)
    along = np.array([-normal[1], normal[0]])
    steps = rng.permutation(pick(rng, [(1, 2), (1, 3)]))
    foot = rng.integers(-2, 3, size=2).astype(float)
    ends = np.array([foot + steps[0] * along, foot - steps[1] * along])
    return PointAndSegment(foot + pick(rng, lengths) * normal, ends, foot, steps[::-1] / steps.sum())
