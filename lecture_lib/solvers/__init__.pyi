"""The names that the panels and the practice use. __init__.py imports each on first use."""

# The function smo has the name of its module, so the names in solvers.smo are imported from there.
from .convergence import ConvergenceWarning as ConvergenceWarning
from .descent import descend as descend
from .descent import sgd as sgd
from .fits import LINEAR as LINEAR
from .fits import Fit as Fit
from .fits import cross_validated_scores as cross_validated_scores
from .fits import fit_logistic as fit_logistic
from .fits import fit_svm as fit_svm
from .fits import fit_without_b as fit_without_b
from .fits import warn_if_not_exact as warn_if_not_exact
from .hulls import hull as hull
from .hulls import least_cap as least_cap
from .hulls import nearest_points as nearest_points
from .interior_point import TOLERANCE as TOLERANCE
from .interior_point import best_intercept as best_intercept
from .interior_point import solve_svm as solve_svm
from .kernels import Kernel as Kernel
from .losses import hinge as hinge
from .losses import logistic as logistic
from .losses import logit as logit
from .losses import scaled_cross_entropy as scaled_cross_entropy
from .losses import theta as theta
from .losses import zero_one as zero_one
from .perceptron import PLAHistory as PLAHistory
from .perceptron import pla as pla
from .perceptron import pla_history as pla_history
from .platt import fit_platt as fit_platt
from .platt import platt_targets as platt_targets
