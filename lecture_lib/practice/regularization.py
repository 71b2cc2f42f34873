"""Fun time for notebook 01."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import minimize

from ..live.controls import LogSlider
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN
from ..models.losses import Array, hinge
from ..panels._fits import fit_svm, points
from ..panels._marks import Boundary, Dots, grid
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["class_weights", "counting_mistakes", "far_point", "quarter_slack", "squared_hinge", "translating"]

quarter_slack = Quiz(
    r"A point has slack $\xi = 0.25$. Where is it?",
    Wrong(
        "Just on the wrong side of the boundary",
        r"Slack counts from the margin, not from the boundary. A mistake needs $\xi \ge 1$.",
    ),
    Right(
        "On its own side, inside the margin",
        r"$ys = 1 - \xi = 0.75$: above 0, so the point is classified correctly, but short of 1.",
    ),
    Wrong(
        "At a distance of 0.25 from its margin line",
        r"Slack is measured in score. The distance is $\xi / \|w\|$, which changes with $w$.",
    ),
    Wrong(
        "Beyond the margin, with 0.25 to spare",
        r"Slack is a shortfall, not a reserve. Every point with $ys \ge 1$ has $\xi = 0$.",
    ),
)

far_point = Quiz(
    "You add a point with $ys = 3$ to the training set and fit again with the same $C$. What happens to $w$?",
    Wrong(
        "It turns a little towards the new point",
        "A mean or a least-squares fit would. But the hinge is flat at $ys = 3$, so this point has no pull.",
    ),
    Wrong(
        "It shrinks, as each point now counts for less",
        "That would be so if the errors were averaged. They are added up, and the new one is 0.",
    ),
    Wrong(
        "It grows, as there is more evidence",
        "Only a point that has slack, or is about to, gives the SVM any reason to lengthen $w$.",
    ),
    Right(
        "Nothing at all",
        "The old solution costs what it did before, and no other solution has become cheaper.",
    ),
)

counting_mistakes = Quiz(
    r"An SVM ends with $\sum_n \xi_n = 3.6$. What do you know about its mistakes on the training set?",
    Right("There are at most 3", r"Each mistake has $\xi \ge 1$, so four would add up to 4 or more."),
    Wrong(
        "There are at least 3",
        r"There may be none: nine correct points with $\xi = 0.4$ add up to 3.6 as well.",
    ),
    Wrong(
        "There are exactly 4",
        r"Slacks are sizes, not counts. One point with $ys = -2.6$ gives $\xi = 3.6$ by itself.",
    ),
    Wrong(
        "Nothing, without knowing $C$",
        r"$C$ decides which solution you get. Once you have it, $\xi \ge 1$ marks the mistakes at any $C$.",
    ),
)

translating = Quiz(
    r"A paper minimizes $\lambda \|w\|^2 + \frac1N \sum_n \xi_n$ with $\lambda = 0.01$ and $N = 200$. "
    "Which $C$ gives the same line?",
    Wrong(
        "50", r"That is $1/(2\lambda)$, which holds when the penalty is divided by $N$ too. Here it is not."
    ),
    Wrong("0.5", r"That is $1/(\lambda N)$. Our penalty is $\frac12\|w\|^2$, so a factor of 2 is missing."),
    Right("0.25", r"Divide by $2\lambda$ to get $\frac12\|w\|^2 + \frac{1}{2\lambda N}\sum_n \xi_n$."),
    Wrong("0.01", r"$C$ weighs the errors and $\lambda$ the penalty, so they move in opposite directions."),
)


def _lines(rng: np.random.Generator) -> Iterator[Case]:
    """w, b, X and y."""
    yield np.array([2.0]), 0.5, np.array([[0.0], [1.0]]), np.array([1.0, -1.0])
    for N, d in ((3, 1), (4, 2), (7, 2), (12, 3)):
        yield round_numbers(rng, d), float(rng.choice([-1.5, 2])), round_numbers(rng, N, d), labels(rng, N)


def _xi(w: Array, b: float, X: Array, y: Array) -> Array:
    return hinge(y * (X @ w + b))


def _beside_the_svm(title: str, solve: Function, data: str, note: str, **controls: LogSlider) -> Panel:
    """`solve(X, y, C, weight)` finds (w₁, w₂, b) with the student's function."""

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Green: the line that your function leads to. Black: the ordinary SVM.")
        ordinary, yours, dots = Boundary(ax), Boundary(ax, GREEN), Dots(ax)

        def update(X: Array, y: Array, C: float, weight: float = 1.0) -> Readout:
            (x1, x2), v = grid(ax, 2), solve(X, y, C, weight)
            ordinary(x1, x2, fit_svm(X, y, C).on_grid(x1, x2))
            yours(x1, x2, v[0] * x1 + v[1] * x2[:, None] + v[2])
            dots(X, y)
            wrong = y * (X @ v[:2] + v[2]) <= 0
            return {"blue missed": wrong[y > 0].sum(), "orange missed": wrong[y < 0].sum(), "note": note}

        return update

    return Panel(title, draw, alt="Your line beside the SVM's.", points=points(None, None, data), **controls)


def _weights_picture(objective: Function) -> Panel:
    def solve(X: Array, y: Array, C: float, weight: float) -> Array:
        v = np.zeros(3)
        for _ in range(3):  # a kink can stall the simplex, and a restart frees it
            start = {"initial_simplex": v + np.eye(4, 3)}
            v = minimize(
                lambda v: objective(v[:2], v[2], X, y, weight * C, C), v, method="Nelder-Mead", options=start
            ).x
        return v

    return _beside_the_svm(
        "Rare points, at a higher price",
        solve,
        "imbalanced",
        "At equal prices the SVM gives up on the ten blue points, and draws no line at all.",
        C=LogSlider(1, 0.01, 10, label="C_neg"),
        weight=LogSlider(10, 1, 100, label="C_pos / C_neg"),
    )


def _squared_picture(gradient: Function) -> Panel:
    def solve(X: Array, y: Array, C: float, _: float) -> Array:
        return minimize(
            lambda v: v[:2] @ v[:2] / 2 + C * (_xi(v[:2], v[2], X, y) ** 2).sum(),
            np.zeros(3),
            jac=lambda v: np.append(*gradient(v[:2], v[2], X, y, C)),
        ).x

    note = "Drag a point deep into the other class. Which line gives way more?"
    return _beside_the_svm("The squared hinge", solve, "outlier", note, C=LogSlider(1, 0.01, 100))


def _weighted_objective(w: Array, b: float, X: Array, y: Array, C_pos: float, C_neg: float) -> float:
    xi = np.maximum(1 - y * (X @ w + b), 0)
    price = np.where(y > 0, C_pos, C_neg)
    return w @ w / 2 + (price * xi).sum()


def _prices(y: Array, C_pos: float, C_neg: float) -> Array:
    return np.where(y > 0, C_pos, C_neg)


class_weights = Exercise(
    _weighted_objective,
    cases=lambda rng: ((*line, 2.0 + k, 0.5) for k, line in enumerate(_lines(rng))),
    hints=[
        "Start with the vector of slacks, one for each point. It does not depend on the prices.",
        "`np.where(y > 0, C_pos, C_neg)` is the vector of prices. What do you do with the two vectors?",
    ],
    mistakes={
        "That is what comes out when the errors are averaged. The SVM adds them up.": (
            lambda w, b, X, y, p, n: w @ w / 2 + (_prices(y, p, n) * _xi(w, b, X, y)).mean()
        ),
        "That is what comes out when each class's errors are averaged. The SVM adds them up.": (
            lambda w, b, X, y, p, n: (
                w @ w / 2 + p * _xi(w, b, X, y)[y > 0].mean() + n * _xi(w, b, X, y)[y < 0].mean()
            )
        ),
        r"Your errors are right, but your penalty is $\|w\|^2$. It needs its $\frac12$.": (
            lambda w, b, X, y, p, n: _weighted_objective(w, b, X, y, p, n) + w @ w / 2
        ),
        r"Your penalty is $\frac12\|w\|$. The norm is squared: `w @ w`.": (
            lambda w, b, X, y, p, n: _weighted_objective(w, b, X, y, p, n) + (np.linalg.norm(w) - w @ w) / 2
        ),
        r"Yours is too large by $\frac12 b^2$. The SVM leaves $b$ free: shifting the line costs nothing.": (
            lambda w, b, X, y, p, n: _weighted_objective(w, b, X, y, p, n) + b**2 / 2
        ),
        "The prices are swapped. `C_pos` is what a point with $y = +1$ pays.": (
            lambda w, b, X, y, p, n: _weighted_objective(w, b, X, y, n, p)
        ),
        r"The label multiplies the whole score: $y(w^\top x + b)$, not $y\,w^\top x + b$.": (
            lambda w, b, X, y, p, n: w @ w / 2 + _prices(y, p, n) @ hinge(y * (X @ w) + b)
        ),
        "Points beyond the margin are earning a refund. Slack stops at 0: use `np.maximum`.": (
            lambda w, b, X, y, p, n: w @ w / 2 + _prices(y, p, n) @ (1 - y * (X @ w + b))
        ),
        "The orange points pay nothing. Their label is $-1$, not 0.": (
            lambda w, b, X, y, p, n: _weighted_objective(w, b, X, y, p, 0)
        ),
        "`np.max(v, 0)` is the largest entry of `v`. To compare each entry with 0, use `np.maximum`.": (
            lambda w, b, X, y, p, n: w @ w / 2 + _prices(y, p, n).sum() * np.max(1 - y * (X @ w + b))
        ),
    },
    picture=_weights_picture,
)


def _squared_gradient(w: Array, b: float, X: Array, y: Array, C: float) -> tuple[Array, float]:
    xi = np.maximum(1 - y * (X @ w + b), 0)
    slope = -2 * C * xi * y  # of each point's cost, with respect to its score
    return w + slope @ X, slope.sum()


def _with_slope(slope: Function, own_w: float = 1, own_b: float = 0) -> Function:
    def gradient(w: Array, b: float, X: Array, y: Array, C: float) -> tuple[Array, float]:
        slopes = C * slope(1 - y * (X @ w + b), y)
        return own_w * w + slopes @ X, own_b * b + slopes.sum()

    return gradient


squared_hinge = Exercise(
    _squared_gradient,
    cases=lambda rng: ((*line, 1.5 + k) for k, line in enumerate(_lines(rng))),
    hints=[
        r"One point costs $C\xi^2$ with $\xi = \max(1 - ys, 0)$. Find its slope in $s$ first.",
        r"The slope in $s$ is $-2C\xi y$, also where $\xi = 0$. And $s = w^\top x + b$.",
        "With those slopes in a vector, `slope @ X` adds up the part for $w$. The penalty adds $w$ itself.",
    ],
    mistakes={
        r"The errors' part has the wrong sign. A larger $ys$ means a smaller $\xi$.": (
            _with_slope(lambda short, y: 2 * short.clip(0) * y)
        ),
        r"The errors' part is half of what it should be. The derivative of $\xi^2$ is $2\xi$.": (
            _with_slope(lambda short, y: -short.clip(0) * y)
        ),
        "That is the gradient with the errors averaged. The SVM adds them up.": (
            _with_slope(lambda short, y: -2 * short.clip(0) * y / len(y))
        ),
        r"The chain rule has one more factor: $\xi$ depends on $s$ through $ys$, which brings out a $y$.": (
            _with_slope(lambda short, y: -2 * short.clip(0))
        ),
        r"Points beyond the margin are pulling too. Their $\xi$ is 0, and so is their slope.": (
            _with_slope(lambda short, y: -2 * short * y)
        ),
        r"That is the slope of the plain hinge. Squared, a point pulls in proportion to its $\xi$.": (
            _with_slope(lambda short, y: -y * (short > 0))
        ),
        r"The errors' part is right. The penalty $\frac12\|w\|^2$ adds $w$ to it.": (
            _with_slope(lambda short, y: -2 * short.clip(0) * y, own_w=0)
        ),
        "Your derivative in $b$ has an extra $b$. The penalty does not involve $b$.": (
            _with_slope(lambda short, y: -2 * short.clip(0) * y, own_b=1)
        ),
        r"A factor $\xi$ is missing. The derivative of $\xi^2$ is $2\xi$ times that of $\xi$.": (
            _with_slope(lambda short, y: -2 * y * (short > 0))
        ),
        "The part for $w$ is right. The part for $b$ needs its $y$ too: the label multiplies all of $s$.": (
            lambda w, b, X, y, C: (_squared_gradient(w, b, X, y, C)[0], -2 * C * _xi(w, b, X, y).sum())
        ),
    },
    picture=_squared_picture,
)
