"""The questions and the code for which a student's browser keeps a record.

An item has several names, and the most telling one comes first. A record belongs to the item that shares
a name with it, so it survives an export in which the item has moved or was reworded.
"""

import re
from typing import Any

from bs4 import BeautifulSoup, Tag

from ..files import checksum

Item = dict[str, Any]  # see data.d.ts

FUNCTION = re.compile(r"^def (\w+)", re.MULTILINE)


def mark_items(page: BeautifulSoup, cells: list[Any], lesson: str) -> list[Item]:
    """The items of this page. Each one's element gets its last name, in `data-item`."""
    items: list[Item] = []

    def add(element: Tag, kind: str, names: list[str]) -> None:
        repeats = sum(item["names"][-1].rpartition(" ")[0] == names[-1] for item in items)
        names[-1] += f" {repeats}"
        element["data-item"] = names[-1]
        items.append({"kind": kind, "lesson": lesson, "names": names})

    for element in page.select("[data-cell]"):
        cell = cells[int(str(element["data-cell"]))]
        source = f"source {lesson} {checksum(cell.source.encode())}"
        place = f"cell {lesson} {cell.id}" if "id" in cell else source
        for number, quiz in enumerate(element.select(".lecture-quiz")):
            kind = "prediction" if "lecture-prediction" in quiz["class"] else "quiz"
            question = "".join(part.text for part in quiz.select(".lecture-question"))
            for option in quiz.select(".lecture-option"):  # its text, before MathJax changes it
                with_letter = "".join(part.text for part in option.select("summary"))
                option["data-text"] = with_letter.partition(" ")[2]
            add(quiz, kind, [f"question {checksum(question.encode())}", f"{source} {number}", place])
        if element.select_one(".code") and not element.select_one(".lecture-quiz"):
            function = FUNCTION.search(cell.source)
            first_name = f"function {lesson} {function[1]}" if function else source
            add(element, "task" if "task" in element["class"] else "code", [first_name, source, place])
    return items
