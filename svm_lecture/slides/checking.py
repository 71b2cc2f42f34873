"""Finding a mistake in `[short]` when the command starts, and not during the class."""

import nbformat

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from .arranging import slides_with


def check_short_decks(course: Course) -> None:
    for name, headings in course.short.items():
        path = course.folder / name
        if not path.is_file():
            raise Refusal(
                f"[short] in {SETTINGS} lists the notebook {name}, but it is not in {course.folder}."
            )
        try:
            slides_with(nbformat.read(path, as_version=4).cells, headings)
        except (Refusal, ValueError, nbformat.ValidationError) as error:
            raise Refusal(f"{name}: {error}") from error
