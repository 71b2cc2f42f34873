"""Who each student is in Moodle or in Canvas. The names in the downloaded zip files tell this."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, is_zipfile

from .collecting import is_by_product, member_name, student_id

MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_.*")
CANVAS = re.compile(
    r"(?!(LATE_)?anon_)(?P<name>.*?)(_LATE)?_(?P<number>\d+)_((?P<file>\d+)_.+|(text|link)\.html)"
)


@dataclass(frozen=True)
class Sender:
    lms: str
    name: str
    number: str
    file_name: str = ""  # in Canvas, that of the student's newest notebook or zip file
    file_number: int = 0


def senders_in(archive: Path) -> dict[str, Sender]:
    """By the student's ID. A student is missing if their files do not name them, as in anonymous grading."""
    senders: dict[str, Sender] = {}
    for parts in _paths(archive):
        part = next((part for part in parts if student_id((part,))), "")
        student = student_id((part,))
        sender = _sender(part)
        if student and sender and not is_by_product(parts):
            senders[student] = max(senders.get(student, sender), sender, key=lambda each: each.file_number)
    return senders


def _sender(name: str) -> Sender | None:
    if match := MOODLE.fullmatch(name):
        return Sender("moodle", match["name"], match["number"])
    if not (match := CANVAS.fullmatch(name)):
        return None
    if name.lower().endswith((".ipynb", ".zip")):
        return Sender("canvas", match["name"], match["number"], name, int(match["file"]))
    return Sender("canvas", match["name"], match["number"])


def _paths(archive: Path) -> Iterator[tuple[str, ...]]:
    for path in sorted(archive.rglob("*")):
        if path.parent == archive and path.suffix == ".zip" and is_zipfile(path):
            with ZipFile(path) as class_zip:
                yield from (PurePosixPath(member_name(member)).parts for member in class_zip.infolist())
        else:
            yield path.relative_to(archive).parts
