"""The questions and the code for which a student's browser keeps a record: see `data.d.ts`.

An answer counts only for the same question with the same key. Code has several names, the most telling
one first, so that a student finds it again in a cell that the instructor has moved or corrected.
"""

import re
from typing import Any

from bs4 import BeautifulSoup

from ..cells import descriptions
from ..files import checksum

Item = dict[str, Any]

FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)
EDITABLE = "[data-cell]:not(.keeps-outputs, .upload):has(.code)"


def mark_questions(page: BeautifulSoup, cells: list[Any], lesson: str) -> list[Item]:
    """The quizzes and the predictions of the page's cells. Each one's element gets its id, in `data-item`."""
    shown = [question for cell in cells for question in descriptions(cell, "quiz", "prediction")]
    elements = page.select("[data-question] > .lecture-quiz")
    items = []
    for number, (element, question) in enumerate(zip(elements, shown, strict=True)):
        element["data-item"] = f"question {lesson} {number}"
        item = {
            "id": element["data-item"],
            "lesson": lesson,
            "isPrediction": question["kind"] == "prediction",
            "question": checksum(_as_text(question["question"]).encode()),
            "options": [(_as_text(option["html"]), option["right"]) for option in question["options"]],
        }
        items.append(item)
    return items


def mark_problems(page: BeautifulSoup, cells: list[Any], lesson: str) -> list[Item]:
    """The distinct problems of the page's cells. Each one's element gets its id, in `data-item`."""
    ids = [problem["id"] for cell in cells for problem in descriptions(cell, "problem")]
    for element, problem in zip(page.select("[data-question] > lecture-problem"), ids, strict=True):
        element["data-item"] = problem
    for script in page.select("lecture-problem > script"):  # the site's own script has these modules
        script.decompose()
    return [{"id": problem, "lesson": lesson} for problem in dict.fromkeys(ids)]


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
        task = _version_of_task(cell) if "task" in element["class"] else None
        items.append({"id": names[2], "lesson": lesson, "names": names, "task": task})
    return items


def scratch_cell(lesson: str) -> Item:
    name = f"scratch {lesson}"
    return {"id": name, "lesson": lesson, "names": [name] * 3, "task": None}


def _as_text(html: str) -> str:
    return BeautifulSoup(f"<b>{html}</b>", "html.parser").text


def _version_of_task(cell: Any) -> str:
    """A verdict no longer counts if the instructor changes the cell, its worked solution or its cases."""
    parts = [task[key] for task in descriptions(cell, "task") for key in ("worked", "cases")]
    return checksum("\n".join([cell.source, *parts]).encode())
