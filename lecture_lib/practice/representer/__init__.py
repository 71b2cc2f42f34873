"""The tasks, the questions and the exercises of lesson 04."""

from .problems import decomposition, kernel_perceptron, norm_from_coefficients
from .projection import projection
from .quiz import bad_start, how_many_numbers, non_zero, what_breaks_it, what_w_perp_does, with_L1
from .tasks import coefficient_step, squared_norm, train_coefficients, weight_vector
from .weighted_ridge import weighted_ridge

__all__ = [
    "bad_start",
    "coefficient_step",
    "decomposition",
    "how_many_numbers",
    "kernel_perceptron",
    "non_zero",
    "norm_from_coefficients",
    "projection",
    "squared_norm",
    "train_coefficients",
    "weight_vector",
    "weighted_ridge",
    "what_breaks_it",
    "what_w_perp_does",
    "with_L1",
]
