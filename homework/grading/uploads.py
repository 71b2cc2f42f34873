"""The marks and the feedback, as the files that Moodle and Canvas import."""

import csv
from collections.abc import Iterable
from io import BytesIO
from logging import Logger
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbgrader.api import SubmittedAssignment
from nbgrader.coursedir import CourseDirectory

from .collecting import NOTEBOOK
from .duplicates import cell_name
from .senders import Sender

STARTS_OF_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
Mark = tuple[Sender, SubmittedAssignment, float]


def write_csv(path: Path, rows: Iterable[Iterable[Any]]) -> None:
    # Excel reads a file as UTF-8 only if it begins with a byte order mark. Moodle and Canvas accept one.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(_as_text, row) for row in rows)


def _as_text(value: Any) -> Any:
    """Students choose their own names, and a spreadsheet would compute a name such as =1+1."""
    return f"'{value}" if isinstance(value, str) and value.startswith(STARTS_OF_A_FORMULA) else value


class Uploads:
    """The folder upload/ASSIGNMENT. It has only graded students, because Canvas erases a mark for a blank."""

    def __init__(self, course: CourseDirectory, assignment: str, log: Logger) -> None:
        self._course = course
        self._assignment = assignment
        self._log = log
        self._folder = Path(course.root, "upload", assignment)

    def write_for_moodle(self, marks: list[Mark]) -> None:
        """With no time in the last column, Moodle by default keeps a mark that it already has."""
        header = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
        rows = [[f"Participant {sender.number}", sender.name, score, ""] for sender, _, score in marks]
        files = {}
        for sender, submission, _ in marks:
            # Moodle takes the number after the first underscore, and it ignores hidden files.
            name = sender.name.replace("_", " ").lstrip(".~")
            if page := self._feedback_page(submission):
                files[f"{name}_{sender.number}_assignsubmission_file_feedback.html"] = page
        self._write("moodle", [header, *rows], files)

    def write_for_canvas(self, marks: list[Mark], max_score: float) -> None:
        header = [["Student", "ID", "Section", self._assignment], ["Points Possible", "", "", max_score]]
        rows = [[sender.name, sender.number, "", score] for sender, _, score in marks]
        files = {}
        for sender, submission, score in marks:
            # Canvas gives the feedback the name of the student's own file, so it must be of the same kind.
            notebook = self._feedback_notebook(submission, score)
            if sender.file_name.lower().endswith(".ipynb"):
                files[sender.file_name] = notebook
            elif sender.file_name:
                files[sender.file_name] = _zipped({"feedback.ipynb": notebook})
            else:
                self._log.warning(
                    "%s has no notebook in Canvas to return feedback on.", submission.student_id
                )
        self._write("canvas", [*header, *rows], files)

    def _write(self, lms: str, rows: list[Any], files: dict[str, bytes]) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        write_csv(self._folder / f"{lms}_marks.csv", rows)
        (self._folder / f"{lms}_feedback.zip").write_bytes(_zipped(files))
        self._log.info(
            "Wrote the marks and %d feedback file(s) for %s to %s.", len(files), lms.title(), self._folder
        )

    def _feedback_page(self, submission: SubmittedAssignment) -> bytes | None:
        page = self._notebook_in(self._course.feedback_directory, submission).with_suffix(".html")
        graded = self._notebook_in(self._course.autograded_directory, submission)
        if page.exists() and page.stat().st_mtime >= graded.stat().st_mtime:
            return page.read_bytes()
        self._log.warning(
            "The feedback for %s is missing or older than the grading, so it is left out. "
            "Run generate_feedback with --force, and then export again.",
            submission.student_id,
        )
        return None

    def _feedback_notebook(self, submission: SubmittedAssignment, score: float) -> bytes:
        """The graded notebook, which shows each failed test, after a table of the points."""
        path = self._notebook_in(self._course.autograded_directory, submission)
        notebook = nbformat.read(path, as_version=4)
        grades = {grade.name: grade for each in submission.notebooks for grade in each.grades}
        lines = [
            f"# Feedback: {score:g} of {submission.max_score:g} points",
            "",
            "| Test | Points |",
            "| --- | --- |",
        ]
        cells = []
        for cell in notebook.cells:
            if grade := grades.get(cell_name(cell)):
                points = f"{grade.score:g} of {grade.max_score:g}"
                lines.append(f"| `{grade.name}` | {points} |")
                cells.append(nbformat.v4.new_markdown_cell(f"**`{grade.name}`: {points} points**"))
            cells.append(cell)
        cells.insert(0, nbformat.v4.new_markdown_cell("\n".join(lines)))
        return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)).encode()

    def _notebook_in(self, step: str, submission: SubmittedAssignment) -> Path:
        return Path(self._course.format_path(step, submission.student_id, self._assignment), NOTEBOOK)


def _zipped(files: dict[str, bytes]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
