"""The visits of a few patients, divided by row or by patient."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live import Panel
from ...style import INK, PALE, PURPLE

PATIENTS = 5
VISITS = 5
TEST_SHARE = 0.4


def two_splits() -> Panel:
    """A split by row puts most patients in both sets, and a split by patient puts none in both."""
    alt = (
        "Five visits of five patients. After a split by row, the patients have both training rows and test "
        "rows. After a split by patient, each patient has only one of the two kinds."
    )
    return Panel("A split by row and a split by patient", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    rng = np.random.default_rng(0)
    rows = PATIENTS * VISITS
    by_row = rng.permutation(rows).reshape(PATIENTS, VISITS) < TEST_SHARE * rows
    test_patients = rng.permutation(PATIENTS) < TEST_SHARE * PATIENTS
    by_patient = np.tile(test_patients[:, None], VISITS)

    left, right = figure.subplots(1, 2)
    _draw_visits(left, by_row, "Split by row: data leakage")
    _draw_visits(right, by_patient, "Split by patient")


def _draw_visits(ax: Axes, in_test: np.ndarray, title: str) -> None:
    ax.set(xlim=(0.5, VISITS + 0.5), ylim=(PATIENTS - 0.5, -0.5), xlabel="visit", title=title)
    ax.set_yticks(range(PATIENTS), [f"patient {k + 1}" for k in range(PATIENTS)], size=15, color=INK)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for (patient, visit), is_test in np.ndenumerate(in_test):
        text, fill, ink = ("test", PURPLE, "white") if is_test else ("train", PALE, INK)
        ax.barh(patient, 0.94, height=0.8, left=visit + 0.53, color=fill, gid=text)
        ax.text(visit + 1, patient, text, color=ink, size=15, ha="center", va="center")
