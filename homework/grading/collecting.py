"""Reading the zip file of a learning management system, for `nbgrader zip_collect`."""

import re
import shutil
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from nbgrader.plugins import ExtractorPlugin, FileNameCollectorPlugin

from .replacing import RECORD, checksum, protect_folders

NOTEBOOK = "problems.ipynb"
# The groups of a pattern, joined by "_", become the student's ID.
PATTERNS = (
    r"(.+?)_assignsubmission_.*",  # Moodle
    r"(?:LATE_)?(anon_[^\W_]+)_(?:\d+_.+|text\.html|link\.html)",  # Canvas, with anonymous grading
    r"(.*?)(?:_LATE)?_(\d+)_(?:\d+_.+|text\.html|link\.html)",  # Canvas
)
FOLDERS_ABOVE_A_SUBMISSION = 3  # downloaded/ASSIGNMENT/extracted
UTF8_FLAG = 0x800  # of a file in a zip file


class ClassExtractor(ExtractorPlugin):
    """nbgrader's own extractor stops for the whole class if one student's zip file is damaged."""

    def extract(self, archive_path: str, extracted_path: str) -> None:
        shutil.copytree(archive_path, extracted_path, dirs_exist_ok=True)
        for class_zip in sorted(Path(extracted_path).glob("*.zip")):
            _unpack(class_zip)
        for students_zip in sorted(Path(extracted_path).rglob("*.zip")):
            try:
                _unpack(students_zip)
            except Exception as error:  # it may be damaged, encrypted or compressed by an unknown method
                self.log.warning("The file %s cannot be unpacked: %s", students_zip, error)
        course = self.parent.coursedir
        files_of = _files_of_each_student(Path(extracted_path), course.root)
        protect_folders(files_of, course, Path(extracted_path).with_name(RECORD), self.log)


def _unpack(path: Path) -> None:
    with ZipFile(path) as archive:
        for member in archive.infolist():
            member.filename = member_name(member)
            archive.extract(member, path.with_suffix(""))
    path.unlink()


def member_name(member: ZipInfo) -> str:
    if not member.flag_bits & UTF8_FLAG:  # some programs write UTF-8, and do not say so
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode("utf-8")
    return member.filename


def _files_of_each_student(extracted: Path, root: str) -> dict[str, list[Path]]:
    """A second copy of a file is removed. It comes from an earlier zip file that is still there."""
    files_of: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in sorted(extracted.rglob("*")):
        student = _owner(path, root) if path.is_file() else None
        if student and files_of[student].setdefault(checksum(path), path) != path:
            path.unlink()
    return {student: list(files.values()) for student, files in files_of.items()}


class ClassCollector(FileNameCollectorPlugin):
    """It collects every file, so that a student who handed in the wrong one still appears in the marks."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._students_with_notebook: set[str] = set()
        self._other_files: Counter[str] = Counter()

    def collect(self, submitted_file: str) -> dict[str, str] | None:
        path = Path(submitted_file)
        student = _owner(path, self.parent.coursedir.root)
        if student is None:
            return None
        if path.suffix == ".ipynb" and student not in self._students_with_notebook:
            self._students_with_notebook.add(student)
            return {"student_id": student, "file_id": NOTEBOOK}
        self._other_files[student] += 1
        return {"student_id": student, "file_id": f"other_{self._other_files[student]}_{path.name}"}


def _owner(path: Path, root: str) -> str | None:
    """The student who handed in this file, or None for a file that is no part of a submission."""
    parts = path.relative_to(root).parts[FOLDERS_ABOVE_A_SUBMISSION:]
    if is_by_product(parts):
        return None
    student = student_id(parts[1:] or parts)  # the first folder has the name of the zip file
    if student is None:
        raise SystemExit(
            f"Nothing was collected, because the name of {path} does not say whose file it is. "
            "Add a pattern for such names to PATTERNS in grading/collecting.py. "
            "Then run the command again with --force."
        )
    return student


def is_by_product(parts: tuple[str, ...]) -> bool:
    """Jupyter's checkpoints, and the files that macOS adds."""
    return any(part.startswith(".") or part == "__MACOSX" for part in parts)


def student_id(parts: tuple[str, ...]) -> str | None:
    """The ID in the first folder name or file name that has one."""
    for part in parts:
        for pattern in PATTERNS:
            if match := re.fullmatch(pattern, part):
                # nbgrader reads an ID as a file pattern, and an instructor types it in a shell.
                return re.sub(r"[\s,'*?()\[\]]+", "_", "_".join(match.groups()))
    return None
