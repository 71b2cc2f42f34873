"""The path of coordinate ascent on the dual function of two points."""

from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Panel, Readout, Slider, Update
from ...marks import Dots, Grid, Segments, Tag, grid_points, label, line
from ...style import BLUE, GREY, INK, ORANGE, PURPLE

UpdateOne = Callable[[Array, int, Array, float], float]

LABELS = np.array([1.0, -1.0])
C = 10.0
ALPHAS = np.linspace(0, 8.5, 86)
LEVELS = np.array([0, 0.5, 0.8, 0.95])  # as fractions of the maximum of D
CLOSE_ENOUGH = 0.01
MOST_STEPS = 100


def zigzag(update_one: UpdateOne = learner.update_one) -> Panel:
    """`update_one(alpha, n, Q, C)` for n = 0 and n = 1 in turn, on a contour map of D."""
    alt = "Coordinate ascent climbs a diagonal ridge of the dual function, in horizontal and vertical steps."
    angle = Slider(60, 30, 90, step=1, label="angle between z₁ and z₂")
    return Panel("The path of coordinate ascent", partial(_draw, update_one=update_one), alt=alt, angle=angle)


def _draw(figure: Figure, update_one: UpdateOne) -> Update:
    left, right = figure.subplots(1, 2)
    left.set(xlim=(-0.3, 1.4), ylim=(-0.2, 1.2), aspect="equal", xticks=[0, 1], yticks=[0, 1])
    left.set_title("A positive and a negative point")
    vectors = Segments(left, GREY, lw=2)
    dots = Dots(left, 1.6)
    label(left, 1.08, -0.04, "z₁", BLUE, weight="bold")
    second_tag = Tag(left, "z₂", ORANGE)

    limits = -0.2, ALPHAS[-1]
    right.set(xlim=limits, ylim=limits, aspect="equal", xlabel="α₁", ylabel="α₂", title="Contour lines of D")
    right.set(xticks=range(0, 9, 2), yticks=range(0, 9, 2))
    contours = line(right, GREY, lw=1, gid="contours")
    path_line = line(right, PURPLE, lw=2.2, gid="path")
    maximum_mark = line(right, INK, marker="+", ms=15, mew=2, gid="maximum")
    maximum_tag = Tag(right, "maximum", INK, (14, -16))
    grid = grid_points(ALPHAS, ALPHAS)

    def update(angle: float) -> Readout:
        radians = np.radians(angle)
        Z = np.array([[1, 0], [np.cos(radians), np.sin(radians)]])
        Q = learner.q_matrix(Z @ Z.T, LABELS)
        best = np.full(2, 1 / (1 - np.cos(radians)))  # where both slopes are 0
        heights = grid.sum(axis=1) - ((grid @ Q) * grid).sum(axis=1) / 2
        path = _path(update_one, Q, best)

        vectors.show(np.zeros((2, 2)), Z)
        dots.show(Z, LABELS)
        second_tag.show(*Z[1])
        surface = Grid(ALPHAS, ALPHAS, heights.reshape(len(ALPHAS), -1))
        contours.set_data(surface.contour_lines(*LEVELS * learner.dual(best, Q)))
        path_line.set_data(path.T)
        maximum_mark.set_data(best[:, None])
        maximum_tag.show(*best)
        return {
            "steps": len(path) - 1,
            "optimal α₁ and α₂": best[0],
            "note": f"The path starts at α = 0, and stops within {CLOSE_ENOUGH} of the maximum.",
        }

    return update


def _path(update_one: UpdateOne, Q: Array, best: Array) -> Array:
    path = [np.zeros(2)]
    for step in range(MOST_STEPS):
        if np.abs(path[-1] - best).max() < CLOSE_ENOUGH:
            break
        alpha = path[-1].copy()
        alpha[step % 2] = update_one(alpha, step % 2, Q, C)
        path.append(alpha)
    return np.array(path)
