"""Keeping the presenter's copy, which has the speaker notes, apart from the public site."""

from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import Course

from ..private import check_unpublished
from .publishing import listed_files

NOTICE = Path("PRIVATE-COPY.txt")  # an export is private if its list of files has this one
TEXT = "This is the presenter's private copy, with the speaker notes. Do not publish it.\n"
IGNORE = Path(".gitignore")


def check_same_kind(out: Path, course: Course, notes: bool) -> None:
    """An export replaces only an earlier one of its own kind."""
    earlier = listed_files(out)
    if NOTICE in earlier and not notes:
        raise Refusal(
            f"{out} holds the private copy with the speaker notes, so nothing was written. "
            "To renew that copy, add --notes. For the public site, choose another folder."
        )
    if notes and earlier and NOTICE not in earlier:
        raise Refusal(
            f"{out} holds a public export, so nothing was written. Students could read the speaker notes "
            "there. Choose another folder for the private copy."
        )
    if notes:
        check_unpublished(out, course.folder, "the speaker notes", replaces_site=NOTICE in earlier)


def mark_as_private(site: Path, out: Path) -> None:
    """It also keeps the copy out of a git repository, unless the instructor has rules of their own there."""
    (site / NOTICE).write_text(TEXT, encoding="utf-8")
    if not (out / IGNORE).exists() or IGNORE in listed_files(out):
        (site / IGNORE).write_text("*\n", encoding="ascii")
