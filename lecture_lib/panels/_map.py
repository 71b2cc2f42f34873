"""The map of the lecture: the loss across, the kernel downwards, and Platt scaling below the SVM."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..marks import label
from ..style import GREEN, INK, PALE, PURPLE

# The lower left corner of each model's box. A box has the size BOX.
CORNERS = {
    "SVM": (0.0, 1.2),
    "logistic regression": (3.2, 1.2),
    "kernel SVM": (0.0, 0.0),
    "kernel logistic regression": (3.2, 0.0),
}
BOX = 2.0, 1.0


def draw_map(ax: Axes, size: float) -> None:
    """The four empty boxes, and the names of their rows and columns. `size` is that of the text."""
    ax.set(xlim=(-1.2, 5.3), ylim=(-0.1, 2.7))
    ax.set_axis_off()
    for corner in CORNERS.values():
        ax.add_patch(Rectangle(corner, *BOX, color=PALE, zorder=0, gid="box"))
    label(ax, 1.0, 2.35, "hinge loss", INK, ha="center", size=size, weight="bold")
    label(ax, 4.2, 2.35, "logistic loss", GREEN, ha="center", size=size, weight="bold")
    label(ax, -0.15, 1.7, "linear", ha="right", va="center", size=size, weight="bold")
    label(ax, -0.15, 0.5, "kernel", ha="right", va="center", size=size, weight="bold")


def write_in_box(ax: Axes, model: str, text: str, size: float) -> None:
    x, y = CORNERS[model]
    label(ax, x + BOX[0] / 2, y + BOX[1] / 2, text, ha="center", va="center", size=size, gid="model")


def draw_platt_arrow(ax: Axes, size: float) -> None:
    """Platt scaling stays in the column of the hinge loss, because it does not change the SVM."""
    ax.set_ylim(bottom=-1.1)
    ax.annotate("", (1.0, -0.3), (1.0, 0.0), arrowprops={"color": PURPLE, "width": 3, "headwidth": 14})
    ax.add_patch(Rectangle((0.0, -1.05), BOX[0], 0.72, fill=False, edgecolor=PURPLE, lw=2))
    label(ax, -0.15, -0.69, "second\nstage", PURPLE, ha="right", va="center", size=size, weight="bold")
    text = "Platt scaling\ngives a probability"
    label(ax, 1.0, -0.69, text, PURPLE, ha="center", va="center", size=size, gid="Platt")
