"""Reading the quiz questions from the outputs of a notebook that has just run."""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from typing import Any

from lecture_lib.course.faults import Refusal
from lecture_lib.mime import Description

from ..cells import descriptions, has_tag, name_of_cell
from ..markdown.parsing import parse
from ..rendering import plain_text
from .markup import NOT_IN_XML, lms_html
from .pools import Pool

MAKES_A_QUIZ = re.compile(r"\bQuiz\(")
KIND_OF_SECTION = re.compile(r"^(Prediction|Task \d+|Exercise \d+): (?P<first>[a-z]?)")
LONGEST_NAME = 140  # both systems allow 255 characters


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
    pools: list[Pool]


def read_questions(notebook: Any, path: Path) -> list[Question]:
    questions: list[Question] = []
    topic = path.stem
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            topic = _last_heading(cell.source) or topic
        if cell.cell_type != "code":
            continue
        place = f"In {path.name}, {name_of_cell(cell)}"
        quizzes = descriptions(cell, "quiz")
        if len(quizzes) < _expected_quizzes(cell):
            print(
                f"{place} seems to have a quiz that it does not show. "
                "A question is included only if a cell shows it.",
                flush=True,
            )
        for quiz in quizzes:
            # Moodle sorts by name, so the number has two digits.
            name = f"{len(questions) + 1:02}. {topic}: {plain_text(quiz['question'])}"
            question = _question(quiz, shorten(name, LONGEST_NAME, placeholder=" …"))
            _check(question, place)
            questions.append(question)
    return questions


def _last_heading(markdown: str) -> str:
    headings = parse(markdown).select("h1, h2, h3")
    heading = headings[-1].text.strip() if headings else ""
    text = KIND_OF_SECTION.sub(lambda match: match["first"].upper(), heading)
    return NOT_IN_XML.sub("", text).replace("$", "")


def _expected_quizzes(cell: Any) -> int:
    is_tagged = has_tag(cell, "quiz") and not descriptions(cell, "problem")  # a problem has this tag too
    return max(len(MAKES_A_QUIZ.findall(cell.source)), is_tagged)


def _question(quiz: Description, name: str) -> Question:
    options = [
        Option(lms_html(each["html"]), lms_html(each["why"]), each["right"]) for each in quiz["options"]
    ]
    return Question(name, lms_html(quiz["question"]), options)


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
