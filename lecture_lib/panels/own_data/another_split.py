"""Three models on the breast-cancer data. The split decides which of them has the lowest test log-loss."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import log_loss

from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Ring, Segments, line
from ...style import GREY, INK
from .common import bundled_example, name_rows

NAMES = ["Platt", "KLR", "linear"]
SPLITS = 25


def another_split() -> Panel:
    """The test log-loss of three models with fixed hyperparameters, for one random split after another."""
    return Panel(
        "The same models on another split",
        _draw,
        alt="A bar shows the test log-loss of each of three models. The end of the shortest bar is ringed.",
        split=Slider(1, 1, SPLITS, step=1, label="number of the split"),
    )


@cache
def _losses(split: int) -> Array:
    g, y = bundled_example(seed=split - 1)
    return np.array([log_loss(y, g[name]) for name in NAMES])


def _draw(figure: Figure) -> Update:
    heights = np.arange(len(NAMES), dtype=float)
    ax = figure.subplots()
    name_rows(ax, NAMES)
    ax.set(xlim=(0, 0.13), xticks=[0, 0.04, 0.08, 0.12], xlabel="test log-loss (lower is better)")
    ax.set_title("The ring marks the winner")
    bars = Segments(ax, GREY, lw=4, solid_capstyle="butt", gid="bars")
    dots = line(ax, INK, linestyle="", marker="o", ms=11, gid="losses")
    ring = Ring(ax)

    def update(split: int) -> Readout:
        losses = _losses(split)
        winner = losses.argmin()
        ends = np.column_stack([losses, heights])
        bars.show(ends * [0, 1], ends)
        dots.set_data(losses, heights)
        ring.show(ends[winner])
        texts = {name: f"{loss:.3f}" for name, loss in zip(NAMES, losses, strict=True)}
        return {"winner": NAMES[winner]} | texts

    return update
