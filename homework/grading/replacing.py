"""Collecting a second time. With --force, nbgrader deletes the folder of each student whom it collects."""

import json
from hashlib import sha256
from itertools import count
from logging import Logger
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

RECORD = "collected.json"  # for each student, the checksums of the files that they last handed in


def checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def protect_folders(
    files_of: dict[str, list[Path]], course: CourseDirectory, record: Path, log: Logger
) -> None:
    """`files_of` has each student's unpacked files. Those that need no collecting are removed.

    A student who handed in nothing new keeps their folder, with any repairs. For a student who handed in
    other files, the folder is moved to replaced/.
    """
    collected = json.loads(record.read_text(encoding="utf-8")) if record.exists() else {}
    for student, files in files_of.items():
        folder = Path(course.format_path(course.submitted_directory, student, course.assignment_id))
        present = [path for path in folder.rglob("*") if path.is_file()]
        handed_in = _checksums(files)
        if present and handed_in in (collected.get(student), _checksums(present)):
            log.info("%s has handed in nothing new, so their folder stays as it is.", student)
            for path in files:
                path.unlink()
        elif present:
            kept = _move_away(folder, Path(course.format_path("replaced", student, course.assignment_id)))
            log.warning("The zip file has other files for %s. The earlier ones are now in %s.", student, kept)
        collected[student] = handed_in
    record.write_text(json.dumps(collected, indent=1), encoding="utf-8")


def _checksums(files: list[Path]) -> list[str]:
    """The names do not count, because an LMS changes them."""
    return sorted(set(map(checksum, files)))


def _move_away(folder: Path, parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    places = (parent / str(number) for number in count(1))
    return folder.rename(next(place for place in places if not place.exists()))
