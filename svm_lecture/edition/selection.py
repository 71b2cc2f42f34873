"""Which notebooks and files of a course folder are published, and what the instructor is told of the rest."""

from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course, is_link, listed
from lecture_lib.course.notebooks import LESSONS

from .solutions import private_part_of


def default_notebooks(course: Course) -> list[Path]:
    """Those that the settings list, or else our lessons. Any other notebook may be an exam."""
    if course.notebooks is not None:
        return course.notebook_paths()
    found = listed(course.folder)
    lessons = [path for path in found if path.name in LESSONS]
    if found and not lessons:
        raise Refusal(f"That folder has none of the original lessons. {_not_published(found)}")
    return lessons


def check_files(course: Course) -> None:
    for name in course.file_names():
        if not (course.folder / name).is_file():
            raise Refusal(f"{SETTINGS} lists the file {name}, but it is not in {course.folder}.")
        if name.lower().endswith(".ipynb"):  # as a plain file, it would keep its speaker notes
            raise Refusal(f"The files in {SETTINGS} include {name}. List a notebook under notebooks instead.")
        if part := private_part_of(course.folder / name):
            raise Refusal(
                f"The files in {SETTINGS} include {name}, which holds {part}, so nothing was written. "
                "Remove that part, or keep this file out of the listed files and folders."
            )


def describe_selection(course: Course, notebooks: list[Path]) -> list[str]:
    """What the instructor may not expect: what is left out, and what comes from another place."""
    chosen = {path.resolve() for path in notebooks}
    others = [path for path in listed(course.folder) if path.resolve() not in chosen]
    lines = [_not_published(others)] if others else []
    if skipped := course.skipped_files():
        lines.append("These files are in a listed folder, but are not published:")
        lines += [f"  {name} {reason}." for name, reason in skipped.items()]
        lines.append(f"To publish one of them, list it by its own name under files in {SETTINGS}.")
    for name in course.files:
        if is_link(course.folder / name):
            target = (course.folder / name).resolve()
            lines.append(f"{SETTINGS} lists the link {name}, so {target} is published under that name.")
    return lines


def how_to_list(name: str) -> str:
    return f'Students get only the files that {SETTINGS} lists. Add "{name}" there, as in files = ["{name}"].'


def _not_published(notebooks: list[Path]) -> str:
    names = "".join(f"\n  {path.name}" for path in notebooks)
    return (
        f"These notebooks are not published:{names}\n"
        f"To choose the notebooks, list them under notebooks in {SETTINGS}, or name them in the command."
    )
