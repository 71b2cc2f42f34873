"""Fun time for notebook 06."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from ..live.controls import LogSlider
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN, PURPLE
from ..models.kernels import Kernel
from ..models.losses import Array, hinge
from ..panels._fits import LINEAR, fit_svm, points
from ..panels._marks import NO_BOUNDARY, Boundary, SizedDots, grid, is_flat
from ..panels.dual import own_kernel
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["at_the_cap", "far_away", "periodic", "recover_b", "two_bounds", "without_b"]

two_bounds = Quiz(
    r"Some allowed $\alpha$ has $D(\alpha) = 7$. Some line has a primal objective of 9. What is the optimum?",
    Wrong("At most 7", r"The dual is maximized. Every allowed $\alpha$ gives a floor, not a ceiling."),
    Wrong("Exactly 8", "The two bounds close in on the optimum, but nothing makes them equally far from it."),
    Right("Between 7 and 9", r"Every allowed $\alpha$ gives a floor, and every line gives a ceiling."),
    Wrong(
        "There is none, as the two should be equal",
        "They are equal at the optimum. A gap only says that at least one of the two can still improve.",
    ),
)

without_b = Quiz(
    "You fix $b = 0$ and derive the dual again. What changes?",
    Right(
        r"$\sum_n \alpha_n y_n = 0$ is no longer required",
        "It was there to stop $b$ from running off to infinity. With $b$ fixed, only the box is left.",
    ),
    Wrong(
        r"$\alpha_n \le C$ is no longer required",
        r"The cap comes from the slacks $\xi_n$, and they are still there.",
    ),
    Wrong(
        r"$w$ is no longer $\sum_n \alpha_n y_n z_n$",
        "That came from minimizing over $w$, a step in which $b$ played no part.",
    ),
    Wrong(
        "Nothing, since $b$ does not appear in the dual",
        "Each primal variable leaves a condition behind when it goes. So did $b$.",
    ),
)

at_the_cap = Quiz(
    r"At the optimum a point has $\alpha = C$. What can you be sure of?",
    Wrong(
        "It is misclassified",
        r"Every mistake has $\alpha = C$. But so does a correct point inside the margin, say at $ys = 0.9$.",
    ),
    Wrong(
        "It lies exactly on the margin",
        r"That is sure for $0 < \alpha < C$. A capped point can be anywhere on the top of the step.",
    ),
    Wrong(
        "It has the largest slack of all",
        r"$\alpha$ does not grow with the slack. Any slack at all, large or tiny, gives $\alpha = C$.",
    ),
    Right(r"It has $ys \le 1$", "The top of the step runs from the far wrong side up to the margin itself."),
)

far_away = Quiz(
    "What score does an SVM with the RBF kernel give to a point very far from all its training data?",
    Wrong("Exactly 0", "Every bump has died away there. But the score is the bumps plus one more term."),
    Right("About $b$", "Every bump has died away, so all far places get the same label: the sign of $b$."),
    Wrong("Huge, with the nearer class's sign", "A linear score grows with distance. A Gaussian bump fades."),
    Wrong(
        "The label of the nearest support vector",
        "Its bump is the largest there, but still next to nothing. It cannot outweigh $b$.",
    ),
)


def _solved_duals(rng: np.random.Generator) -> Iterator[Case]:
    """K, y, the optimal α, and C. The first has free α, and the next two have none."""
    for x, y, alpha, C in (
        ([1, 1, 2, 3], [-1, -1, 1, 1], [0.375, 0.375, 0.5, 0.25], 0.5),
        ([0, 1, 2, 5], [-1, -1, 1, 1], [0.01] * 4, 0.01),
        ([0, 3, 2], [-1, 1, 1], [0.25, 0, 0.25], 0.25),
    ):
        yield np.outer(x, x).astype(float), np.array(y, float), np.array(alpha, float), C
    for N, kernel, C in ((6, LINEAR, 0.5), (9, Kernel("rbf", 0.2), 2.0), (14, Kernel("rbf", 0.5), 1.5)):
        X, signs = round_numbers(rng, N, 2), labels(rng, N)
        yield kernel(X, X), signs, fit_svm(X, signs, C, kernel).alpha, C


def _intercept(K: Array, y: Array, alpha: Array, C: float) -> float:
    votes = y - K @ (alpha * y)
    free = (alpha > 0) & (alpha < C)
    if free.any():
        return votes[free].mean()
    floor = (y > 0) == (alpha == 0)  # idle blue points and capped orange ones
    return (votes[floor].max() + votes[~floor].min()) / 2


def _votes(K: Array, y: Array, alpha: Array) -> Array:
    return y - K @ (alpha * y)


def _free(alpha: Array, C: float) -> NDArray[np.bool_]:
    return (alpha > 0) & (alpha < C)


def _when_none_is_free(fallback: Function) -> Function:
    """Right if an α is free, and otherwise `fallback(votes, y, alpha)`."""
    return lambda K, y, alpha, C: (
        _intercept(K, y, alpha, C) if _free(alpha, C).any() else fallback(_votes(K, y, alpha), y, alpha)
    )


def _with_votes(votes: Function, message: str) -> dict[str, Function]:
    """Wrong votes, both before and after the student has dealt with the case of no free α."""

    def complete(K: Array, y: Array, alpha: Array, C: float, asked: int | None = None) -> float:
        v, free, floor = votes(K, y, alpha), _free(alpha, C), (y > 0) == (alpha == 0)
        return v[free][:asked].mean() if free.any() else (v[floor].max() + v[~floor].min()) / 2

    return {
        message: complete,
        f"{message} To test your votes, see whether all the free points agree.": (
            lambda K, y, alpha, C: complete(K, y, alpha, C, asked=1)
        ),
        rf"{message} After that, see to the case in which no $\alpha$ is free.": (
            lambda K, y, alpha, C: votes(K, y, alpha)[_free(alpha, C)].mean()
        ),
    }


def _b_picture(intercept: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Green: your b. Purple: the mean vote of all the support vectors")
        yours, careless, dots = Boundary(ax, GREEN, margin=True), Boundary(ax, PURPLE, ls="--"), SizedDots(ax)

        def update(C: float, X: Array, y: Array) -> Readout:
            svm, K, mesh = fit_svm(X, y, C), X @ X.T, grid(ax, 2)
            bs = float(intercept(K, y, svm.alpha, C)), _votes(K, y, svm.alpha)[svm.alpha > 0].mean()
            for boundary, b in zip((yours, careless), bs, strict=True):
                boundary(*mesh, svm.on_grid(*mesh) - svm.b + b)
            dots(X, y, svm.alpha / svm.alpha.max())
            slack = [hinge(y * (X @ svm.w + b)).sum().round(8) for b in bs]
            return {
                "free α": np.count_nonzero(_free(svm.alpha, C)),
                "your b": round(bs[0], 6),
                "Σ ξ with yours": slack[0],
                "Σ ξ with the purple b": slack[1],
                "note": NO_BOUNDARY if is_flat(svm.s) else "No b gives less slack than yours, at any C.",
            }

        return update

    alt = "Two parallel lines: the SVM's, and the one that averaging over all support vectors gives."
    handled = points(None, None, "overlapping", "outlier")
    return Panel("Your b", draw, alt=alt, points=handled, C=LogSlider(1, 0.001, 100))


recover_b = Exercise(
    _intercept,
    cases=_solved_duals,
    hints=[
        r"Point $n$ votes for $y_n - w^\top z_n$, and $w^\top z_n = \sum_m \alpha_m y_m K_{nm}$. "
        "One product with `K` gives all the votes.",
        r"If any $\alpha$ is free, those points' votes are the answer, and you are done.",
        r"Otherwise, an idle blue point needs $ys \ge 1$, so $b \ge$ its vote. And the other three kinds?",
        "Idle blue and capped orange points set floors, and the rest set ceilings. "
        "Go halfway from the highest floor to the lowest ceiling.",
    ],
    mistakes={
        r"That is the mean vote of all the support vectors. A capped one may have slack, and then its vote "
        r"is off by that much. Only the free ones, with $0 < \alpha < C$, are sure to lie on the margin.": (
            lambda K, y, alpha, C: _votes(K, y, alpha)[alpha > 0].mean()
        ),
        r"That is the mean vote of all points. Only those with $0 < \alpha < C$ must have $ys = 1$.": (
            lambda K, y, alpha, C: _votes(K, y, alpha).mean()
        ),
        r"Right whenever some $\alpha$ is free. Here none is, and the mean of nothing is NaN. "
        "Each vote is then a floor or a ceiling for $b$.": _when_none_is_free(lambda v, y, alpha: np.nan),
        r"Right whenever some $\alpha$ is free. Here none is, so there is no first free point to ask. "
        "Each vote is then a floor or a ceiling for $b$.": (
            lambda K, y, alpha, C: _votes(K, y, alpha)[_free(alpha, C)][0]
        ),
        r"Right whenever some $\alpha$ is free. When none is, the support vectors' mean vote will not do: "
        "each vote is only a floor or a ceiling for $b$.": (
            _when_none_is_free(lambda v, y, alpha: v[alpha > 0].mean())
        ),
        r"Your range uses only the support vectors. An idle point limits $b$ too: it needs $ys \ge 1$.": (
            _when_none_is_free(lambda v, y, a: (v[(y < 0) & (a > 0)].max() + v[(y > 0) & (a > 0)].min()) / 2)
        ),
        "Your range goes by the labels alone. Being idle or capped decides the side too: "
        r"an idle point needs $ys \ge 1$, and a capped one $ys \le 1$.": (
            _when_none_is_free(lambda v, y, alpha: (v[y < 0].max() + v[y > 0].min()) / 2)
        ),
        "Your range runs between the outermost votes. Idle blue and capped orange points set floors, and "
        "the rest set ceilings. Take the highest floor and the lowest ceiling.": _when_none_is_free(
            lambda v, y, a: (v[(y > 0) == (a == 0)].min() + v[(y > 0) != (a == 0)].max()) / 2
        ),
        **_with_votes(
            lambda K, y, alpha: y - K @ alpha, r"The labels are missing from $w = \sum_m \alpha_m y_m z_m$."
        ),
        **_with_votes(
            lambda K, y, alpha: 1 - K @ (alpha * y),
            "On the margin the score is $y$, not 1: an orange point has $s = -1$ there.",
        ),
    },
    picture=_b_picture,
)


def _periodic_kernel(A: Array, B: Array, gamma: float) -> Array:
    difference = A[:, None, :] - B[None, :, :]
    around = 2 - 2 * np.cos(difference[..., 0])  # the squared distance of two points on the unit circle
    return np.exp(-gamma * (around + difference[..., 1] ** 2))


def _two_sets(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0.0]]), np.array([[np.pi, 0.0], [2 * np.pi, 1.0]]), 0.5
    for N, M, gamma in ((2, 2, 1.0), (3, 2, 0.25), (5, 7, 0.1)):
        yield round_numbers(rng, N, 2), round_numbers(rng, M, 2), gamma


def _with_exponent(exponent: Function) -> Function:
    """`exponent(d1, d2, gamma)` takes the differences in the two features."""
    return lambda A, B, gamma: np.exp(exponent(A[:, [0]] - B[:, 0], A[:, [1]] - B[:, 1], gamma))


def _with_one_coordinate(wave: Function) -> Function:
    return lambda A, B, gamma: np.exp(
        -gamma * ((wave(A[:, [0]]) - wave(B[:, 0])) ** 2 + (A[:, [1]] - B[:, 1]) ** 2)
    )


def _periodic_picture(kernel: Function) -> Panel:
    """Points from a single turn, in a plane that shows more than two."""
    X = np.random.RandomState(1).uniform([-np.pi, -2.2], [np.pi, 2.2], (80, 2))
    above = X[:, 1] - 1.2 * np.sin(X[:, 0])
    return own_kernel(X[abs(above) > 0.3], np.sign(above[abs(above) > 0.3]), kernel)


periodic = Exercise(
    _periodic_kernel,
    cases=_two_sets,
    hints=[
        r"First turn each row $(x_1, x_2)$ into $(\cos x_1, \sin x_1, x_2)$, with `np.column_stack`.",
        "`U[:, None, :] - V[None, :, :]` holds the difference of every row of `U` and every row of `V`.",
        r"Square those differences, add them along the last axis, multiply by $-\gamma$, and take `np.exp`.",
    ],
    mistakes={
        r"That is the plain RBF kernel, for which the angles 0 and $2\pi$ are far apart. "
        "Move the points to the cylinder first.": _with_exponent(lambda d1, d2, g: -g * (d1**2 + d2**2)),
        "You measure along the circle. That is natural, but it can give $K$ a negative eigenvalue, and then "
        "it is no kernel. Take the straight distance between the two points on the circle.": _with_exponent(
            lambda d1, d2, g: -g * (np.arccos(np.cos(d1)) ** 2 + d2**2)
        ),
        r"Taking the angle modulo $2\pi$ leaves a seam: just below $2\pi$ is still far from just above 0. "
        "Use its cosine and sine.": lambda A, B, gamma: np.exp(
            -gamma * ((A[:, [0]] % (2 * np.pi) - B[:, 0] % (2 * np.pi)) ** 2 + (A[:, [1]] - B[:, 1]) ** 2)
        ),
        "The angle is right, but $x_2$ is missing. It is the height on the cylinder.": (
            _with_exponent(lambda d1, d2, g: -g * (2 - 2 * np.cos(d1)))
        ),
        "The distance in the exponent should be squared.": (
            _with_exponent(lambda d1, d2, g: -g * np.sqrt(2 - 2 * np.cos(d1) + d2**2))
        ),
        "Yours grows with distance. The exponent needs a minus sign.": (
            lambda A, B, gamma: _periodic_kernel(A, B, -gamma)
        ),
        "That is right for `gamma = 1` only. Multiply the squared distance by `gamma`.": (
            lambda A, B, gamma: _periodic_kernel(A, B, 1)
        ),
        r"The angle's part is half of what it should be. The squared distance is $2 - 2\cos(x_1 - x_1')$.": (
            _with_exponent(lambda d1, d2, g: -g * (1 - np.cos(d1) + d2**2))
        ),
        "Your matrix is transposed. It needs a row for each row of `A`, and a column for each row of `B`.": (
            lambda A, B, gamma: _periodic_kernel(B, A, gamma)
        ),
        "The sine alone gives two different angles the same place. A circle needs cosine and sine.": (
            _with_one_coordinate(np.sin)
        ),
        "The cosine alone gives two different angles the same place. A circle needs cosine and sine.": (
            _with_one_coordinate(np.cos)
        ),
    },
    picture=_periodic_picture,
)
