"""Fun time for notebook 04."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ..live.controls import LogSlider, Slider
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN, GREY, INK, PALE
from ..models.kernels import Kernel
from ..models.losses import Array
from ..panels._marks import Dots, Ring, line
from ..panels._tag import Tag
from ..panels.representer import _ON_A_LINE, _wave
from ._cases import round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = [
    "bad_start",
    "how_many_numbers",
    "projection",
    "weighted_ridge",
    "what_breaks_it",
    "what_w_perp_does",
]

how_many_numbers = Quiz(
    "You fit an L2-regularized model, without $b$, to 50 points with 1,000 features each. "
    "What is the fewest coefficients that always describe the best $w$?",
    Wrong("1,000", "$w$ has 1,000 entries, but they are not free: $w$ lies in the span of 50 vectors."),
    Wrong("2,500", r"That is the size of $K$, which comes from the data. The unknowns are the $\beta_n$."),
    Right("50", r"One $\beta_n$ for each point, however many features there are."),
    Wrong(
        "A handful: one for each support vector",
        r"The theorem promises no zeros. The SVM's come from the flat part of the hinge.",
    ),
)

what_w_perp_does = Quiz(
    r"You add to the best $w$ a vector at right angles to every training $z_n$. What can change?",
    Wrong(
        "Nothing at all", r"The training scores stay, but $\|w\|^2$ grows by the new vector's squared length."
    ),
    Wrong("The training error", "Each training score is $w^\\top z_n$, and the new vector adds 0 to it."),
    Wrong(
        "The penalty, but no prediction anywhere",
        "The vector is at right angles to the training points only. A new $z$ need not lie in their span.",
    ),
    Right(
        "The penalty, and scores of new points",
        "The training points cannot see it. The penalty can, and so can a new $z$ outside their span.",
    ),
)

what_breaks_it = Quiz(
    "After which change may every best $w$ lie outside the span of the points?",
    Right(
        r"Penalizing $\sum_i |w_i|$ instead",
        r"Dropping $w_\perp$ always shortens $w$, but it can raise the sum of absolute values.",
    ),
    Wrong(
        "Using an error that is not convex",
        "That makes the best $w$ hard to find. But the proof only needs the error to depend on the scores.",
    ),
    Wrong(
        "Adding a $b$ that is not penalized",
        r"Keep $b$ as it is, and drop $w_\perp$. The scores stay and the penalty falls, as before.",
    ),
    Wrong(
        r"Penalizing $\|w\|^4$ instead",
        r"Any penalty that grows with $\|w\|$ will do, since dropping $w_\perp$ shortens $w$.",
    ),
)

bad_start = Quiz(
    r"SGD starts from a $w$ outside the span of the points, with $\lambda > 0$ and a small $\eta$. "
    r"What becomes of $w_\perp$?",
    Wrong(
        "It is gone after the first step",
        r"A step adds a multiple of some $z_n$. It does not project $w$ onto the span.",
    ),
    Right(
        "It fades by the same factor at every step",
        r"The pushes lie in the span, so only the decay, $1 - 2\eta\lambda/N$, acts on $w_\perp$.",
    ),
    Wrong(
        "It stays as it is, since no point can see it",
        r"That is so for PLA, or with $\lambda = 0$. But weight decay shrinks all of $w$.",
    ),
    Wrong(
        "It wanders with the random order of the points",
        r"The order changes only the pushes, and each of those lies in the span.",
    ),
)


def _project(w: Array, Z: Array) -> Array:
    beta = np.linalg.lstsq(Z.T, w)[0]  # brings Σ βₙzₙ as near to w as it can get
    return beta @ Z


def _spans(rng: np.random.Generator) -> Iterator[Case]:
    """Where rows depend on each other, they do so exactly, so that an inverse fails alike on any machine."""
    yield np.array([1.0, 2.0]), np.array([[2.0, 0.0]])
    yield np.array([1.0, 2.0, 3.0]), np.array([[1.0, 0, 0], [1, 1, 0]])
    yield np.array([1.0, 0.0]), np.array([[2.0, 1], [-2, -1]])
    yield round_numbers(rng, 2), np.array([[2.0, 0], [0, 1], [2, 0]])
    yield round_numbers(rng, 4), np.array([[1.0, 1, 0, 0], [0, 1, 1, 0], [2, 2, 0, 0]])
    yield round_numbers(rng, 5), round_numbers(rng, 3, 5) * [1, 1, 1, 1, 0]


def _projection_picture(project: Function) -> Panel:
    Z, y = _ON_A_LINE

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-4.4, 4.4), ylim=(-1.8, 1.8), aspect="equal", xlabel="z₁", ylabel="z₂")
        ax.plot([-6, 6], [-3, 3], color=PALE, lw=12, zorder=0)
        drop, whole = line(ax, GREY, lw=1.5, linestyle="--"), line(ax, marker="o", markevery=[1])
        shadow = line(ax, GREEN, lw=4, marker="o", markevery=[1], ms=9, zorder=5)
        tags = Tag(ax, "w", INK, (8, 4)), Tag(ax, "your w∥", GREEN, (4, -22))
        Dots(ax, 1.3)(Z, y)

        def update(angle: float) -> Readout:
            w = 1.5 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
            foot = np.asarray(project(w, Z), dtype=float)
            drop.set_data(np.column_stack([w, foot]))
            for arrow, tag, tip in zip((whole, shadow), tags, (w, foot), strict=True):
                arrow.set_data(np.column_stack([[0, 0], tip]))
                tag(*tip)
            scores = {"first point's score under w": Z[0] @ w, "under w∥": Z[0] @ foot}
            return scores | {"‖w‖²": w @ w, "‖w∥‖²": foot @ foot}

        return update

    alt = "A vector w, and its shadow on the line of the points."
    return Panel(
        "The same scores, for less", draw, alt=alt, angle=Slider(85, 0, 355, step=5, label="angle of w")
    )


projection = Exercise(
    _project,
    cases=_spans,
    hints=[
        r"You want the $\beta$ for which $Z^\top\beta = \sum_n \beta_n z_n$ comes nearest to $w$.",
        r"That is a least-squares problem. `np.linalg.lstsq(A, t)[0]` brings `A @ beta` nearest to `t`.",
        r"Here `A` is `Z.T` and `t` is `w`. Then turn $\beta$ back into a vector like $w$.",
    ],
    mistakes={
        r"$\sum_n (w^\top z_n)\,z_n$ works only if the $z_n$ have length 1 and are at right angles. "
        r"Solve for the $\beta_n$ instead.": lambda w, Z: (Z @ w) @ Z,
        r"You project onto each $z_n$ and add up. Unless they are at right angles, that counts their shared "
        r"directions twice. Solve for all the $\beta_n$ together.": lambda w, Z: (
            (Z @ w / (Z**2).sum(axis=1)) @ Z
        ),
        r"Nearly, but $ZZ^\top$ has no inverse when rows depend on each other. Try `np.linalg.lstsq`.": (
            lambda w, Z: np.linalg.solve(Z @ Z.T, Z @ w) @ Z
        ),
        r"$Z^\top Z$ has no inverse unless the points span the whole space. `np.linalg.lstsq` needs none.": (
            lambda w, Z: np.linalg.solve(Z.T @ Z, Z.T @ Z @ w)
        ),
        r"Those are the coefficients $\beta$. One step is left: $w_\parallel = \sum_n \beta_n z_n$.": (
            lambda w, Z: np.linalg.lstsq(Z.T, w)[0]
        ),
        r"That is $w_\perp$, the part outside the span. Return the other part.": lambda w, Z: (
            w - _project(w, Z)
        ),
        "QR gives a direction even for a row that depends on the others, so your span is too large.": (
            lambda w, Z: (Q := np.linalg.qr(Z.T)[0]) @ Q.T @ w
        ),
        "You project onto the first row alone. The span holds every mix of all the rows.": (
            lambda w, Z: _project(w, Z[:1])
        ),
    },
    picture=_projection_picture,
)


def _weighted_ridge(K: Array, y: Array, c: Array, lam: float) -> np.ndarray:
    # The gradient is 2K(λβ − c ⊙ (y − Kβ)), and we make the bracket zero.
    return np.linalg.solve(c[:, None] * K + lam * np.eye(len(y)), c * y)


def _weighted_cases(rng: np.random.Generator) -> Iterator[Case]:
    """K is never singular here, so only one β is right."""
    yield np.array([[1.0]]), np.array([1.0]), np.array([3.0]), 2.0
    for N in (2, 3, 5):
        Z = round_numbers(rng, N, 2)
        yield Z @ Z.T + np.eye(N), round_numbers(rng, N), rng.permutation(N) + 0.5, N / 4


def _weighted_picture(solve: Function) -> Panel:
    (X, y), x, kernel, stray = _wave(), np.linspace(-4.5, 4.5, 181), Kernel("rbf"), 4
    y[stray] = 1.2

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-4.5, 4.5), ylim=(-1.6, 1.6), xlabel="x", ylabel="y")
        ax.set_title("Green: your fit. Grey: the fit when every weight is 1.")
        plain, yours = line(ax, GREY, lw=1.5), line(ax, GREEN, lw=3)
        ax.plot(X[:, 0], y, "o", color=INK, ms=8)
        Ring(ax)(np.array([X[stray, 0], y[stray]]))

        def update(weight: float, lam: float) -> Readout:
            for curve, own in ((plain, 1.0), (yours, weight)):
                beta = np.asarray(solve(kernel(X, X), y, np.where(np.arange(len(y)) == stray, own, 1), lam))
                curve.set_data(x, kernel(x[:, None], X) @ beta)
            return {
                "ringed point's β": beta[stray],
                "note": "The ringed reading is faulty. Its weight is your trust in it.",
            }

        return update

    weight, lam = LogSlider(0.01, 1e-3, 100, label="ringed point's c"), LogSlider(0.1, 1e-3, 10, label="λ")
    alt = "With a small weight on one faulty point, the fitted curve ignores it."
    return Panel("Trusting one point less", draw, alt=alt, weight=weight, lam=lam)


weighted_ridge = Exercise(
    _weighted_ridge,
    cases=_weighted_cases,
    hints=[
        r"Minimize $\lambda\beta^\top K\beta + \sum_n c_n (y_n - s_n)^2$, with $s = K\beta$.",
        r"Its gradient is $2K$ times a vector with entries $\lambda\beta_n - c_n(y_n - s_n)$. Make each 0.",
        r"Divide equation $n$ by $c_n$. That is plain kernel ridge, with $\lambda/c_n$ for $\lambda$.",
    ],
    mistakes={
        "That is plain kernel ridge: the weights $c_n$ have not entered yet.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam * np.eye(len(y)), y)
        ),
        r"Your weights act backwards. A point that counts for more is regularized less: $\lambda/c_n$.": (
            lambda K, y, c, lam: _weighted_ridge(K, y, 1 / c, lam)
        ),
        r"You have scaled the targets only. $c_n$ multiplies the whole miss, $y_n - s_n$.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam * np.eye(len(y)), c * y)
        ),
        r"You have scaled the scores only. $c_n$ multiplies the whole miss, $y_n - s_n$.": (
            lambda K, y, c, lam: _weighted_ridge(K, y / c, c, lam)
        ),
        "`c * K` scales the columns of $K$. Equation $n$ is row $n$, so use `c[:, None] * K`.": (
            lambda K, y, c, lam: np.linalg.solve(c * K + lam * np.eye(len(y)), c * y)
        ),
        "`K + lam / c` adds to every row of $K$. It belongs on the diagonal only: use `np.diag`.": (
            lambda K, y, c, lam: np.linalg.solve(K + lam / c, y)
        ),
        r"You penalize $\beta^\top\beta$, which is another model. $\|w\|^2$ is $\beta^\top K\beta$.": (
            lambda K, y, c, lam: np.linalg.solve(K * c @ K + lam * np.eye(len(y)), K @ (c * y))
        ),
        r"Your $\lambda$ is twice too large. Both terms are squares, so their 2s cancel.": (
            lambda K, y, c, lam: _weighted_ridge(K, y, c, 2 * lam)
        ),
        r"`+ lam` adds $\lambda$ to every entry. It belongs on the diagonal only: use `np.eye`.": (
            lambda K, y, c, lam: np.linalg.solve(c[:, None] * K + lam, c * y)
        ),
        "`np.diag(c) * K` multiplies entry by entry, which leaves only the diagonal. Use `@`.": (
            lambda K, y, c, lam: _weighted_ridge(np.diag(np.diag(K)), y, c, lam)
        ),
    },
    picture=_weighted_picture,
)
