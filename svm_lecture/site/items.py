"""The questions and the code for which a student's browser keeps a record: see `data.d.ts`.

An answer counts only for the same question with the same key. Code has several names, the most telling
one first, so that a student finds it again in a cell that the instructor has moved or corrected.
"""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag

from ..files import checksum

Item = dict[str, Any]

FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
EDITABLE = "[data-cell]:not(.keeps-outputs, .upload):has(.code)"


def mark_questions(page: BeautifulSoup, lesson: str) -> list[Item]:
    """The quizzes and the predictions of this page. Each one's element gets its id, in `data-item`."""
    questions = []
    for number, quiz in enumerate(page.select("[data-cell] .lecture-quiz")):
        quiz["data-item"] = f"question {lesson} {number}"
        text = "".join(part.text for part in quiz.select(".lecture-question"))
        question = {
            "id": quiz["data-item"],
            "lesson": lesson,
            "isPrediction": "lecture-prediction" in quiz["class"],
            "question": checksum(text.encode()),
            "options": list(map(_text_and_key, quiz.select(".lecture-option"))),
        }
        questions.append(question)
    return questions


def mark_code(page: BeautifulSoup, cells: list[Any], lesson: str) -> list[Item]:
    """The cells that get an editor on a live page. Each one's element gets its id, in `data-item`."""
    items: list[Item] = []
    for element in page.select(EDITABLE):
        cell = cells[int(str(element["data-cell"]))]
        source = f"source {lesson} {checksum(cell.source.encode())}"
        function = FUNCTION.search(cell.source)
        place = f"cell {lesson} {cell.id}" if "id" in cell else source
        repeats = sum(item["id"].rpartition(" ")[0] == place for item in items)
        element["data-item"] = f"{place} {repeats}"
        names = [f"function {lesson} {function[1]}" if function else source, source, element["data-item"]]
        task = _version_of_task(element, cell) if "task" in element["class"] else None
        items.append({"id": names[2], "lesson": lesson, "names": names, "task": task})
    return items


def _text_and_key(option: Tag) -> tuple[str, bool]:
    with_letter = "".join(part.text for part in option.select("summary"))
    return with_letter.partition(" ")[2], "lecture-right" in option["class"]


def _version_of_task(element: Tag, cell: Any) -> str:
    """A verdict no longer counts if the instructor changes the cell or its worked solution."""
    worked = "".join(part.text for part in element.select(".lecture-worked pre"))
    return checksum(f"{cell.source}\n{worked}".encode())
