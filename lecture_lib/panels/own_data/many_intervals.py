"""The confidence intervals of many test sets, beside the true error rate."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import Segments, fixed_line, label
from ...style import GREY, INK, LARGE, PURPLE

TRUE_ERROR = 0.3
TEST_SETS = 40
ROWS = 200


def many_intervals() -> Panel:
    """Each simulated test set gives another interval, and about 95% of them contain the true error rate."""
    alt = "Forty confidence intervals for a true error rate of 30%. The few that miss it are thick."
    return Panel("The confidence intervals of 40 test sets", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    wrong = np.random.default_rng(0).random((TEST_SETS, ROWS)) < TRUE_ERROR
    means = wrong.mean(axis=1)
    radii = 2 * wrong.std(axis=1) / np.sqrt(ROWS)
    misses = np.abs(means - TRUE_ERROR) > radii
    numbers = np.arange(1, TEST_SETS + 1)
    lows = np.column_stack([numbers, means - radii])
    highs = np.column_stack([numbers, means + radii])

    ax = figure.subplots()
    ax.set(xlim=(0, TEST_SETS + 8), ylim=(0.14, 0.52), xticks=[1, 10, 20, 30, 40], yticks=[0.2, 0.3, 0.4])
    ax.set_xlabel(f"test set, with {ROWS} rows", size=LARGE)
    ax.set_ylabel("test error", size=LARGE)
    ax.yaxis.set_major_formatter("{x:.0%}")
    Segments(ax, GREY, lw=2, gid="hits").show(lows[~misses], highs[~misses])
    Segments(ax, PURPLE, lw=6, gid="misses").show(lows[misses], highs[misses])
    ax.plot(numbers, means, "o", color=INK, ms=5)
    fixed_line(ax, [0, TEST_SETS + 1], [TRUE_ERROR] * 2, lw=2)
    label(ax, TEST_SETS + 1.5, TRUE_ERROR, "true\nerror rate", size=LARGE, va="center")
    label(ax, 1, 0.485, f"The {misses.sum()} thick intervals miss the true error rate.", PURPLE, size=LARGE)
