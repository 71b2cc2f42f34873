"""A wrong slope is drawn beside the finite differences of its loss."""

import numpy as np
import pytest
from pytest import approx

from lecture_lib.practice.regularization import hinge_slope
from tests.drawn import Drawn


def test_a_wrong_slope_is_drawn_beside_the_finite_differences():
    drawn = Drawn(hinge_slope.check(lambda ys: np.where(ys < 0, 1, 0)).picture)
    assert drawn[0].height("loss", [-1, 0.5, 2]) == approx([2, 0.5, 0])
    assert drawn[1].height("finite differences", [-1, 0.5, 2]) == approx([-1, -1, 0])
    assert drawn[1].height("slope", [-1, 0.5, 2]) == approx([1, 0, 0])


@pytest.mark.parametrize(
    "function",
    [
        lambda ys: ...,
        lambda ys: -1 if ys < 1 else 0,
        lambda ys: -1,
        lambda ys: ys / 0,
        lambda ys, other: ys,
        lambda ys: np.where(ys < 1, -0.999, 0),
        3,
    ],
)
def test_there_is_no_picture_if_it_would_show_nothing(function):
    feedback = hinge_slope.check(function)
    assert not feedback.passed and feedback.picture is None
