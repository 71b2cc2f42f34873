"""An IPython extension with which each quiz, prediction and problem is displayed with its description."""

from typing import Any

from lecture_lib.mime import DESCRIPTION

from . import worked

# By name, so that a notebook imports only what it uses.
PROBLEM = "lecture_lib.feedback.problem.Problem"
QUESTIONS = ("lecture_lib.feedback.quiz.Quiz", "lecture_lib.feedback.quiz.Prediction", PROBLEM)


def with_unpublished(count: int, seed: int) -> str:
    """This extension, such that each problem describes up to `count` versions that no student can see."""
    return f"questions {count} {seed}"


def load_ipython_extension(shell: Any) -> None:
    worked.load_ipython_extension(shell)
    formatter = shell.display_formatter.mimebundle_formatter
    for name in QUESTIONS:
        formatter.for_type(name, lambda question: {DESCRIPTION: question.describe()})

    # Drawing the panels would take most of the time, and no question needs them.
    shell.display_formatter.ipython_display_formatter.for_type("lecture_lib.live.panel.Panel", lambda _: None)

    def describe_unpublished(arguments: str) -> None:
        count, seed = map(int, arguments.split())
        formatter.for_type(PROBLEM, lambda problem: {DESCRIPTION: problem.describe(count, seed)})

    shell.register_magic_function(describe_unpublished, magic_name="questions")
