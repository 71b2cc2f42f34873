"""The RBF kernel around one point, and the Gram matrix of all the points."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ... import learner
from ...arrays import Array
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Bands, Dots, Ring, score_grid
from ...style import INK
from .._datasets import points_from

KernelFunction = Callable[[Array, Array, float], Array]

SHADES = ListedColormap(colormaps["Purples"](np.linspace(0, 0.72, 10)))
LEVELS = [-1, *np.arange(1, 10) / 10, 2]  # one band for each shade


def gram_matrix(kernel: KernelFunction = learner.rbf_kernel) -> Panel:
    """`kernel(X_new, X, gamma)` around the circled point, and as the matrix of all pairs of points."""
    alt = (
        "The kernel value is 1 at the circled point, and falls with the distance. The Gram matrix has a dark "
        "diagonal, and two dark blocks, one for each class."
    )
    gamma = LogSlider(0.3, 0.01, 30, label="γ")
    draw = partial(_draw, kernel=kernel)
    return Panel(
        "The RBF kernel and its Gram matrix", draw, alt=alt, points=points_from(("clouds",)), gamma=gamma
    )


def _draw(figure: Figure, kernel: KernelFunction) -> Update:
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    left.set_title("The kernel value with the circled point")
    bands = Bands(left, LEVELS, SHADES(np.arange(10)), gid="kernel values")
    dots = Dots(left)
    ring = Ring(left)

    right.set(title="The Gram matrix", xlabel="point m", ylabel="point n", xticks=[], yticks=[])
    image = right.imshow([[0]], SHADES, vmin=0, vmax=1, extent=(0, 1, 1, 0), interpolation="none", gid="K")
    bar = figure.colorbar(image, ax=right, ticks=[0, 0.5, 1], label="kernel value")
    for shades in bar.ax.collections:
        shades.set_rasterized(False)  # so that a saved PDF stays sharp
    row_frame = right.add_patch(Rectangle((0, 0), 1, 0, fill=False, edgecolor=INK, lw=2, gid="row"))

    def update(gamma: float, X: Array, y: Array, ringed: int | None) -> Readout:
        circled = _central(X, y) if ringed is None else ringed
        order = np.argsort(-y, kind="stable")
        K = kernel(X[order], X[order], gamma)
        row = order.tolist().index(circled)

        bands.show(score_grid(left, lambda points: kernel(points, X[[circled]], gamma)))
        dots.show(X, y)
        ring.show(X[circled])
        image.set_data(K)
        row_frame.set_bounds(0, row / len(y), 1, 1 / len(y))
        return {
            "entries above 0.1": f"{np.sum(K > 0.1)} of {K.size}",
            "note": "The frame marks the row of the circled point. The positive points come first.",
        }

    return update


def _central(X: Array, y: Array) -> int:
    """The point that is nearest to the mean of the positive class."""
    return int(np.linalg.norm(X - X[y > 0].mean(axis=0), axis=1).argmin())
