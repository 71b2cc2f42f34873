"""The pictures of lesson 04."""

from .a_bump_for_each_point import a_bump_for_each_point
from .combination import combination
from .gaussian_terms import gaussian_terms
from .leaving_the_span import leaving_the_span
from .regularizer_exponent import regularizer_exponent
from .svm_coefficients import svm_coefficients
from .three_learners import three_learners

__all__ = [
    "a_bump_for_each_point",
    "combination",
    "gaussian_terms",
    "leaving_the_span",
    "regularizer_exponent",
    "svm_coefficients",
    "three_learners",
]
