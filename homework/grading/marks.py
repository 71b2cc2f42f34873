"""The marks file. nbgrader's own export gives 0 points to a submission that it failed to grade."""

from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin

from .review import NotGraded, check_files, review
from .senders import Sender, senders_in
from .uploads import Mark, Uploads, write_csv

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
    "name",
)


class CheckedMarks(ExportPlugin):
    """nbgrader's columns, a note and a name. The score is empty if the submission was not graded."""

    def export(self, gradebook: Gradebook) -> None:
        rows = []
        for assignment in gradebook.assignments:
            if _is_chosen(assignment.name, self.assignment):
                rows += self._export_assignment(gradebook, assignment)
        destination = Path(self.to or "grades.csv")
        write_csv(destination, [COLUMNS, *([row.get(column) for column in COLUMNS] for row in rows)])

        for row in rows:
            if row["note"]:
                self.log.warning("%s: %s", row["student_id"], row["note"])
        self.log.info("Wrote the marks to %s.", destination)
        if ungraded := sum("score" not in row for row in rows):
            raise SystemExit(
                f"The marks are incomplete. The score is empty in {ungraded} of {len(rows)} rows."
            )

    def _export_assignment(self, gradebook: Gradebook, assignment: Assignment) -> list[dict[str, Any]]:
        """Write its files for the LMS, and return its rows."""
        senders = senders_in(Path(self.parent.coursedir.root, "downloaded", assignment.name, "archive"))
        students = [student for student in self._students(gradebook) if _is_chosen(student, self.student)]
        rows = {student: self._row(gradebook, assignment, student) for student in students}
        for student in rows.keys() & senders.keys():
            rows[student]["name"] = senders[student].name
        scores = {student: row["score"] for student, row in rows.items() if "score" in row}
        self._write_uploads(gradebook, assignment, scores, senders)
        return list(rows.values())

    def _write_uploads(
        self,
        gradebook: Gradebook,
        assignment: Assignment,
        scores: dict[str, float],
        senders: dict[str, Sender],
    ) -> None:
        marks: dict[str, list[Mark]] = {sender.lms: [] for sender in senders.values()}
        for student, score in scores.items():
            if sender := senders.get(student):
                marks[sender.lms].append((sender, gradebook.find_submission(assignment.name, student), score))
            else:
                self.log.warning(
                    "No downloaded file says who %s is in the LMS. Enter this mark by hand.", student
                )
        uploads = Uploads(self.parent.coursedir, assignment.name, self.log)
        if "moodle" in marks:
            uploads.write_for_moodle(marks["moodle"])
        if "canvas" in marks:
            uploads.write_for_canvas(marks["canvas"], assignment.max_score)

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


def _is_chosen(name: str, chosen: list[Any]) -> bool:
    return not chosen or name in map(str, chosen)  # the command line turns an ID of digits into a number


def _person(gradebook: Gradebook, student_id: str) -> dict[str, Any]:
    try:
        student = gradebook.find_student(student_id)
    except MissingEntry:
        return {}
    return {"last_name": student.last_name, "first_name": student.first_name, "email": student.email}
