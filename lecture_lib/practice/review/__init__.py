"""The questions of notebook 12. Their names are only numbers, because the student sees them in its cells."""

from .. import (
    dual,
    geometry,
    hinge_vs_logistic,
    kernel_logistic,
    platt_scaling,
    regularization,
    representer,
    smo,
)

question_1 = platt_scaling.cheaper_decision.for_review("lesson 03")
question_2 = regularization.slacks_of_a_line.for_review("lesson 01")
question_3 = kernel_logistic.klr_prediction.for_review("lesson 05")
question_4 = hinge_vs_logistic.expected_losses.for_review("lesson 02")
question_5 = representer.norm_from_coefficients.for_review("lesson 04")
question_6 = regularization.other_convention.for_review("lesson 01")
question_7 = smo.violating_pair.for_review("lesson 07")
question_8 = dual.from_multipliers.for_review("lesson 06")
question_9 = geometry.margin_from_hulls.for_review("lesson 08")
question_10 = smo.clipped_step.for_review("lesson 07")

__all__ = [
    "question_1",
    "question_2",
    "question_3",
    "question_4",
    "question_5",
    "question_6",
    "question_7",
    "question_8",
    "question_9",
    "question_10",
]
