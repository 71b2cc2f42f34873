"""The probabilities of Platt scaling and of KLR, with the curve on which the true probability is ½."""

from matplotlib.figure import Figure

from ...arrays import Array
from ...cache import Cached
from ...data.samples import true_probability
from ...live import LogSlider, Panel, Readout, Update
from ...marks import Boundary, score_grid, side_by_side
from ...solvers import cross_validated_scores, fit_logistic, fit_platt, fit_svm, theta
from ...style import INK
from .._truth import KERNEL, RESOLUTION, SHADES_NOTE, screening, screening_plane
from .common import LAMBDA_RANGE, platt_log_odds

IN_A_HURRY = "For speed, A and B are fitted on the training scores until you pause."


def three_probabilities() -> Panel:
    """Platt scaling and KLR with a bias on the screening data, and their distances from the truth."""
    alt = "The probabilities of Platt scaling and of KLR. Both are near ½ where the true probability is ½."
    lam = LogSlider(0.05, *LAMBDA_RANGE, label="λ", twin=("C = 1/(2λ)", 0.5))
    return Panel("Platt scaling and KLR against the truth", _draw, alt=alt, lam=lam)


def _draw(figure: Figure) -> Update:
    data = screening()
    left, right = side_by_side(figure, 2)
    platt_shading = screening_plane(left, "SVM with Platt scaling")
    klr_shading = screening_plane(right, "KLR")
    for ax in (left, right):
        Boundary(ax, INK, lw=1.5, linestyle="--", label="true p = ½", gid="truth").show(_above_one_half)
    right.legend(loc="lower right", bbox_to_anchor=(1, 1), borderpad=0, borderaxespad=0.2)
    cross_validate = Cached(cross_validated_scores)  # it needs five more fits

    def update(lam: float, hurry: bool) -> Readout:
        C = 1 / (2 * lam)
        klr = fit_logistic(data.X, data.y, lam, KERNEL, intercept=True)
        svm = fit_svm(data.X, data.y, C, KERNEL)
        held_out_scores = cross_validate.unless_hurried(data.X, data.y, C, KERNEL, hurry=hurry)
        A, B = fit_platt(svm.scores if held_out_scores is None else held_out_scores, data.y)

        platt_shading.show(platt_log_odds(score_grid(left, svm, RESOLUTION), A, B))
        klr_shading.show(klr)
        return {
            "mean |g − p| for Platt scaling": data.distance_from_truth(theta(A * data.test_scores(svm) + B)),
            "for KLR": data.distance_from_truth(theta(data.test_scores(klr))),
            "note": IN_A_HURRY if held_out_scores is None else SHADES_NOTE,
        }

    return update


def _above_one_half(points: Array) -> Array:
    return true_probability("screening", points) - 0.5
