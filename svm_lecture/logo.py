"""The instructor's logo, for the pages and the slides."""

from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from .files import write_with_checksum

SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".gif", ".webp")  # what every browser shows


def logo_file(course: Course) -> Path | None:
    if not course.logo:
        return None
    path = course.folder / course.logo
    if path.suffix.lower() not in SUFFIXES:
        raise Refusal(
            f"{SETTINGS} names the logo {course.logo}, which a browser may not show. "
            f"Give a picture whose name ends in one of {', '.join(SUFFIXES)}."
        )
    if not path.is_file():
        raise Refusal(f"{SETTINGS} names the logo {course.logo}, but it is not in {course.folder}.")
    return path


def write_logo(logo: Path | None, site: Path) -> str:
    """Return its address, or an empty text if there is no logo."""
    return write_with_checksum(site / f"logo{logo.suffix.lower()}", logo.read_bytes()) if logo else ""
