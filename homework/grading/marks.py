"""The marks file. nbgrader's own export gives 0 points to a submission that it failed to grade."""

import csv
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin

from .review import NotGraded, check_files, review

COLUMNS = (
    "assignment",
    "duedate",
    "timestamp",
    "student_id",
    "last_name",
    "first_name",
    "email",
    "raw_score",
    "late_submission_penalty",
    "score",
    "max_score",
    "note",
)
STARTS_OF_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class CheckedMarks(ExportPlugin):
    """nbgrader's columns and a note. The score is empty if the submission was not graded."""

    def export(self, gradebook: Gradebook) -> None:
        rows = [
            self._row(gradebook, assignment, student)
            for assignment in gradebook.assignments
            if _is_chosen(assignment.name, self.assignment)
            for student in self._students(gradebook)
            if _is_chosen(student, self.student)
        ]
        destination = self.to or "grades.csv"
        # Excel reads a file as UTF-8 only if it begins with a byte order mark.
        with open(destination, "w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS)
            writer.writeheader()
            writer.writerows({column: _as_text(value) for column, value in row.items()} for row in rows)

        for row in rows:
            if row["note"]:
                self.log.warning("%s: %s", row["student_id"], row["note"])
        self.log.info("Wrote the marks to %s.", destination)
        if ungraded := sum("score" not in row for row in rows):
            raise SystemExit(
                f"The marks are incomplete. The score is empty in {ungraded} of {len(rows)} rows."
            )

    def _students(self, gradebook: Gradebook) -> list[str]:
        """The gradebook does not know a student until autograde has found a notebook of theirs."""
        submitted = Path(self.parent.coursedir.root, self.parent.coursedir.submitted_directory)
        with_folder = {folder.name for folder in submitted.glob("*") if folder.is_dir()}
        return sorted(with_folder | {student.id for student in gradebook.students})

    def _row(self, gradebook: Gradebook, assignment: Assignment, student: str) -> dict[str, Any]:
        row = {
            "assignment": assignment.name,
            "duedate": assignment.duedate,
            "student_id": student,
            "max_score": assignment.max_score,
        }
        try:
            return row | _person(gradebook, student) | self._scores(gradebook, assignment, student)
        except NotGraded as reason:
            return row | _person(gradebook, student) | {"note": f"Not graded. {reason}"}

    def _scores(self, gradebook: Gradebook, assignment: Assignment, student: str) -> dict[str, Any]:
        course = self.parent.coursedir
        submitted = Path(course.format_path(course.submitted_directory, student, assignment.name))
        autograded = Path(course.format_path(course.autograded_directory, student, assignment.name))
        if not submitted.exists():
            raise NotGraded(f"There is no folder {submitted.relative_to(course.root)}.")
        check_files(submitted, [notebook.name for notebook in assignment.notebooks])
        try:
            submission = gradebook.find_submission(assignment.name, student)
        except MissingEntry:
            raise NotGraded("nbgrader autograde has not been run on this submission.") from None
        remarks = [remark for each in submission.notebooks for remark in review(each, submitted, autograded)]
        penalty = submission.late_submission_penalty
        return {
            "timestamp": submission.timestamp,
            "raw_score": submission.score,
            "late_submission_penalty": penalty,
            "score": max(0.0, submission.score - penalty),
            "note": " ".join(["Check the lost points.", *remarks]) if remarks else "",
        }


def _as_text(value: Any) -> Any:
    """Students choose their own names, and a spreadsheet would compute a name such as =1+1."""
    return f"'{value}" if isinstance(value, str) and value.startswith(STARTS_OF_A_FORMULA) else value


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)  # the command line turns an ID of digits into a number


def _person(gradebook: Gradebook, student_id: str) -> dict[str, Any]:
    try:
        student = gradebook.find_student(student_id)
    except MissingEntry:
        return {}
    return {"last_name": student.last_name, "first_name": student.first_name, "email": student.email}
