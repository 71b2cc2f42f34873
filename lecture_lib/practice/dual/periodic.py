"""Exercise 2: an RBF kernel for points whose first feature is an angle."""

from collections.abc import Iterator

import numpy as np

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import Panel
from ...panels.dual import own_kernel
from .._cases import round_numbers

GAP = 0.3  # the picture has no points this close to the wave that separates its classes


def _periodic_kernel(A: Array, B: Array, gamma: float) -> Array:
    difference = A[:, None, :] - B[None, :, :]
    around = 2 - 2 * np.cos(difference[..., 0])  # the squared distance of two points on the unit circle
    return np.exp(-gamma * (around + difference[..., 1] ** 2))


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0.0]]), np.array([[np.pi, 0.0], [2 * np.pi, 1.0]]), 0.5
    for N, M, gamma in ((2, 2, 1.0), (3, 2, 0.25), (5, 7, 0.1)):
        yield round_numbers(rng, N, 2), round_numbers(rng, M, 2), gamma


def _picture(kernel: Function) -> Panel:
    """Points from one period, in a picture that shows more than two periods."""
    X = np.random.RandomState(1).uniform([-np.pi, -2.2], [np.pi, 2.2], (80, 2))
    wave = 1.2 * np.sin(X[:, 0])
    height_above_wave = X[:, 1] - wave
    kept = np.abs(height_above_wave) > GAP
    return own_kernel(X[kept], np.sign(height_above_wave[kept]), kernel)


def _with_angle_term(term: Function) -> Function:
    """The kernel in which the angles a and b add `term(a, b)` to the squared distance."""

    def kernel(A: Array, B: Array, gamma: float) -> Array:
        around = term(A[:, [0]], B[:, 0])
        height = A[:, [1]] - B[:, 1]
        return np.exp(-gamma * (around + height**2))

    return kernel


periodic = Exercise(
    _periodic_kernel,
    cases=_cases,
    hints=[
        r"First turn each row $(\varphi, h)$ into $(\cos\varphi, \sin\varphi, h)$, with `np.column_stack`. "
        "Call the result `U` for `A`, and `V` for `B`.",
        "`U[:, None, :] - V[None, :, :]` holds the difference of every row of `U` and every row of `V`.",
        r"Square those differences, add them along the last axis, multiply by $-\gamma$, and take `np.exp`.",
    ],
    mistakes={
        r"This is the ordinary RBF kernel, for which the angles 0 and $2\pi$ are far apart. "
        "Map the points to the cylinder first.": _with_angle_term(lambda a, b: (a - b) ** 2),
        "You measured the distance along the circle. The Gram matrix can then have a negative eigenvalue, so "
        "the kernel is not valid. Use the straight-line distance.": (
            _with_angle_term(lambda a, b: np.arccos(np.cos(a - b)) ** 2)
        ),
        r"You took the angle modulo $2\pi$. Then an angle just below $2\pi$ is still far from an angle just "
        "above 0. Use the cosine and the sine of the angle.": (
            _with_angle_term(lambda a, b: (a % (2 * np.pi) - b % (2 * np.pi)) ** 2)
        ),
        "You handled the angle correctly, but the height on the cylinder, $h$, is missing.": (
            lambda A, B, gamma: np.exp(-gamma * (2 - 2 * np.cos(A[:, [0]] - B[:, 0])))
        ),
        "Your kernel grows with the distance. The exponent needs a minus sign.": (
            lambda A, B, gamma: _periodic_kernel(A, B, -gamma)
        ),
        "Your kernel is correct only for `gamma = 1`. Multiply the squared distance by `gamma`.": (
            lambda A, B, gamma: _periodic_kernel(A, B, 1)
        ),
        "The contribution of the angle is half of what it should be. "
        r"The squared distance between two points on the circle is $2 - 2\cos(\varphi - \varphi')$.": (
            _with_angle_term(lambda a, b: 1 - np.cos(a - b))
        ),
        "Your matrix is transposed. It needs a row for each row of `A`, and a column for each row of `B`.": (
            lambda A, B, gamma: _periodic_kernel(B, A, gamma)
        ),
        "Two different angles can have the same sine. Use both the cosine and the sine.": (
            _with_angle_term(lambda a, b: (np.sin(a) - np.sin(b)) ** 2)
        ),
        "Two different angles can have the same cosine. Use both the cosine and the sine.": (
            _with_angle_term(lambda a, b: (np.cos(a) - np.cos(b)) ** 2)
        ),
    },
    picture=_picture,
)


@periodic.mistake("The distance in the exponent should be squared.")
def _no_square(A: Array, B: Array, gamma: float) -> Array:
    angle = A[:, [0]] - B[:, 0]
    height = A[:, [1]] - B[:, 1]
    distance = np.sqrt(2 - 2 * np.cos(angle) + height**2)
    return np.exp(-gamma * distance)
