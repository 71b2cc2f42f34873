"""Exercise 1: the orthogonal projection of w onto the span of the feature vectors."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import Panel, Readout, Slider, Update
from ...marks import Dots, Tag, line
from ...panels.representer.common import ORIGIN, X_ON_A_LINE, Y_ON_A_LINE
from ...style import GREEN, GREY, INK, PALE
from .._cases import round_numbers

LENGTH_OF_W = 1.5
DOT_AT_TIP: dict[str, Any] = {"marker": "o", "markevery": [1]}


def _project(w: Array, Z: Array) -> Array:
    beta = np.linalg.lstsq(Z.T, w)[0]  # minimizes the distance between Σ βₙzₙ and w
    return beta @ Z


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    """Linearly dependent rows are exactly dependent, so that an inverse fails on every machine."""
    yield np.array([1.0, 2.0]), np.array([[2.0, 0.0]])
    yield np.array([1.0, 2.0, 3.0]), np.array([[1.0, 0, 0], [1, 1, 0]])
    yield np.array([1.0, 0.0]), np.array([[2.0, 1], [-2, -1]])
    yield round_numbers(rng, 2), np.array([[2.0, 0], [0, 1], [2, 0]])
    yield round_numbers(rng, 4), np.array([[1.0, 1, 0, 0], [0, 1, 1, 0], [2, 2, 0, 0]])
    yield round_numbers(rng, 5), round_numbers(rng, 3, 5) * [1, 1, 1, 1, 0]


def _picture(project: Function) -> Panel:
    Z = X_ON_A_LINE

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-4.4, 4.4), ylim=(-1.8, 1.8), aspect="equal", xlabel="feature 1", ylabel="feature 2")
        ax.plot([-6, 6], [-3, 3], color=PALE, lw=12, zorder=0, gid="span")
        orthogonal_line = line(ax, GREY, lw=1.5, linestyle="--", gid="orthogonal component")
        w_line = line(ax, gid="w", **DOT_AT_TIP)
        parallel_line = line(ax, GREEN, lw=4, ms=9, zorder=5, gid="parallel component", **DOT_AT_TIP)
        w_tag = Tag(ax, "w", INK, (8, 4))
        parallel_tag = Tag(ax, "your w∥", GREEN, (4, -22))
        Dots(ax, scale=1.3).show(Z, Y_ON_A_LINE)

        def update(angle: float) -> Readout:
            radians = np.radians(angle)
            w = LENGTH_OF_W * np.array([np.cos(radians), np.sin(radians)])
            w_parallel = np.asarray(project(w, Z), dtype=float)

            orthogonal_line.set_data(np.column_stack([w, w_parallel]))
            w_line.set_data(np.column_stack([ORIGIN, w]))
            parallel_line.set_data(np.column_stack([ORIGIN, w_parallel]))
            w_tag.show(*w)
            parallel_tag.show(*w_parallel)
            return {
                "score of (2, 1) with w": Z[0] @ w,
                "with w∥": Z[0] @ w_parallel,
                "‖w‖²": w @ w,
                "‖w∥‖²": w_parallel @ w_parallel,
                "note": "The thick grey line is the span of the four points. The dashed segment is w⊥.",
            }

        return update

    alt = "A vector w, and its orthogonal projection onto the span of four points."
    angle = Slider(85, 0, 355, step=5, label="angle of w")
    return Panel("Your projection onto the span", draw, alt=alt, angle=angle)


projection = Exercise(
    _project,
    cases=_cases,
    hints=[
        r"Find the $\beta$ for which $Z^\top\beta = \sum_n \beta_n z_n$ is nearest to $w$.",
        "This is a least-squares problem. For a matrix `A` and a vector `t`, `np.linalg.lstsq(A, t)[0]` "
        "returns the `beta` for which `A @ beta` is nearest to `t`.",
        r"Use `Z.T` for `A`, and `w` for `t`. Then return the linear combination $\sum_n \beta_n z_n$.",
    ],
    mistakes={
        r"You computed $\sum_n (w^\top z_n)\,z_n$. This formula assumes that the $z_n$ have length 1 and are "
        r"orthogonal to each other. Solve a least-squares problem for $\beta$ instead.": (
            lambda w, Z: (Z @ w) @ Z
        ),
        "You projected $w$ onto each $z_n$ and added the results. When two rows are not orthogonal, this "
        r"counts their common direction twice. Solve for all the $\beta_n$ together.": (
            lambda w, Z: (Z @ w / (Z**2).sum(axis=1)) @ Z
        ),
        r"The matrix $ZZ^\top$ has no inverse when the rows depend on each other, which means that one row "
        "is a linear combination of the others. Use `np.linalg.lstsq`, which needs no inverse.": (
            lambda w, Z: np.linalg.solve(Z @ Z.T, Z @ w) @ Z
        ),
        r"The matrix $Z^\top Z$ has no inverse when the span of the rows is smaller than the whole space. "
        "Use `np.linalg.lstsq`, which needs no inverse.": lambda w, Z: np.linalg.solve(Z.T @ Z, Z.T @ Z @ w),
        r"You returned the coefficients $\beta$. Use them to compute $w_\parallel = \sum_n \beta_n z_n$.": (
            lambda w, Z: np.linalg.lstsq(Z.T, w)[0]
        ),
        r"You returned $w_\perp$, which is orthogonal to the span. Return $w_\parallel = w - w_\perp$.": (
            lambda w, Z: w - _project(w, Z)
        ),
        "You projected $w$ onto the first row only. Project it onto the span of all the rows.": (
            lambda w, Z: _project(w, Z[:1])
        ),
    },
    picture=_picture,
)


@projection.mistake(
    "The QR factorization returns a direction even for a row that is a linear combination of the other "
    "rows. So you projected onto a space that is larger than the span. Use `np.linalg.lstsq`."
)
def _qr_factorization(w: Array, Z: Array) -> Array:
    Q, _ = np.linalg.qr(Z.T)
    return Q @ Q.T @ w
