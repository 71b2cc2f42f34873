"""Listing, copying and naming the files of an export."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from lecture_lib.course.folder import is_by_product
from lecture_lib.course.notebooks import PACKAGE

Files = dict[str, Path]  # each file under its relative name, with forward slashes

COMMAND = Path(__file__).resolve().parent


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def package_files(package: Path, *, without: str = "") -> Files:
    """A running package, without this folder, and without our notebooks, which have speaker notes."""

    def is_wanted(parts: list[str]) -> bool:
        is_stray = any(part.startswith((".", "__pycache__")) or is_by_product(part) for part in parts)
        return not is_stray and parts[0] not in ("notebooks", without)

    files = files_in(package)
    return {f"{package.name}/{name}": path for name, path in files.items() if is_wanted(name.split("/"))}


def library_files() -> Files:
    """What a notebook imports."""
    return package_files(PACKAGE, without="course")


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    """Unlike `shutil.copytree`, this stops at the first error, and copies no permissions."""
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def write_with_checksum(path: Path, content: bytes) -> str:
    """Return the file's name. It gets the checksum, so that no browser uses an earlier export's file."""
    named = path.with_stem(f"{path.stem}-{checksum(content)}")
    named.write_bytes(content)
    return named.name
