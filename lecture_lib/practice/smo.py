"""Fun time for notebook 07."""

from collections.abc import Iterator
from functools import partial
from math import copysign, inf

import numpy as np
from matplotlib.figure import Figure

from ..live.controls import LogSlider, Steps
from ..live.panel import Panel, Readout, Update
from ..live.style import GREEN
from ..models.losses import Array
from ..panels._fits import Remembered, points
from ..panels._marks import Boundary, SizedDots, grid
from ..panels.smo import fit_without_b, two_at_a_time
from ._cases import labels, round_numbers
from ._exercise import Case, Exercise, Function
from ._quiz import Quiz, Right, Wrong

__all__ = ["far_from_home", "platt_pair", "same_class", "squared_hinge", "stopped_early", "twins"]

same_class = Quiz(
    r"Two blue points have $(\alpha_i, \alpha_j) = (0.2,\ 0.3)$, and $C = 1$. "
    r"The top of their line is at $(0.9,\ -0.4)$. Where does SMO take them?",
    Wrong(
        r"To $(0.9,\ 0)$",
        r"That clips each $\alpha$ by itself. Their sum grows, which breaks $\sum \alpha y = 0$.",
    ),
    Right(r"To $(0.5,\ 0)$", r"$\alpha_j$ can give up only $0.3$, so that is all that $\alpha_i$ gains."),
    Wrong(
        r"To $(0.9,\ -0.4)$, for now",
        r"No later step repairs anything. Every step ends inside the box, and on the line.",
    ),
    Wrong(
        "Nowhere: the step is rejected",
        "$D$ rises all the way to the top, so going part of the way is still a gain.",
    ),
)

twins = Quiz(
    r"SMO picks a blue and an orange point at the very same $x$, both with $\alpha = 0$. "
    r"So $\eta = 0$. What is the best step?",
    Right(
        r"Both $\alpha$'s go to $C$",
        r"Their pulls on $w$ cancel, so $D$ rises in a straight line until the wall.",
    ),
    Wrong(
        "None, as $D$ is flat along their line",
        r"$\eta$ is the curvature, not the slope. $w$ stays still, but $\sum \alpha$ grows by $2t$.",
    ),
    Wrong(
        r"One $\alpha$ goes to $C$, and one stays at 0",
        r"With opposite labels the two must rise together, or $\sum \alpha y$ would change.",
    ),
    Wrong(
        "There is none: the problem has no solution",
        r"That is so for the hard margin, where nothing stops the $\alpha$'s. Here the cap $C$ does.",
    ),
)

stopped_early = Quiz(
    "You stop SMO halfway through its run. What can you be sure of?",
    Wrong(
        "Each step has lowered the primal objective",
        "Only $D$ is sure to improve. The primal objective can jump up, as the boundary swings about.",
    ),
    Wrong(
        r"Points with $\alpha > 0$ will be support vectors",
        r"An early step may pick a point that proves harmless. A later one takes its $\alpha$ back to 0.",
    ),
    Wrong(
        "Each step has lowered the violation",
        "A step settles one pair, but it moves $w$, and so every floor and ceiling. The overlap can grow.",
    ),
    Right(
        r"No line has an objective below $D(\alpha)$",
        r"Every step keeps $\alpha$ feasible, and a feasible $\alpha$ bounds the primal from below.",
    ),
)

far_from_home = Quiz(
    "You add 100 to a feature, in training and test data alike, and fit again. Whose predictions can change?",
    Wrong("The linear SVM's, with $b$", "It keeps its $w$, and $b$ absorbs the shift at no cost."),
    Wrong(
        "The RBF SVM's, without $b$",
        "That kernel sees only differences $x - x'$. The shift cancels, so $K$ is the same.",
    ),
    Right(
        "The linear SVM's, without $b$",
        "Its line must pass through the origin, which is now far from the data.",
    ),
    Wrong(
        "Nobody's: the distances are the same",
        "They are, but $x^\\top x'$ is not. Only a free $b$ makes up for that.",
    ),
)


def _platt_update(
    a_i: float, a_j: float, y_i: float, y_j: float, slope: float, eta: float, C: float
) -> tuple[float, float]:
    if y_i == y_j:  # a_i + a_j stays the same
        L, H = max(0, a_i + a_j - C), min(C, a_i + a_j)
    else:  # a_j - a_i stays the same
        L, H = max(0, a_j - a_i), min(C, C + a_j - a_i)
    uphill_end = H if slope > 0 else L
    new_j = min(max(a_j + slope / eta, L), H) if eta > 0 else uphill_end
    return a_i - y_i * y_j * (new_j - a_j), new_j


def _pairs(_: np.random.Generator) -> Iterator[Case]:
    """A free step, each of the four walls for like and for unlike labels, and then η = 0."""
    yield 0.5, 0.25, 1.0, 1.0, 0.5, 2.0, 1.0
    for a_i, a_j, C in ((0.5, 0.25, 1.0), (1.25, 1.5, 2.0)):
        for y_i, y_j in ((1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)):
            for slope in (8.0, -8.0, 0.5):
                yield a_i, a_j, y_i, y_j, slope, 4.0, C
    yield 0.5, 0.25, 1.0, -1.0, 2.0, 0.0, 1.0
    yield 0.5, 0.25, 1.0, -1.0, -2.0, 0.0, 1.0


def _faulty_pair(fault: str, when_flat: str, *case: float) -> tuple[float, float]:
    a_i, a_j, y_i, y_j, slope, eta, C = case
    if eta == 0 and when_flat == "stays":
        return a_i, a_j
    step = slope / eta if eta or when_flat == "divides" else copysign(inf, slope)
    top, sign = a_j + (-step if fault == "downhill" else step), y_i * y_j
    lead = a_i - a_j if fault == "other's" else a_j - a_i
    like, unlike = (a_i + a_j - C, a_i + a_j), (lead, C + lead)
    L, H = like if (sign > 0) != (fault == "cases") else unlike
    L, H = (0, C) if fault in ("box", "each") else (max(L, 0), min(H, C))
    new_j = {"always L": L, "always H": H}.get(fault, min(max(top, L), H))
    new_i = {
        "each": min(max(a_i - sign * step, 0), C),
        "unclipped": a_i - sign * step,
        "same way": a_i + sign * (new_j - a_j),
        "no labels": a_i - (new_j - a_j),
    }.get(fault, a_i - sign * (new_j - a_j))
    return (new_j, new_i) if fault == "order" else (new_i, new_j)


_PAIR_FAULTS = {
    "": "Your update is right whenever $\\eta > 0$.",
    "box": r"You clip $\alpha_j$ to $[0, C]$, and $\alpha_i$ leaves the box. $[L, H]$ must allow for both.",
    "each": r"Clipping each $\alpha$ to $[0, C]$ leaves the line. Clip one to $[L, H]$; the other follows.",
    "always L": r"Your $\alpha_j$ always lands on $L$. Are $L$ and $H$ swapped in the clip?",
    "always H": r"Your $\alpha_j$ always lands on $H$. Are $L$ and $H$, or `min` and `max`, swapped?",
    "cases": "Your two cases are swapped. Equal labels keep the sum, and opposite labels the difference.",
    "other's": r"With opposite labels, your $L$ and $H$ are those of $\alpha_i$, not of $\alpha_j$.",
    "order": "Your two results are in the wrong order. Return `a_i` first.",
    "downhill": r"Your step goes downhill. $D$ is maximized, so add slope$/\eta$.",
    "unclipped": r"Your $\alpha_i$ follows the step before the clip. Use what $\alpha_j$ really did.",
    "same way": r"Your $\alpha_i$ moves the wrong way. Its change is $-y_i y_j$ times that of $\alpha_j$.",
    "no labels": r"Your $\alpha_i$ always moves against $\alpha_j$. With opposite labels they move together.",
}
# A first attempt often has one fault and mishandles η = 0 as well, so each combination is recognised.
_WHEN_FLAT = {
    "handled": "",
    "divides": r" At $\eta = 0$ you divide by zero. $D$ is then a straight line: go to its higher end.",
    "stays": r" At $\eta = 0$ you do not move, so SMO would pick this pair for ever. Follow the slope.",
}


def _smo_picture(platt_update: Function) -> Panel:
    def update(*case: float) -> tuple[float, float]:
        a_i, a_j, y_i, y_j, slope, eta, C = map(float, case)
        return platt_update(a_i, a_j, y_i, y_j, -y_j * slope, max(eta, 0.0), C)  # αⱼ moves by −yⱼt

    panel = two_at_a_time(update=update)
    panel.title = "SMO, with your pair update"
    return panel


platt_pair = Exercise(
    _platt_update,
    cases=_pairs,
    hints=[
        r"If $\alpha_j$ changes by $d$, then $\alpha_i$ changes by $-y_i y_j d$. Sketch both cases.",
        r"With equal labels the new $\alpha_i$ is $\alpha_i + \alpha_j - \alpha_j^\text{new}$. "
        r"Both new values must lie in $[0, C]$, so $L = \max(0,\ \alpha_i + \alpha_j - C)$. What is $H$?",
        r"With opposite labels $L = \max(0,\ \alpha_j - \alpha_i)$. "
        r"At $\eta = 0$, go to $H$ if the slope is positive, and else to $L$.",
    ],
    mistakes={
        message + also: partial(_faulty_pair, fault, when_flat)
        for fault, message in _PAIR_FAULTS.items()
        for when_flat, also in _WHEN_FLAT.items()
        if fault or also
    },
    picture=_smo_picture,
)


def _squared_update(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
    slope = 1 - y[n] * K[n] @ (alpha * y) - alpha[n] / (2 * C)
    curvature = K[n, n] + 1 / (2 * C)
    return max(alpha[n] + slope / curvature, 0.0)


def _coordinates(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 0.5]), 0, np.array([[1.0, 0.5], [0.5, 1.0]]), np.array([1.0, -1.0]), 0.25
    for N, C in ((3, 0.125), (4, 2.0), (6, 0.25)):
        X, y, alpha = round_numbers(rng, N, 2) / 2, labels(rng, N), np.abs(round_numbers(rng, N))
        for n in range(N):
            yield alpha, n, X @ X.T, y, C


def _faulty_coordinate(
    slope: float = 0.5,
    curvature: float = 0.5,
    low: float = 0,
    cap: float = inf,
    old: float = 1,
    sign: int = 1,
) -> Function:
    """The update with a part changed. `slope` and `curvature` are the new term's, in units of 1/C."""

    def update(alpha: Array, n: int, K: Array, y: Array, C: float) -> float:
        rise = 1 - y[n] * K[n] @ (alpha * y) - slope * alpha[n] / C
        return np.clip(old * alpha[n] + sign * rise / (K[n, n] + curvature / C), low, cap * C)

    return update


def _squared_picture(squared_update: Function) -> Panel:
    sweeps = 40

    @Remembered
    def record(X: Array, y: Array, C: float) -> list[Array]:
        K, alpha, run = X @ X.T, np.zeros(len(y)), []
        for _ in range(sweeps + 1):
            run.append(alpha.copy())
            for n in range(len(y)):
                alpha[n] = squared_update(alpha, n, K, y, C)
        return run

    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set_title("Green: your squared hinge. Black: the plain hinge. Both have b = 0.")
        plain, yours, dots = Boundary(ax), Boundary(ax, GREEN, margin=True), SizedDots(ax)
        hinge_fit = Remembered(fit_without_b)

        def update(sweep: int, C: float, X: Array, y: Array) -> Readout:
            alpha, (x1, x2) = record(X, y, C)[sweep], grid(ax, 2)
            w = (alpha * y) @ X
            plain(x1, x2, hinge_fit(X, y, C).on_grid(x1, x2))
            yours(x1, x2, w[0] * x1 + w[1] * x2[:, None])
            dots(X, y, alpha / (alpha.max() or 1))
            return {
                "D(α)": f"{alpha.sum() - w @ w / 2 - alpha @ alpha / (4 * C):.4f}",
                "largest α / C": alpha.max() / C,
                "note": "A sweep updates every α once. Drag a point into the other class: α has no cap.",
            }

        return update

    return Panel(
        "Coordinate ascent, with your update",
        draw,
        alt="The line that your update leads to, beside the plain hinge's.",
        points=points(None, None, "outlier"),
        sweep=Steps(lambda: sweeps, sweeps),
        C=LogSlider(0.1, 0.01, 1),
    )


squared_hinge = Exercise(
    _squared_update,
    cases=_coordinates,
    hints=[
        r"Along $\alpha_n$ this is still a parabola. "
        "Differentiate the new term once for the slope, and again for the curvature.",
        r"The slope loses $\alpha_n/(2C)$, and the curvature gains $1/(2C)$. Which of the two walls is left?",
    ],
    mistakes={
        r"You still clip at $C$. This dual has no cap: the new term holds $\alpha$ back instead.": (
            _faulty_coordinate(cap=1)
        ),
        r"Your $\alpha_n$ goes below 0. The cap is gone, but that wall is still there.": (
            _faulty_coordinate(low=-inf)
        ),
        "Your slope is right, but the new term bends the parabola too: add $1/(2C)$ to $K_{nn}$.": (
            _faulty_coordinate(curvature=0)
        ),
        r"Your curvature is right, but the new term also takes $\alpha_n/(2C)$ off the slope.": (
            _faulty_coordinate(slope=0)
        ),
        "That is the lesson's step without its cap. The new term changes the slope and the curvature.": (
            _faulty_coordinate(slope=0, curvature=0)
        ),
        "That is the update for the plain hinge. The new term changes the slope and the curvature.": (
            _faulty_coordinate(slope=0, curvature=0, cap=1)
        ),
        r"The derivative of $\alpha_n^2/(4C)$ is $\alpha_n/(2C)$. You have lost the factor of 2.": (
            _faulty_coordinate(slope=0.25, curvature=0.25)
        ),
        r"That is the step alone. Add it to the old $\alpha_n$ before you clip.": _faulty_coordinate(old=0),
        "Your step goes downhill. $D$ is maximized, so add the step.": _faulty_coordinate(sign=-1),
        r"Your slope is right. The curvature is the second derivative: it gains $1/(2C)$, not $1/(4C)$.": (
            _faulty_coordinate(curvature=0.25)
        ),
    },
    picture=_squared_picture,
)
