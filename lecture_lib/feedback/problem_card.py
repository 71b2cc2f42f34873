"""The HTML of a problem."""

from ..mime import Description
from .card import CALM, card, fold


def problem_card(problem: Description) -> str:
    version = problem["versions"][0]
    html = f"<p><b>{problem['name']}</b></p><p>{version['statement']}</p>"
    return card(html + fold("The solution", version["solution"]), CALM, "lecture-problem")
