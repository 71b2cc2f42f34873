"""A program that runs lessons as a page does, up to their section on scikit-learn, and prints each error.

It refuses every import for which a page would have to wait. So it needs a process of its own.
"""

import re
import sys
from itertools import takewhile

import nbformat
import scipy.linalg  # noqa: F401
from IPython.display import display

from lecture_lib.course.notebooks import ORIGINALS, find
from lecture_lib.feedback.exercise import Exercise
from svm_lecture.browser.in_pyodide.page import Lesson

HEADING = re.compile(r"^## The same with scikit-learn", re.MULTILINE)
SLOW = re.compile(r"sklearn|pandas|ipywidgets|scipy\.[a-z]\w*")
plain_use = Exercise.use


class Refusing:
    def find_spec(self, module, path, target=None):
        if SLOW.fullmatch(module):
            raise ImportError(f"This imports {module}.")


def use_and_draw(exercise, function):
    """Also the picture that a student gets for a right answer."""
    if exercise.picture:
        display(exercise.picture(exercise.worked))
    return plain_use(exercise, function)


def main_path(number):
    cells = nbformat.read(find(number, ORIGINALS), as_version=4).cells
    before = takewhile(lambda cell: not HEADING.search(cell.source), cells)
    on_page = [cell for cell in before if "live-only" not in cell.metadata.get("tags", [])]
    return [cell.source for cell in on_page if cell.cell_type == "code"]


def errors_of(lesson, sources):
    for cell, source in enumerate(sources):
        lesson.run(cell, source, None)
        for output in lesson.show(cell):
            if "error" in output or "This imports" in str(output):  # a check reports an error as its feedback
                yield f"{source}\n{output}"


if __name__ == "__main__":
    sys.meta_path.insert(0, Refusing())
    Exercise.use = use_and_draw
    lesson = Lesson()
    lesson.keep_earlier_code({})
    for number in sys.argv[1:]:
        print(number, next(errors_of(lesson, main_path(number)), "is quick"))
