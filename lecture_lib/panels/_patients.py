"""The picture of the breast-cancer data that lessons 01, 03 and 05 share, and a key for two classes."""

from matplotlib.axes import Axes

from ..data.cancer import TwoFeatures
from ..marks import CLASSES, Dots, line
from ..style import INK


def name_classes(ax: Axes, names: dict[int, str]) -> None:
    """An entry in the legend for the marker of each class."""
    for kind in CLASSES:
        line(ax, kind.color, linestyle="", marker=kind.marker, ms=kind.size, label=names[kind.sign])


def draw_patients(ax: Axes, cancer: TwoFeatures) -> None:
    """The training patients, a star for the new patient, the axes' names and a legend."""
    ax.set(xlim=(-2.3, 6.2), ylim=(-2.2, 3.9), xticks=[-2, 0, 2, 4], yticks=[-2, 0, 2])
    ax.set(xlabel="mean radius (standardized)", ylabel="mean texture (standardized)")
    Dots(ax, scale=0.75).show(cancer.X, cancer.y)

    name_classes(ax, {-1: "benign (−1)", 1: "malignant (+1)"})
    star = line(ax, INK, linestyle="", marker="*", ms=22, mec="white", zorder=5, label="new patient")
    star.set_gid("new patient")
    star.set_data(cancer.patient.T)
    ax.legend(loc="upper right", frameon=True, framealpha=0.9, handletextpad=0.2, borderaxespad=0.2)
