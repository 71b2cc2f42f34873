"""A run of SMO, with the bounds that the points give on b, and the pair that the next step updates."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ... import learner
from ...arrays import Array
from ...live import Features, Panel
from ...marks import CLASSES, Ring, Segments, line
from ...solvers.smo import DECIMALS, bounds_on_b, smo
from ...style import PURPLE
from .common import Step, replay_panel

ChoosePair = Callable[[Array, Array, Array, float], tuple[int, int]]

OUT_OF_VIEW = 3  # a value of b just beyond the end of the vertical axis
LARGEST_LOWER = "largest lower bound"
SMALLEST_UPPER = "smallest upper bound"


def floors_and_ceilings(
    X: Features | None = None, y: ArrayLike | None = None, choose_pair: ChoosePair = learner.choose_pair
) -> Panel:
    """A run of SMO, with the bounds that the points give on b, and the pair that the next step updates."""
    title = "The bounds on b during SMO"
    alt = (
        "Each point gives a lower bound on b, an upper bound, or both. "
        "The largest lower bound and the smallest upper bound are circled."
    )
    picture = partial(_BoundsPicture, choose_pair=choose_pair)
    return replay_panel(title, smo, picture, X, y, picture_width=6.5, initial_step=2, alt=alt)


def _horizontal_positions(y: Array) -> Array:
    """Evenly spaced positions from 0 to 1, with the negative points first."""
    ranks = y.argsort(kind="stable").argsort()
    return ranks / (len(y) - 1)


def _three_decimals(value: float) -> str:
    return f"{value:z.3f}".replace("-", "−")


class _Arrows:
    """A triangle at each bound, on a stem that covers the values of b that the bound excludes."""

    def __init__(self, ax: Axes, color: str, marker: str, stem_end: float, gid: str) -> None:
        self._stem_end = stem_end
        self._stems = Segments(ax, color, lw=1.5, gid=f"{gid} stems")
        self._tips = line(ax, color, linestyle="", marker=marker, ms=9, zorder=3, gid=gid)

    def show(self, positions: Array, bounds: Array) -> None:
        """An infinite bound excludes nothing, so it is not drawn."""
        heights = bounds.clip(-OUT_OF_VIEW, OUT_OF_VIEW)
        tips = np.column_stack([positions, heights])[np.isfinite(bounds)]
        ends = tips.copy()
        ends[:, 1] = self._stem_end
        self._stems.show(tips, ends)
        self._tips.set_data(tips.T)


class _BoundsPicture:
    def __init__(self, ax: Axes, choose_pair: ChoosePair) -> None:
        self._choose_pair = choose_pair
        ax.set(xlim=(-0.03, 1.03), ylim=(-2.8, 2.8), xticks=[], yticks=range(-2, 3), ylabel="b")
        ax.set(xlabel="negative points, then positive points", title="Bounds on b: ▲ lower, ▼ upper")
        self._band = Rectangle(
            (-1, 0), 3, 0, facecolor=(PURPLE, 0.2), edgecolor=PURPLE, lw=1.5, zorder=0.8, gid="violation"
        )
        ax.add_artist(self._band)
        self._lower_arrows = {}
        self._upper_arrows = {}
        for kind in CLASSES:
            self._lower_arrows[kind.sign] = _Arrows(ax, kind.color, "^", -OUT_OF_VIEW, "lower bounds")
            self._upper_arrows[kind.sign] = _Arrows(ax, kind.color, "v", OUT_OF_VIEW, "upper bounds")
        self._ring = Ring(ax, PURPLE)

    def circled_rows(self, step: Step) -> list[int]:
        estimates = (step.y - step.after.wz).round(DECIMALS)  # so that a tie is decided as in the run
        return [int(n) for n in self._choose_pair(step.after.alpha, step.y, estimates, step.C)]

    def show(self, step: Step) -> dict[str, object]:
        _, state, _, y, C = step
        lower, upper = bounds_on_b(state.alpha, y, state.wz, C)
        pair = self.circled_rows(step)
        positions = _horizontal_positions(y)
        b_on_margin = y - state.wz  # the b that gives each point ys = 1

        for kind in CLASSES:
            in_class = y == kind.sign
            self._lower_arrows[kind.sign].show(positions[in_class], lower[in_class])
            self._upper_arrows[kind.sign].show(positions[in_class], upper[in_class])
        self._band.set(y=state.b - state.violation / 2, height=state.violation)
        self._ring.show(np.column_stack([positions[pair], b_on_margin[pair]]))

        return {
            LARGEST_LOWER: _three_decimals(lower.max()),
            SMALLEST_UPPER: _three_decimals(upper.min()),
            "note": "The band extends from point j up to point i. The next step updates these two points.",
        }
