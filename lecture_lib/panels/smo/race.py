"""The reader chooses the pairs of three SMO steps, in a race against the library's solver."""

from functools import partial
from itertools import combinations, islice

import numpy as np
from matplotlib.figure import Figure

from ... import learner
from ...arrays import Array
from ...live import Choice, Panel, Readout, Update
from ...marks import Boundary, Dots, Tag, fixed_line, label, line
from ...solvers import fit_svm
from ...solvers.smo import PairUpdate, smo
from ...style import GREY, INK, PURPLE

POINTS = np.array([[2.0, 1.5], [-1.5, 1.0], [1.0, -0.5], [-1.0, -1.5]])
LABELS = np.array([1.0, -1.0, 1.0, -1.0])
K = POINTS @ POINTS.T
C = 1.0
NO_PAIR = "none"
PAIRS = {f"{i + 1},{j + 1}": (i, j) for i, j in combinations(range(len(POINTS)), 2)}
STEPS = 3


def race(update_pair: PairUpdate = learner.update_pair) -> Panel:
    """The dual function after each of the reader's pairs, and after each of the solver's."""
    alt = "Four numbered points, beside the value of the dual function after each step."
    choices = {f"step_{k}": Choice([NO_PAIR, *PAIRS], label=f"step {k}") for k in range(1, STEPS + 1)}
    draw = partial(_draw, update_pair=update_pair)
    return Panel("A race against the solver", draw, alt=alt, points=None, **choices)


def _draw(figure: Figure, update_pair: PairUpdate) -> Update:
    Q = learner.q_matrix(K, LABELS)
    solver_values = [state.dual for state in islice(smo(K, LABELS, C), STEPS + 1)]
    maximum = fit_svm(POINTS, LABELS, C).objective

    left, right = figure.subplots(1, 2)
    left.set(xlim=(-3.2, 3.2), ylim=(-2.2, 2.2), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.set_title("The model after your steps")
    boundary = Boundary(left, margin=True, resolution=2)
    Dots(left, 1.5).show(POINTS, LABELS)
    for number, (x1, x2) in enumerate(POINTS, 1):
        left.text(x1 + 0.35 * np.sign(x1), x2, str(number), weight="bold", ha="center", va="center")

    right.set(xlim=(-0.1, 3.9), ylim=(-0.06, 1.15 * maximum), xticks=range(STEPS + 1), xlabel="step")
    right.set_title("The dual function D")
    fixed_line(right, [0, STEPS], [maximum, maximum], GREY, lw=1.2, linestyle=":", gid="maximum")
    label(right, 0, 1.03 * maximum, "maximum", GREY)
    fixed_line(right, range(STEPS + 1), solver_values, INK, marker="D", gid="solver")
    label(right, STEPS + 0.12, solver_values[-1], "solver", va="center")
    own_curve = line(right, PURPLE, marker="o", ms=11, gid="own")
    own_tag = Tag(right, "you", PURPLE, (-46, 10))

    def update(step_1: str, step_2: str, step_3: str) -> Readout:
        alphas = [np.zeros(len(LABELS))]
        for name in (step_1, step_2, step_3):
            alphas.append(
                alphas[-1] if name == NO_PAIR else _after_step(update_pair, alphas[-1], PAIRS[name])
            )
        values = [learner.dual(alpha, Q) for alpha in alphas]
        estimates = learner.estimates_of_b(alphas[-1], K, LABELS)
        b = estimates[list(learner.choose_pair(alphas[-1], LABELS, estimates, C))].mean()

        boundary.show(partial(learner.score, (alphas[-1] * LABELS) @ POINTS, b))
        own_curve.set_data(range(STEPS + 1), values)
        own_tag.show(STEPS, values[-1])
        return {
            "your D": f"{values[-1]:.3f}",
            "the solver's D": f"{solver_values[-1]:.3f}",
            "your α": ", ".join(f"{value:z.2f}" for value in alphas[-1]),
            "note": "You are ahead." if values[-1] > solver_values[-1] + 1e-9 else "You are not ahead yet.",
        }

    return update


def _after_step(update_pair: PairUpdate, alpha: Array, pair: tuple[int, int]) -> Array:
    estimates = learner.estimates_of_b(alpha, K, LABELS)
    j, i = sorted(pair, key=lambda n: estimates[n])  # the update needs a slope that is not negative
    slope = estimates[i] - estimates[j]
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    after = alpha.copy()
    after[i], after[j] = update_pair(alpha[i], alpha[j], LABELS[i], LABELS[j], slope, curvature, C)
    return after
