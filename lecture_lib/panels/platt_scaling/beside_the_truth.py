"""The probabilities that we get from an SVM's scores, beside the true probability."""

from functools import partial

from matplotlib.figure import Figure

from ...live import LogSlider, Panel, Readout, Update
from ...marks import score_grid, side_by_side
from ...solvers import fit_svm, theta
from .._truth import KERNEL, RESOLUTION, SHADES_NOTE, draw_truth, screening, screening_plane
from .common import Platt


def beside_the_truth(platt: Platt | None = None) -> Panel:
    """θ(As + B) on the screening data. `platt(scores, y)` gives A and B. Without it, A = 1 and B = 0."""
    title = "Platt's probability" if platt else "The naive probability"
    alt = f"The true probability of the screening data, beside {title.replace('The', 'the')} from an SVM."
    return Panel(title, partial(_draw, platt=platt), alt=alt, C=LogSlider(10, 0.1, 100))


def _draw(figure: Figure, platt: Platt | None) -> Update:
    data = screening()
    left, right = side_by_side(figure, 2)
    draw_truth(left)
    shading = screening_plane(right, "g = θ(As + B)" if platt else "g = θ(s)")

    def update(C: float) -> Readout:
        svm = fit_svm(data.X, data.y, C, KERNEL)
        A, B = platt(svm.scores, data.y) if platt else (1.0, 0.0)
        scores = score_grid(right, svm, RESOLUTION)
        g = theta(A * data.test_scores(svm) + B)

        shading.show(scores.with_values(A * scores.values + B))
        return {
            **({"A": float(A), "B": round(float(B), 2)} if platt else {}),
            "g on the test set": f"from {g.min():.2f} to {g.max():.2f}",
            "mean |g − p|": data.distance_from_truth(g),
            "note": SHADES_NOTE,
        }

    return update
