"""The probabilities of Platt scaling and of KLR, beside the true probability."""

from matplotlib.figure import Figure

from ...cache import Cached
from ...live import LogSlider, Panel, Readout, Update
from ...marks import score_grid, side_by_side
from ...solvers import cross_validated_scores, fit_logistic, fit_platt, fit_svm, theta
from .._truth import KERNEL, RESOLUTION, SHADES_NOTE, draw_truth, screening, screening_plane
from .common import LAMBDA_RANGE, platt_log_odds

DOT_SCALE = 0.55
IN_A_HURRY = "For speed, A and B are fitted on the training scores until you pause."


def three_probabilities() -> Panel:
    """The truth, Platt scaling and KLR with a bias, on the screening data."""
    alt = "The probabilities of Platt scaling and of KLR are both similar to the true probability."
    lam = LogSlider(0.05, *LAMBDA_RANGE, label="λ", twin=("C = 1/(2λ)", 0.5))
    return Panel("Platt scaling and KLR beside the truth", _draw, alt=alt, lam=lam)


def _draw(figure: Figure) -> Update:
    data = screening()
    left, middle, right = side_by_side(figure, 3)
    draw_truth(left, DOT_SCALE)
    platt_shading = screening_plane(middle, "SVM with Platt scaling", DOT_SCALE)
    klr_shading = screening_plane(right, "KLR", DOT_SCALE)
    cross_validate = Cached(cross_validated_scores)  # it needs five more fits

    def update(lam: float, hurry: bool) -> Readout:
        C = 1 / (2 * lam)
        klr = fit_logistic(data.X, data.y, lam, KERNEL, intercept=True)
        svm = fit_svm(data.X, data.y, C, KERNEL)
        held_out_scores = cross_validate.unless_hurried(data.X, data.y, C, KERNEL, hurry=hurry)
        A, B = fit_platt(svm.scores if held_out_scores is None else held_out_scores, data.y)

        platt_shading.show(platt_log_odds(score_grid(middle, svm, RESOLUTION), A, B))
        klr_shading.show(klr)
        return {
            "mean |g − p| for Platt scaling": data.distance_from_truth(theta(A * data.test_scores(svm) + B)),
            "for KLR": data.distance_from_truth(theta(data.test_scores(klr))),
            "note": IN_A_HURRY if held_out_scores is None else SHADES_NOTE,
        }

    return update
