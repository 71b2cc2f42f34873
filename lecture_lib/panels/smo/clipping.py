"""The dual function of one variable, whose maximum can lie outside the box."""

import numpy as np
from matplotlib.figure import Figure

from ...live import Panel, Readout, Slider, Update
from ...marks import label, line
from ...style import GREY, INK, LARGE, PALE, PURPLE

C = 1.0
ALPHAS = np.linspace(-1, 2, 151)


def clipping() -> Panel:
    """The best value in [0, C] is the maximum of the parabola, or the nearer end of the interval."""
    alt = "A parabola over the interval from 0 to C. A dot marks its highest point inside this interval."
    peak = Slider(1.4, -0.6, 1.6, step=0.05, label="maximum of the parabola")
    return Panel("The best value of one dual variable", _draw, alt=alt, peak=peak)


def _draw(figure: Figure) -> Update:
    ax = figure.subplots()
    ax.set(xlim=(ALPHAS[0], ALPHAS[-1]), ylim=(-1.5, 0.6), yticks=[])
    ax.set_xticks([0, C], ["0", "C = 1"], size=LARGE, color=INK)
    ax.set_xlabel("αₙ", size=LARGE)
    ax.set_ylabel("D", size=LARGE)
    ax.axvspan(0, C, color=PALE, zorder=0)
    label(ax, C / 2, 0.3, "feasible", size=LARGE, ha="center")
    parabola = line(ax, INK, gid="parabola")
    top = line(ax, GREY, marker="+", ms=18, mew=2)
    best = line(ax, PURPLE, marker="o", ms=14, gid="best")

    def update(peak: float) -> Readout:
        clipped = float(np.clip(peak, 0, C))
        parabola.set_data(ALPHAS, -((ALPHAS - peak) ** 2))
        top.set_data([peak], [0])
        best.set_data([clipped], [-((clipped - peak) ** 2)])
        return f"The dot marks the best feasible value, αₙ = {clipped:.2f}."

    return update
