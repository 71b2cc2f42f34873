"""Recognizing a notebook or a file that holds what only the instructor may read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

# nbgrader removes the regions that begin with these lines when it makes the students' version.
NBGRADER_REGION = re.compile(r"^[^\w\n]*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)", re.MULTILINE)
# As a notebook's JSON has it, and the scripts and the Markdown files that jupytext makes from a notebook.
SPEAKER_NOTES = re.compile(r"""slide_type["']?: *["']?notes\b""")


def is_nbgrader_source(cell: Any) -> bool:
    """A whole cell can be a solution, with no region. In the students' version, that cell has a checksum."""
    grading = cell.metadata.get("nbgrader", {})
    is_graded = grading.get("solution") or grading.get("grade")
    return bool(NBGRADER_REGION.search(cell.source) or (is_graded and "checksum" not in grading))


def private_part_of(file: Path) -> str:
    """Words for what the file holds, or an empty text if it shows no sign of being private."""
    for content in _contents(file):
        # The marks are in ASCII, so this finds them in UTF-8, UTF-16 and the code pages alike.
        text = content.replace(b"\0", b"").decode("ascii", errors="ignore")
        if region := NBGRADER_REGION.search(text):
            return f"a region that begins with BEGIN {region[1]}"
        if SPEAKER_NOTES.search(text):
            return "the speaker notes of a notebook"
    return ""


def _contents(file: Path) -> Iterator[bytes]:
    yield file.read_bytes()
    if file.suffix.lower() == ".zip":
        # The second error is for a member that needs a password, or has an unusual compression.
        with suppress(BadZipFile, RuntimeError), ZipFile(file) as archive:
            yield from map(archive.read, archive.namelist())
