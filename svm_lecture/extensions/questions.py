"""An IPython extension with which each quiz and each prediction is displayed with its description."""

from typing import Any

from lecture_lib.mime import DESCRIPTION

from . import worked

# By name, so that a notebook imports only what it uses.
QUESTIONS = ("lecture_lib.feedback.quiz.Quiz", "lecture_lib.feedback.quiz.Prediction")


def load_ipython_extension(shell: Any) -> None:
    worked.load_ipython_extension(shell)
    formatter = shell.display_formatter.mimebundle_formatter
    for name in QUESTIONS:
        formatter.for_type(name, lambda question: {DESCRIPTION: question.describe()})
