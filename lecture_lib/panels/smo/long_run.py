"""Why a large C makes SMO slow: the free dual variables zigzag over a long distance."""

from collections import Counter

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...live import LogSlider, Panel, Readout, Update
from ...marks import line
from ...solvers.smo import State, smo
from ...style import GREY, PURPLE
from .._truth import KERNEL, screening

SAMPLES = 150  # of each curve
WINDOW = 40  # steps


def long_run() -> Panel:
    """Every α during a run on the screening data, and the path of two of them in the middle of the run."""
    alt = "The dual variables during a run of SMO, beside the zigzag path of two of them."
    return Panel("A whole run of SMO", _draw, alt=alt, C=LogSlider(1, 1, 100, step=0.05))


def _draw(figure: Figure) -> Update:
    X = screening().X
    K = KERNEL(X, X)
    left, right = figure.subplots(1, 2, width_ratios=[7, 4])
    left.set(xlim=(0, 1), ylim=(-0.04, 1.04), ylabel="α", title="Every α during the run")
    left.set(xticks=[0, 0.5, 1], xlabel="step")
    left.set_yticks([0, 1], ["0", "C"])
    other_curves = line(left, GREY, lw=1, label="ends at 0 or C", gid="other")
    free_curves = line(left, PURPLE, lw=2.5, label="ends as a free support vector", gid="free")
    figure.legend(loc="outside upper left", ncols=2)

    limits = -0.05, 1.05
    right.set(xlim=limits, ylim=limits, xticks=[0, 1], yticks=[0, 1], title=f"{WINDOW} steps from the middle")
    right.set(xlabel="the α that changes most often", ylabel="the second one")
    right.tick_params(axis="y", labelrotation=90)  # so that a longer number needs no more room
    path_line = line(right, PURPLE, lw=2, marker="o", ms=4, gid="path")

    def update(C: float) -> Readout:
        run = list(smo(K, screening().y, C))
        alphas = np.array([state.alpha for state in run]) / C
        is_free = (alphas > 0) & (alphas < 1)
        stay_free = [is_free[k - 1 : k + 1, run[k].moved].all() for k in range(1, len(run))]
        path = _path_of_two(run[len(run) // 2 :][:WINDOW])
        low = path.min(axis=0)
        high = path.max(axis=0)

        other_curves.set_data(_curves(alphas[:, ~is_free[-1] & alphas.any(axis=0)]))
        free_curves.set_data(_curves(alphas[:, is_free[-1]]))
        left.set_xticklabels([f"{round(fraction * (len(run) - 1)):,}" for fraction in (0, 0.5, 1)])
        path_line.set_data(((path - low) / (high - low)).T)
        right.set_xticklabels([f"{low[0]:.2f}", f"{high[0]:.2f}"])
        right.set_yticklabels([f"{low[1]:.2f}", f"{high[1]:.2f}"], va="center")
        return {
            "steps": len(run) - 1,
            "steps that only adjust two free α": f"{np.mean(stay_free):.0%}",
            "note": "The data are the 120 patients of lesson 03, with the RBF kernel.",
        }

    return update


def _curves(columns: Array) -> Array:
    """Each column against the fraction of the run, as the data of one line with gaps."""
    rows = np.linspace(0, len(columns) - 1, SAMPLES).round().astype(int)
    fractions = np.append(rows / rows[-1], np.nan)
    heights = np.vstack([columns[rows], np.full(columns.shape[1], np.nan)])
    return np.array([np.tile(fractions, columns.shape[1]), heights.T.ravel()])


def _path_of_two(states: list[State]) -> Array:
    """The two variables that change most often."""
    counts = Counter(n for state in states[1:] for n in state.moved)
    chosen = [n for n, _ in counts.most_common(2)]
    return np.array([state.alpha[chosen] for state in states])
