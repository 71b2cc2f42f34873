"""The names that the panels and the practice use. __init__.py imports each on first use."""

from .attempt import has_gaps as has_gaps
from .calls import outcome_of as outcome_of
from .exercise import Case as Case
from .exercise import Exercise as Exercise
from .exercise import Function as Function
from .numbers import latex as latex
from .problem import Problem as Problem
from .quiz import Prediction as Prediction
from .quiz import Quiz as Quiz
from .quiz import Right as Right
from .quiz import Wrong as Wrong
from .results import as_floats as as_floats
from .results import same as same
from .version import Answer as Answer
from .version import Version as Version
