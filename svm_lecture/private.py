"""Writing files that students must not read, without replacing any file."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, read_course
from lecture_lib.course.notebooks import PACKAGE

from .files import COMMAND
from .site.bundle import LICENCE
from .site.publishing import MANIFEST

IS_A_SITE = "is an exported site"


def check_private(out: Path, course_folder: Path) -> None:
    """`out` must be a folder that no site has, and that no export would put on one."""
    nearest = next((path for path in (out, *out.parents) if path.exists()), out)
    if nearest.is_file():
        raise Refusal(f"{nearest} is a file. Choose a folder.")
    if not os.access(nearest, os.W_OK):  # say so now, and not after the notebooks have run
        raise Refusal(f"Nothing can be written in {nearest}. Choose another folder.")
    check_unpublished(out, course_folder, "the answers")


def check_unpublished(out: Path, course_folder: Path, secret: str, replaces_site: bool = False) -> None:
    for folder, reason in _public_folders(out, course_folder):
        if _is_inside(out, folder) and not (replaces_site and (folder, reason) == (out, IS_A_SITE)):
            raise Refusal(
                f"Nothing was written, because students could read {secret}: {folder} {reason}. "
                "Choose a folder outside it."
            )


def write_new(out: Path, files: Mapping[str, bytes]) -> None:
    """Write all of these files, or none of them."""
    out.mkdir(parents=True, exist_ok=True)
    written = []
    try:
        for name, content in files.items():
            with (out / name).open("xb") as file:
                written.append(out / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        raise


def _public_folders(out: Path, course_folder: Path) -> Iterator[tuple[Path, str]]:
    around = [out, *out.parents]
    for folder in around:
        # A copy of a site may lack its hidden files.
        if os.path.exists(folder / MANIFEST) or all(
            os.path.exists(folder / name) for name in ("index.html", LICENCE)
        ):
            yield folder, IS_A_SITE
    for folder in [course_folder, *(each for each in around if os.path.isfile(each / SETTINGS))]:
        for name in read_course(folder).files:
            yield (folder / name).resolve(), f"is published, because {folder / SETTINGS} lists it"
    for package in (PACKAGE, COMMAND):
        yield package, "is a part of the package that each export publishes"


def _is_inside(path: Path, folder: Path) -> bool:
    """On some disks, two paths that differ in their capitals are the same folder."""
    existing = [each for each in (path, *path.parents) if each.exists()]
    return path.is_relative_to(folder) or (folder.exists() and any(map(folder.samefile, existing)))
