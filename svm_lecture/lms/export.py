"""The command `quizzes`: it runs the notebooks, and writes their questions into a folder."""

import os
from pathlib import Path

from lecture_lib.course.faults import Refusal

from ..edition.edition import Edition
from ..edition.staging import staging_folder
from .canvas import canvas_zip
from .markup import NOT_IN_XML
from .moodle import moodle_xml
from .questions import Lesson, read_lesson

MOODLE = "moodle.xml"
CANVAS = "canvas.zip"


def export_quizzes(out: Path, edition: Edition) -> None:
    title = edition.course.title
    _check_title(title)
    _check_destination(out)
    with staging_folder(out) as building:
        lessons = _lessons_with_questions(edition, building)
        (building / MOODLE).write_bytes(moodle_xml(title, lessons))
        (building / CANVAS).write_bytes(canvas_zip(lessons))
        _check_destination(out)  # a file may have appeared while the notebooks ran
        for name in (MOODLE, CANVAS):
            (building / name).rename(out / name)
    count = sum(len(lesson.questions) for lesson in lessons)
    print(f"Done. Each of these files has {count} question(s):\n  {out / MOODLE}\n  {out / CANVAS}")


def _lessons_with_questions(edition: Edition, building: Path) -> list[Lesson]:
    """Saved outputs would not do, because they may be old or missing."""
    lessons = []
    for path, notebook in edition.run(building / "notebooks", extension="questions"):
        lesson = read_lesson(notebook, path)
        print(f"  It shows {len(lesson.questions)} quiz question(s).", flush=True)
        if lesson.questions:
            _check_title(lesson.title)
            lessons.append(lesson)
    if not lessons:
        raise Refusal("None of these notebooks shows a Quiz, so nothing was written.")
    return lessons


def _check_title(title: str) -> None:
    if found := NOT_IN_XML.search(title):
        raise Refusal(f"The title {title!r} has the control character {found[0]!r}. Remove that character.")


def _check_destination(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file. Choose a folder.")
    for name in (MOODLE, CANVAS):
        if os.path.lexists(out / name):
            raise Refusal(
                f"{out / name} already exists, so nothing was written. "
                f"Move {MOODLE} and {CANVAS} away, or choose another folder."
            )
