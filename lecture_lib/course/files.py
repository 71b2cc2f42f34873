"""Listing, copying and naming the files of an export."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from .folder import is_by_product
from .notebooks import PACKAGE

Files = dict[str, Path]  # each file under its relative name, with forward slashes


def files_in(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def library_files(*, without: Sequence[str] = ()) -> Files:
    """The running library, without these folders, and without our notebooks, which have speaker notes."""

    def is_wanted(parts: list[str]) -> bool:
        is_stray = any(part.startswith((".", "__pycache__")) or is_by_product(part) for part in parts)
        return not is_stray and parts[0] not in ("notebooks", *without)

    files = files_in(PACKAGE)
    return {f"{PACKAGE.name}/{name}": path for name, path in files.items() if is_wanted(name.split("/"))}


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
