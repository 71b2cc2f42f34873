"""Fun time for notebook 05."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from matplotlib.figure import Figure

from ..live.controls import LogSlider, Slider
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN, INK
from ..models.descent import descend
from ..models.kernels import Kernel
from ..models.losses import Array, logistic, theta
from ..panels._fits import Fit, Remembered, fit_logistic, points
from ..panels._marks import Boundary, Dots, grid, probability_surface
from ._cases import labels, round_numbers
from ._exercise import Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["cost_of_a_prediction", "exponential", "far_away", "largest_beta", "the_penalty", "with_bias"]

the_penalty = Quiz(
    r"Two points have $\beta = (1, -1)$. Under the RBF kernel, you move one towards the other until they "
    r"coincide. What happens to $\|w\|^2$?",
    Wrong(
        r"It stays at 2, since $\beta$ has not changed",
        r"That is $\beta^\top\beta$. The penalty is $\beta^\top K\beta$, and $K$ changes as the points move.",
    ),
    Right(
        "It falls to 0",
        r"$\beta^\top K\beta = 2 - 2K(x_1, x_2)$. In the end the two bumps cancel, and $w = 0$.",
    ),
    Wrong(
        "It rises to 4",
        r"It would for $\beta = (1, 1)$. With opposite signs, the cross terms are negative.",
    ),
    Wrong(
        "It grows without bound",
        r"Telling close points apart would take a huge $\beta$. But here $\beta$ is fixed, and $K \le 1$.",
    ),
)

largest_beta = Quiz(
    r"KLR has been fitted. Which point has the largest $|\beta_n|$?",
    Wrong(
        "The one nearest to the boundary",
        r"At $ys = 0$ it has $|\beta| = C/2$. Every misclassified point has more.",
    ),
    Wrong(
        "The one classified with most confidence",
        r"That one has the smallest: $\theta(-ys)$ is nearly 0, so the model needs little from it.",
    ),
    Wrong(
        "The one with the most close neighbours",
        r"Neighbours act only through the score. Those of its own class raise $ys$ and so lower $|\beta|$.",
    ),
    Right(
        "The one whose label is most surprising",
        r"$|\beta_n| = C\,\theta(-y_n s_n)$, which is $C$ times the probability given to the wrong label.",
    ),
)

far_away = Quiz(
    "Nine in ten training points are blue. What $P(\\text{blue})$ does KLR, with the RBF kernel and no $b$, "
    "give very far from all of them?",
    Wrong(
        "0.9", "A sensible guess, but the model has nowhere to keep it. Far away, only a $b$ would be left."
    ),
    Wrong(
        "Nearly 0 or nearly 1",
        "A linear score grows as you leave the boundary. A sum of bumps dies away instead.",
    ),
    Right("0.5", r"Every $K(x_n, x)$ is nearly 0 there. So $s = 0$, and $\theta(0) = \frac12$."),
    Wrong(
        "The same as at the nearest point",
        "The nearest point's bump is the last to fade, but it fades too, and the score with it.",
    ),
)

cost_of_a_prediction = Quiz(
    "On 1,000 points, an RBF SVM has 80 support vectors. How many kernel values does one exact prediction "
    "take with SVM + Platt, and how many with KLR?",
    Right("80 and 1,000", r"Platt adds only $A$ and $B$ to the SVM. KLR has no $\beta_n$ that is 0."),
    Wrong("80 and 80", "Similar boundaries need not share their zeros. The logistic error is nowhere flat."),
    Wrong(
        "1,000 and 1,000",
        "Platt's $A$ and $B$ are fitted on all the points. After that, only the SVM's score is needed.",
    ),
    Wrong(
        "80 and 1,000,000", "Training needs all of $K$. A prediction needs one value for each training point."
    ),
)

_RBF = Kernel("rbf")


def _problems(rng: np.random.Generator) -> Iterator[tuple[Array, Array, Array, float]]:
    """β, K, y and λ. K is never singular, so that Newton's step has one right value."""
    yield np.array([0.5]), np.array([[2.0]]), np.array([-1.0]), 1.5
    for N in (2, 3, 6):
        Z = round_numbers(rng, N, 2) / 2
        yield round_numbers(rng, N) / 4, Z @ Z.T + np.eye(N), labels(rng, N), N / 8


def _trained(title: str, figure: Figure) -> Function:
    """Sets up the picture of a model in training, and returns what paints it."""
    ax = figure.subplots()
    ax.set_title(title)
    surface, yours, dots = probability_surface(ax), Boundary(ax, GREEN), Dots(ax)
    reference = Boundary(ax, INK, lw=1.5, linestyle="--")

    def paint(klr: Fit, y: Array, beta: Array, b: float) -> None:
        x1, x2 = grid(ax, 56)
        odds = Fit.of(_RBF, klr.X, beta, b).on_grid(x1, x2)
        surface(x1, x2, odds)
        yours(x1, x2, odds)
        reference(x1, x2, klr.on_grid(x1, x2))
        dots(klr.X, y)

    return paint


def _descent_picture(gradient: Function) -> Panel:
    lam, last = 0.1, 2000

    def train(X: Array, y: Array) -> list[Array]:
        K, N = _RBF(X, X), len(y)
        top = np.linalg.eigvalsh(K)[-1]
        eta = N / (2 * lam * top + (top**2 + N) / 4)  # 1 over a bound on the curvature
        run = descend(lambda v: np.append(*gradient(v[:-1], v[-1], K, y, lam)), np.zeros(N + 1), eta)
        return list(islice(run, last + 1))

    def draw(figure: Figure) -> Update:
        paint = _trained("Green: descent along your gradient. Dashed: the optimum.", figure)
        run, optimum = Remembered(train), Remembered(fit_logistic)

        def update(steps: float, X: Array, y: Array, hurry: bool) -> Readout:
            klr = optimum(X, y, lam, _RBF, True)
            if hurry and not run.knows(X, y):
                paint(klr, y, np.full(len(y), np.nan), 0.0)
                return {"your objective": "…", "note": "Training starts again when you pause."}
            v = run(X, y)[round(steps)]
            paint(klr, y, v[:-1], v[-1])
            wz = _RBF(X, X) @ v[:-1]
            reached = np.mean(lam * v[:-1] * wz + logistic(y * (wz + v[-1])))
            note = f"λ = {lam} and γ = 1. Slide back to the first step, and watch it learn."
            return {"your objective": reached, "the minimum": klr.objective, "your b": v[-1], "note": note}

        return update

    alt = "The probabilities learned by descent along your gradient, with the best boundary dashed."
    sets = points(None, None, "moons", "rings")
    return Panel("Your gradient trains KLR", draw, alt=alt, points=sets, steps=LogSlider(200, 1, last))


def _gradient_with_b(beta: Array, b: float, K: Array, y: Array, lam: float) -> tuple[Array, float]:
    slope = -y * theta(-y * (K @ beta + b))  # of each point's error, with respect to its score
    return K @ (2 * lam * beta + slope) / len(y), slope.mean()


def _slope(beta: Array, b: float, K: Array, y: Array) -> Array:
    return -y * theta(-y * (K @ beta + b))


def _with_slope(slope: Function) -> Function:
    def gradient(beta: Array, b: float, K: Array, y: Array, lam: float) -> tuple[Array, float]:
        slopes = slope(K @ beta, b, y)
        return K @ (2 * lam * beta + slopes) / len(y), slopes.mean()

    return gradient


def _with_parts(in_beta: Function | None = None, in_b: Function | None = None) -> Function:
    """The gradient with one part miswritten, as a function of (β, K, λ, slopes) or of (b, λ, slopes)."""

    def gradient(beta: Array, b: float, K: Array, y: Array, lam: float) -> tuple[Array, float]:
        right, slopes = _gradient_with_b(beta, b, K, y, lam), _slope(beta, b, K, y)
        return (
            in_beta(beta, K, lam, slopes) / len(y) if in_beta else right[0],
            in_b(b, lam, slopes) / len(y) if in_b else right[1],
        )

    return gradient


with_bias = Exercise(
    _gradient_with_b,
    cases=lambda rng: ((beta, 0.5 - k / 3, *rest) for k, (beta, *rest) in enumerate(_problems(rng))),
    hints=[
        r"Start with the slope of each point's error in its score. It is $-y\,\theta(-ys)$.",
        r"Raising $b$ by 1 raises every score by 1. Raising $\beta_m$ by 1 raises $s_n$ by $K_{nm}$.",
        r"The penalty adds $2\lambda K\beta$ for $\beta$, and nothing for $b$. Divide both parts by $N$.",
    ],
    mistakes={
        r"The penalty's part lacks a 2. The gradient of $\beta^\top K\beta$ is $2K\beta$.": (
            _with_parts(lambda beta, K, lam, slopes: K @ (lam * beta + slopes))
        ),
        r"The errors' part has the wrong sign. A larger $ys$ means a smaller error.": (
            _with_slope(lambda wz, b, y: y * theta(-y * (wz + b)))
        ),
        r"A sign is missing inside $\theta$. A point pulls with $\theta(-ys)$: hard when it is wrong.": (
            _with_slope(lambda wz, b, y: -y * theta(y * (wz + b)))
        ),
        r"The $K$ in front is missing, so this is not the gradient in $\beta$. It is, though, "
        "the far better direction that the race calls descent in $w$.": (
            _with_parts(lambda beta, K, lam, slopes: 2 * lam * beta + slopes)
        ),
        r"The errors' part needs a $K$ too: each $\beta_m$ moves every score, by $K(x_m, x_n)$.": (
            _with_parts(lambda beta, K, lam, slopes: 2 * lam * K @ beta + slopes)
        ),
        r"Your penalty is $\beta^\top\beta$. Ours is $\beta^\top K\beta$, whose gradient is $2K\beta$.": (
            _with_parts(lambda beta, K, lam, slopes: 2 * lam * beta + K @ slopes)
        ),
        r"Your scores are $K\beta$. They now include $b$.": _with_slope(lambda wz, b, y: -y * theta(-y * wz)),
        r"The label multiplies the whole score: $y(K\beta + b)$.": (
            _with_slope(lambda wz, b, y: -y * theta(-y * wz - b))
        ),
        r"The part for $\beta$ is right. But you have penalized $b$, which should be left free.": (
            _with_parts(in_b=lambda b, lam, slopes: 2 * lam * b + slopes.sum())
        ),
        r"The part for $\beta$ is right. The part for $b$ needs its $1/N$ too.": (
            _with_parts(in_b=lambda b, lam, slopes: len(slopes) * slopes.sum())
        ),
        r"The part for $\beta$ is right. The part for $b$ has the wrong sign.": (
            _with_parts(in_b=lambda b, lam, slopes: -slopes.sum())
        ),
        "Both parts are $N$ times too large. The objective is divided by $N$.": (
            lambda beta, b, K, y, lam: tuple(len(y) * part for part in _gradient_with_b(beta, b, K, y, lam))
        ),
        r"The part for $\beta$ is right. For $b$, average the slopes alone: $r$ also holds the penalty.": (
            lambda beta, b, K, y, lam: (
                _gradient_with_b(beta, b, K, y, lam)[0],
                np.mean(2 * lam * beta + _slope(beta, b, K, y)),
            )
        ),
    },
    picture=_descent_picture,
)


def _exponential_step(beta: Array, K: Array, y: Array, lam: float) -> Array:
    err = np.exp(-y * (K @ beta))  # its slope in s is −y·err, and its curvature is err
    r = 2 * lam * beta - y * err
    return beta - np.linalg.solve(2 * lam * np.eye(len(y)) + err[:, None] * K, r)


def _step_with(WK: Function, slope: Function = lambda y, err: -y * err) -> Function:
    def step(beta: Array, K: Array, y: Array, lam: float) -> Array:
        err = np.exp(-y * (K @ beta))
        return beta - np.linalg.solve(
            2 * lam * np.eye(len(y)) + WK(K, y, err), 2 * lam * beta + slope(y, err)
        )

    return step


def _step_from_gradient(beta: Array, K: Array, y: Array, lam: float) -> Array:
    err = np.exp(-y * (K @ beta))
    gradient = K @ (2 * lam * beta - y * err) / len(y)
    return beta - np.linalg.solve(2 * lam * np.eye(len(y)) + err[:, None] * K, gradient)


def _exponential_picture(step: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        paint = _trained("Green: your model, shaded by θ(2s). Dashed: KLR.", figure)

        def update(steps: int, lam: float, X: Array, y: Array) -> Readout:
            K, beta = _RBF(X, X), np.zeros(len(y))
            for _ in range(steps):
                beta = np.asarray(step(beta, K, y, lam), dtype=float)
            # The score of the exponential error is half the log-odds, so a quarter of λ matches it.
            paint(fit_logistic(X, y, lam / 4, _RBF), y, 2 * beta, 0.0)
            s = K @ beta
            note = "Drag a point deep into the other class. Which boundary gives way more?"
            return {"your objective": f"{np.mean(lam * beta * s + np.exp(-y * s)):.5f}", "note": note}

        return update

    alt = "The model that your Newton steps lead to, with KLR's boundary dashed."
    steps, lam = Slider(6, 1, 8, step=1), LogSlider(0.3, 0.03, 30, label="λ")
    sets = points(None, None, "moons", "rings")
    return Panel("Your Newton steps, on a new error", draw, alt=alt, points=sets, steps=steps, lam=lam)


exponential = Exercise(
    _exponential_step,
    cases=_problems,
    hints=[
        r"Differentiate $e^{-ys}$ twice with respect to $s$, and remember that $y^2 = 1$.",
        r"In $r$, the slope $-y\,e^{-ys}$ replaces $-y\,\theta(-ys)$. The diagonal of $W$ is $e^{-ys}$.",
        r"Solve $(2\lambda I + WK)\,d = r$, and return $\beta - d$.",
    ],
    mistakes={
        r"That is the step $d$. Return the new coefficients, $\beta - d$.": (
            lambda beta, *rest: beta - _exponential_step(beta, *rest)
        ),
        r"You have stepped uphill. The new coefficients are $\beta - d$.": (
            lambda beta, *rest: 2 * beta - _exponential_step(beta, *rest)
        ),
        "`err * K` scales the columns of $K$, which gives $KW$. For $WK$, use `err[:, None] * K`.": (
            _step_with(lambda K, y, err: err * K)
        ),
        r"Your $r$ is right, but $W$ still holds the logistic curvature. That of $e^{-ys}$ is $e^{-ys}$.": (
            _step_with(lambda K, y, err: (err / (1 + err) ** 2)[:, None] * K)
        ),
        r"Your $W$ is right, but $r$ still holds the logistic slope. That of $e^{-ys}$ is $-y\,e^{-ys}$.": (
            _step_with(lambda K, y, err: err[:, None] * K, lambda y, err: -y * err / (1 + err))
        ),
        r"Your curvature has a factor $y$. Each derivative brings out a $-y$, and $(-y)^2 = 1$.": (
            _step_with(lambda K, y, err: (y * err)[:, None] * K)
        ),
        r"The slope has the wrong sign. The derivative of $e^{-ys}$ is $-y\,e^{-ys}$.": (
            _step_with(lambda K, y, err: err[:, None] * K, lambda y, err: y * err)
        ),
        r"You have $\lambda$ where $2\lambda$ belongs. The penalty is a square.": (
            lambda beta, K, y, lam: _exponential_step(beta, K, y, lam / 2)
        ),
        "Your curvature is negative. Each derivative brings out a $-y$, and $(-y)^2 = 1$.": (
            _step_with(lambda K, y, err: -err[:, None] * K)
        ),
        r"You solve with the gradient $Kr/N$. The matrix $2\lambda I + WK$ goes with $r$ alone.": (
            _step_from_gradient
        ),
    },
    picture=_exponential_picture,
)
