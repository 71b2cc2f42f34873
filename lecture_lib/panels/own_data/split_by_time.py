"""The readings of a slow sensor, divided at random or by time."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import Panel
from ...marks import fixed_line, side_by_side
from ...style import GREY, PURPLE

HOURS = 40
TEST_HOURS = 10


def split_by_time() -> Panel:
    """After a random split, a test row has training rows as neighbours. After a split by time, it has not."""
    alt = (
        "Forty hourly readings of a sensor form a smooth curve. After a random split, the test rows lie "
        "between training rows. After a split by time, they are the last ten rows."
    )
    return Panel("A random split and a split by time", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    hours = np.arange(1.0, HOURS + 1)
    readings = np.sin(hours / 5) + hours / 25
    at_random = np.random.default_rng(3).permutation(HOURS) < TEST_HOURS
    by_time = hours > HOURS - TEST_HOURS

    left, right = side_by_side(figure, 2)
    _draw_readings(left, hours, readings, at_random, "Random split: data leakage")
    _draw_readings(right, hours, readings, by_time, "Split by time")


def _draw_readings(ax: Axes, hours: Array, readings: Array, in_test: np.ndarray, title: str) -> None:
    ax.set(xlabel="hour", ylabel="reading of a sensor", title=title)
    training = {"marker": "o", "ms": 7, "mfc": "white", "label": "training row", "gid": "train"}
    test = {"marker": "s", "ms": 9, "label": "test row", "gid": "test"}
    fixed_line(ax, hours[~in_test], readings[~in_test], GREY, ls="", **training)
    fixed_line(ax, hours[in_test], readings[in_test], PURPLE, ls="", **test)
    ax.legend(loc="upper left", frameon=True)
