"""Which short decks form the short lecture."""

from collections.abc import Mapping
from typing import Any

from lecture_lib.course.folder import Course
from lecture_lib.course.notebooks import LESSONS

from ..cells import has_tag

CLOSING_LESSON = "05_kernel_logistic_regression.ipynb"  # its last core slide closes the lecture


def closes_short_lecture(name: str, following: str | None) -> bool:
    """Our later lessons are for other classes. An instructor's own notebook may continue the lecture."""
    return name == CLOSING_LESSON and (following is None or following in LESSONS)


def short_lecture(course: Course, notebooks: Mapping[str, Any]) -> list[str]:
    """The names from the first notebook that has a short deck to the end of the lecture."""
    names = list(notebooks)
    with_short_deck = [
        number
        for number, (name, notebook) in enumerate(notebooks.items())
        if name in course.short or any(has_tag(cell, "core") for cell in notebook.cells)
    ]
    if not with_short_deck:
        return []
    lecture = []
    for number in range(with_short_deck[0], with_short_deck[-1] + 1):
        lecture.append(names[number])
        if closes_short_lecture(names[number], next(iter(names[number + 1 :]), None)):
            break
    return lecture
