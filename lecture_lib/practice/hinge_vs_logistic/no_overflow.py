"""Exercise 1: the scaled logistic loss, computed without overflow."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from ...arrays import Array
from ...feedback import Case, Exercise, Function
from ...live import LogSlider, Panel, Readout, Update
from ...marks import label, line
from ...solvers import hinge, theta
from ...style import GREEN, INK
from .._cases import labels, round_numbers

POSITIONS = np.linspace(-1, 1, 401)  # both axes are in units of R, so that they stay still when R changes
USUAL_CLIPPING_LIMITS = (30, 50, 100, 500, 700, 709)


def _scaled_cross_entropy(s: Array, y: Array) -> Array:
    ys = y * s
    # The argument of exp is never positive, so exp cannot overflow.
    loss = np.maximum(-ys, 0) + np.log1p(np.exp(-np.abs(ys)))  # or np.logaddexp(0, -ys)
    return loss / np.log(2)


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.0, 2.0]), np.array([1.0, -1.0])
    yield round_numbers(rng, 5), labels(rng, 5)
    # Here the loss is close to its two asymptotes, but an approximation by them is still visibly wrong.
    yield np.array([4.0, 6.0, 9.0, 12.0, 16.0]), np.ones(5)
    yield np.array([4.0, 6.0, 9.0, 12.0, 16.0]), -np.ones(5)
    yield np.array([-1000.0, 1000.0]), np.array([1.0, 1.0])
    yield np.array([-720.0, 720.0]), np.array([1.0, 1.0])  # exp overflows from 710 on
    yield np.array([5000.0, -800.0, 2.0]), np.array([-1.0, -1.0, 1.0])


def _picture(loss: Function) -> Panel:
    def draw(figure: Figure) -> Update:
        ax = figure.subplots()
        ax.set(xlim=(-1, 1), ylim=(-0.05, 1.4), xlabel="ys", ylabel="loss")
        ax.set_xticks([-1, 0, 1], ["−R", "0", "R"])
        ax.set_yticks([0, 1], ["0", "R"])
        label(ax, 0.3, 1.1, "dashed: your loss × ln 2", GREEN, weight="bold")
        label(ax, 0.3, 0.95, "solid: the hinge loss", weight="bold")
        hinge_curve = line(ax, INK, gid="hinge loss")
        students_curve = line(ax, GREEN, lw=4, linestyle="--", gid="your loss")

        def update(R: float) -> Readout:
            s = R * POSITIONS
            y = np.ones_like(s)
            hinge_losses = hinge(y * s)
            students_losses = np.asarray(loss(s, y)) * np.log(2)

            hinge_curve.set_data(POSITIONS, hinge_losses / R)
            students_curve.set_data(POSITIONS, students_losses / R)
            return {
                "your loss × ln 2 at ys = −R": students_losses[0],
                "hinge loss at ys = −R": hinge_losses[0],
                "note": "The two losses differ by at most 1, "
                "so they look the same when the range R is large.",
            }

        return update

    alt = "Your loss and the hinge loss from ys = −R to R. The curves look more alike as R grows."
    return Panel("The two losses over a wide range", draw, alt=alt, R=LogSlider(10, 3, 10_000))


no_overflow = Exercise(
    _scaled_cross_entropy,
    cases=_cases,
    hints=[
        "Overflow happens when $ys$ is very negative. In that case, use $1 + e^{-ys} = e^{-ys}(1 + e^{ys})$.",
        r"For every $ys$, we have $\ln(1 + e^{-ys}) = \max(-ys, 0) + \ln(1 + e^{-|ys|})$. "
        r"Compute the right side, and divide it by $\ln 2$.",
        r"You can also use `np.logaddexp(a, b)`, which computes $\ln(e^a + e^b)$ without overflow. "
        "Note that $1 = e^0$.",
    ],
    mistakes={
        r"You used the natural logarithm. Divide by $\ln 2$, so that the loss at $ys = 0$ is exactly 1.": (
            lambda s, y: np.logaddexp(0, -y * s)
        ),
        r"You used the natural logarithm, so divide by $\ln 2$. "
        "Your function also overflows at $ys = -1000$.": lambda s, y: np.log(1 + np.exp(-y * s)),
        r"The formula is correct, but it overflows, because the largest float is about $e^{709}$. Do not "
        "compute $e^{-ys}$ when $ys$ is very negative. "
        r"Do not use $\theta(ys)$ either: it rounds to 0 there.": lambda s, y: np.log2(1 + np.exp(-y * s)),
        r"The formula $-y\log_2\theta(s) - (1 - y)\log_2(1 - \theta(s))$ is for the labels 0 and 1. "
        r"Our labels are $\pm 1$, so write the loss as a function of $ys$.": (
            lambda s, y: -y * np.log2(theta(s)) - (1 - y) * np.log2(1 - theta(s))
        ),
        r"The formula $\ln(1 + e^s) - ys$ is for the labels 0 and 1. "
        r"Our labels are $\pm 1$, so the exponent must be $-ys$.": (
            lambda s, y: (np.logaddexp(0, s) - y * s) / np.log(2)
        ),
        "The sign is wrong: your loss is large for correctly classified points. The exponent is $-ys$.": (
            lambda s, y: np.logaddexp(0, y * s) / np.log(2)
        ),
        "Your function does not use the label. A high score is wrong for a negative point, "
        "so the loss must depend on $ys$.": lambda s, y: np.logaddexp(0, -s) / np.log(2),
        r"You multiplied by $\ln 2$. To change the base, divide: $\log_2 u = \ln u / \ln 2$.": (
            lambda s, y: np.logaddexp(0, -y * s) * np.log(2)
        ),
        r"Your result is wrong for very negative $ys$. Divide by $\ln 2$ in that case too.": (
            lambda s, y: np.where(y * s < -100, -y * s, np.logaddexp(0, -y * s) / np.log(2))
        ),
        r"`np.logaddexp2(0, u)` computes $\log_2(1 + 2^u)$, but we need $\log_2(1 + e^u)$.": (
            lambda s, y: np.logaddexp2(0, -y * s)
        ),
        r"`np.logaddexp(a, b)` computes $\ln(e^a + e^b)$. To get the term 1, pass 0, because $e^0 = 1$.": (
            lambda s, y: np.logaddexp(1, -y * s) / np.log(2)
        ),
    },
    picture=_picture,
)


@no_overflow.mistake(
    r"Your function is correct when $|s|$ is small. When $|s|$ is large, $\theta(s)$ rounds to 0 or 1, "
    r"and a logarithm becomes infinite. Compute the loss without $\theta$."
)
def _logarithm_of_theta(s: Array, y: Array) -> Array:
    target = (y + 1) / 2
    return -target * np.log2(theta(s)) - (1 - target) * np.log2(1 - theta(s))


def _add_clipping_mistake(limit: int) -> None:
    """Each limit gives different results, so each is a mistake of its own."""

    @no_overflow.mistake(
        f"Clipping the exponent at {limit} prevents the overflow, but it also limits the loss. "
        "The loss must continue to grow as $ys$ becomes more negative."
    )
    def clipped_exponent(s: Array, y: Array) -> Array:
        exponent = np.minimum(-y * s, limit)
        return np.log2(1 + np.exp(exponent))


for usual_limit in USUAL_CLIPPING_LIMITS:
    _add_clipping_mistake(usual_limit)
