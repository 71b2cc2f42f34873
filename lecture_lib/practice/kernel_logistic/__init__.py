"""The tasks, the questions and the exercises of lesson 05."""

from .exponential import exponential
from .newton import cost_of_newton, on_a_parabola, one_sgd_step, size_of_the_hessian
from .problems import coefficients_from_scores, klr_gradient, klr_prediction
from .quiz import cost_of_a_prediction, far_away, larger_lambda, largest_beta, loss_or_kernel, the_penalty
from .tasks import kernel_objective, klr_probability, optimal_coefficients, train_kernel
from .with_bias import with_bias

__all__ = [
    "coefficients_from_scores",
    "cost_of_a_prediction",
    "cost_of_newton",
    "exponential",
    "far_away",
    "kernel_objective",
    "klr_gradient",
    "klr_prediction",
    "klr_probability",
    "larger_lambda",
    "largest_beta",
    "loss_or_kernel",
    "on_a_parabola",
    "one_sgd_step",
    "optimal_coefficients",
    "size_of_the_hessian",
    "the_penalty",
    "train_kernel",
    "with_bias",
]
