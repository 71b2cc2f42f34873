"""The pictures of lesson 05."""

from .every_point_has_a_say import every_point_has_a_say
from .four_models import four_models
from .klr_from_the_loop import klr_from_the_loop
from .loss_against_lambda import loss_against_lambda
from .patient_probabilities import patient_probabilities
from .race import race
from .three_probabilities import three_probabilities
from .two_routes import two_routes

__all__ = [
    "every_point_has_a_say",
    "four_models",
    "klr_from_the_loop",
    "loss_against_lambda",
    "patient_probabilities",
    "race",
    "three_probabilities",
    "two_routes",
]
