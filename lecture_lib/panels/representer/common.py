"""The data, names and geometry that the panels and the exercises of lesson 04 share."""

from typing import Any

import numpy as np

from ...arrays import Array

X_ON_A_LINE = np.array([[2, 1], [1, 0.5], [-1, -0.5], [-2, -1]])
Y_ON_A_LINE = np.array([1.0, 1, -1, -1])
ORIGIN = np.zeros(2)

SINE_XLIM = -4.5, 4.5
SINE_YLIM = -1.6, 1.6
CURVE_X = np.linspace(*SINE_XLIM, 181)  # where a regression curve is evaluated

CIRCLED_BETA = "β of the circled point"
ANGLE_TO_SPAN = "angle between the optimal w and the span"
STAR: dict[str, Any] = {"marker": "*", "ms": 19, "mfc": "white", "mew": 1.5, "zorder": 5.5}


def noisy_sine() -> tuple[Array, Array]:
    """Twelve noisy values of a sine function, as a column of x and a vector of y."""
    N = 12
    rng = np.random.RandomState(3)
    x = np.linspace(-3.3, 3.3, N) + rng.uniform(-0.15, 0.15, N)
    noise = rng.normal(0, 0.2, N)
    return x[:, None], np.sin(1.2 * x) + noise


def perpendicular(v: Array) -> Array:
    """The vector v, rotated anticlockwise by a right angle."""
    return np.array([-v[1], v[0]])


def angle_to_line(w: Array, direction: Array) -> float:
    """The angle, from 0 to 90 degrees, between w and the line that has this direction."""
    parallel = abs(w @ direction)
    orthogonal = abs(w @ perpendicular(direction))
    return float(np.degrees(np.arctan2(orthogonal, parallel)))


def regularizer_contour(w: Array, p: float, vertices: int) -> Array:
    """The closed curve through w on which |w₁|ᵖ + |w₂|ᵖ is constant, as the data of a line."""
    angles = np.linspace(0, 2 * np.pi, vertices)
    circle = np.array([np.cos(angles), np.sin(angles)])
    radii = np.linalg.norm(w, ord=p) / np.linalg.norm(circle, ord=p, axis=0)
    return circle * radii
