"""The two new patients with whom lesson 03 begins and ends."""

import numpy as np
from matplotlib.axes import Axes

from ...marks import Ring, line
from .._patients import name_classes

NEW_PATIENTS = np.array([[-1.3, 1.1], [-0.5, 0.0]])
LABEL_PLACES = np.array([[-1.8, 1.6], [-1.8, -1.2]])
WHITE_BOX = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 2}


def draw_key(ax: Axes) -> None:
    """Above the picture: which marker is healthy, which is ill, and which is a new patient."""
    name_classes(ax, {-1: "healthy (−1)", 1: "ill (+1)"})
    line(ax, linestyle="", marker="o", ms=16, mfc="none", mew=2, label="new patient")
    ax.figure.legend(loc="outside upper center", ncols=3, handletextpad=0.2)


class NewPatients:
    """A ring at each patient, with a line to a label."""

    def __init__(self, ax: Axes) -> None:
        Ring(ax).show(NEW_PATIENTS)
        arrow = {"arrowstyle": "-", "lw": 1.5, "shrinkB": 10}
        self._labels = [
            ax.annotate("", patient, place, arrowprops=arrow, bbox=WHITE_BOX, zorder=5, gid="prediction")
            for patient, place in zip(NEW_PATIENTS, LABEL_PLACES, strict=True)
        ]

    def show(self, texts: list[str]) -> None:
        for label, text in zip(self._labels, texts, strict=True):
            label.set(text=text, fontweight="bold", fontsize=16)
