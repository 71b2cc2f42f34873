"""The command `quizzes`: it runs the notebooks, and writes their questions into a folder."""

import os
from dataclasses import replace
from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.mime import Description

from ..edition.edition import Edition
from ..private import check_private, write_new
from ..problems import FOR_AN_LMS, run_for_problems
from ..rendering import title_of
from .canvas import canvas_zip
from .markup import NOT_IN_XML
from .moodle import moodle_xml
from .pools import POOL_SIZE, Pool, read_pool
from .questions import Lesson, read_questions

MOODLE = "moodle.xml"
CANVAS = "canvas.zip"
SEED = 0  # each run writes the same pools


def export_quizzes(out: Path, edition: Edition) -> None:
    title = edition.course.title
    _check_title(title)
    _check_destination(out, edition)
    lessons = _lessons_with_questions(edition)
    _check_destination(out, edition)  # a file may have appeared while the notebooks ran
    write_new(out, {MOODLE: moodle_xml(title, lessons), CANVAS: canvas_zip(lessons)})
    questions = sum(len(lesson.questions) for lesson in lessons)
    pools = sum(len(lesson.pools) for lesson in lessons)
    print(f"Done. Each of these files has {questions} quiz question(s) and {pools} problem(s):")
    print(f"  {out / MOODLE}\n  {out / CANVAS}")


def _lessons_with_questions(edition: Edition) -> list[Lesson]:
    lessons = []
    for path, notebook, problems in run_for_problems(edition, FOR_AN_LMS, POOL_SIZE, SEED):
        lesson = Lesson(title_of(notebook, path.stem), read_questions(notebook, path), _pools(problems, path))
        print(
            f"  It adds {len(lesson.questions)} quiz question(s) and {len(lesson.pools)} problem(s).",
            flush=True,
        )
        if lesson.questions or lesson.pools:
            _check_title(lesson.title)
            lessons.append(lesson)
    if not lessons:
        raise Refusal("None of these notebooks shows a Quiz or a Problem to include, so nothing was written.")
    return lessons


def _pools(problems: list[Description], path: Path) -> list[Pool]:
    pools: list[Pool] = []
    for pool in (read_pool(problem, path) for problem in problems):
        if not pool.versions:
            print(
                f'In {path.name}, the problem "{pool.name}" is left out, because it has too few versions '
                "that students cannot see. Let it draw from more numbers.",
                flush=True,
            )
        elif any(pool.name == other.name for other in pools):  # Moodle would merge their categories
            pools.append(replace(pool, name=f"{pool.name} (problem {len(pools) + 1})"))
        else:
            pools.append(pool)
    return pools


def _check_title(title: str) -> None:
    if found := NOT_IN_XML.search(title):
        raise Refusal(f"The title {title!r} has the control character {found[0]!r}. Remove that character.")


def _check_destination(out: Path, edition: Edition) -> None:
    check_private(out, edition.course.folder)
    for name in (MOODLE, CANVAS):
        if os.path.lexists(out / name):
            raise Refusal(
                f"{out / name} already exists, so nothing was written. "
                f"Move {MOODLE} and {CANVAS} away, or choose another folder."
            )
