"""Who wrote a lesson. Its paragraphs tell, because an instructor may rename, edit or replace our files.

`our_paragraphs.json` has their checksums, also those of earlier releases. For developers,
`python -m svm_lecture.site.credit` adds the paragraphs of the present lessons to it.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from lecture_lib.course.notebooks import LESSONS, ORIGINALS

from ..cells import slide_type
from ..files import checksum

RECORD = Path(__file__).with_name("our_paragraphs.json")
SHORTEST = 80  # characters. Two authors may well write the same shorter line
US = "the svm-lecture contributors"
LECTURE = "Lecture 5 of Hsuan-Tien Lin's <i>Machine Learning Techniques</i>"
NOTE = "an unsigned note, “Wrap up SVM”"
NOT_COVERED = "That material is not included here, and the licence below does not cover it."
SOURCES = {
    **dict.fromkeys(("01", "02"), f"{LECTURE}, and {NOTE}"),
    **dict.fromkeys(("03", "04", "05"), LECTURE),
    **dict.fromkeys(("06", "07", "08"), NOTE),
}


class Credit(NamedTuple):
    byline: str  # plain text
    sources: str = ""  # HTML


def credit_of(notebook: Any, author: str) -> Credit:
    """`author` is that of the course, and may be empty."""
    paragraphs = paragraphs_of(notebook)
    record = _record()
    ours = paragraphs & set().union(*record.values())
    if not ours:
        return Credit(f"By {author}" if author else "")
    original = max(record, key=lambda number: len(paragraphs & record[number]))
    if 2 * len(ours) < len(paragraphs):
        return Credit(f"{f'By {author}, with' if author else 'With'} parts of a lesson by {US}")
    byline = f"By {US}" if ours == paragraphs else f"Adapted from a lesson by {US}"
    if original not in SOURCES:
        return Credit(byline)
    return Credit(byline, f"The ideas of this lesson follow {SOURCES[original]}. {NOT_COVERED}")


def paragraphs_of(notebook: Any) -> set[str]:
    """A checksum of each long line of the students' text."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "markdown" and slide_type(cell) != "notes"]
    lines = [line.strip() for cell in cells for line in cell.source.splitlines()]
    return {checksum(line.encode())[:9] for line in lines if len(line) >= SHORTEST}


@cache
def _record() -> dict[str, set[str]]:
    """The checksums, by the number of the lesson."""
    return {number: set(text.split()) for number, text in json.loads(RECORD.read_bytes()).items()}


def record_lessons(folder: Path) -> None:
    record = _record()
    for path in (folder / name for name in LESSONS if (folder / name).is_file()):
        record.setdefault(path.name[:2], set()).update(paragraphs_of(nbformat.read(path, as_version=4)))
    texts = {number: " ".join(sorted(record[number])) for number in sorted(record)}
    RECORD.write_text(json.dumps(texts, indent=0) + "\n", encoding="ascii")


if __name__ == "__main__":
    record_lessons(ORIGINALS)
