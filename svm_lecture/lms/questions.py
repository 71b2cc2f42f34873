"""Reading the questions from the outputs of a notebook that has just run."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

from lecture_lib.course.faults import Refusal

from ..cells import has_tag, name_of_cell
from ..rendering import title_of
from .markup import NOT_IN_XML, lms_html

MAKES_A_QUIZ = re.compile(r"\bQuiz\(")


@dataclass(frozen=True)
class Option:
    html: str
    explanation: str  # HTML that begins with the verdict in bold
    is_right: bool


@dataclass(frozen=True)
class Question:
    name: str
    html: str
    options: list[Option]


@dataclass(frozen=True)
class Lesson:
    title: str
    questions: list[Question]


def read_lesson(notebook: Any, path: Path) -> Lesson:
    questions: list[Question] = []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        place = f"In {path.name}, {name_of_cell(cell)}"
        cards = _cards(cell)
        if len(cards) < _expected_cards(cell):
            print(
                f"{place} seems to have a quiz that it does not show. "
                "A question is included only if a cell shows it.",
                flush=True,
            )
        for card in cards:
            # Moodle sorts by name, so the number has two digits.
            question = _question(card, f"{path.stem}, question {len(questions) + 1:02}")
            _check(question, place)
            questions.append(question)
    return Lesson(title_of(notebook, path.stem), questions)


def _cards(cell: Any) -> list[Tag]:
    """The quizzes that the cell shows, in the HTML of `feedback/quiz.py`."""
    pages = [output.get("data", {}).get("text/html", "") for output in cell.outputs]
    return [
        card
        for page in pages
        if "lecture-quiz" in page
        for card in BeautifulSoup(page, "html.parser").select(".lecture-quiz:not(.lecture-prediction)")
    ]


def _expected_cards(cell: Any) -> int:
    return max(len(MAKES_A_QUIZ.findall(cell.source)), has_tag(cell, "quiz"))


def _question(card: Tag, name: str) -> Question:
    (text,) = card.select(".lecture-question > b")
    return Question(name, lms_html(text), [_option(fold) for fold in card.select(".lecture-option")])


def _option(fold: Tag) -> Option:
    text, letter, explanation = fold.select("summary, summary > b, .lecture-card")
    letter.decompose()  # the LMS labels the options itself
    return Option(lms_html(text), lms_html(explanation), "lecture-right" in fold["class"])


def _check(question: Question, place: str) -> None:
    texts = [question.html, *(option.html for option in question.options)]
    explanations = [option.explanation for option in question.options]
    if not all(texts):
        raise Refusal(f"{place} has an empty question or option, so nothing was written. Give it a text.")
    if found := NOT_IN_XML.search("".join(texts + explanations)):
        raise Refusal(
            f"{place} has a quiz with the control character {found[0]!r}, so nothing was written. "
            r'If a text has a backslash, write r before it, as in r"$\beta$".'
        )
