"""Dividing the wheel of SciPy, so that a page downloads most of it only when a cell needs it."""

from copy import copy
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile


class SciPyParts(NamedTuple):
    """The panels need only `scipy.linalg`, which is a quarter of SciPy."""

    with_linalg: bytes
    rest: bytes
    modules_of_rest: list[str]


def split_scipy(wheel: Path) -> SciPyParts:
    with ZipFile(wheel) as archive:
        paths = [name.split("/") for name in archive.namelist()]
        subpackages = {path[1] for path in paths if path[0] == "scipy" and path[2:] == ["__init__.py"]}
        later = sorted(name for name in subpackages - {"linalg"} if not name.startswith("_"))
        folders = tuple(f"scipy/{name}/" for name in later)
        first = [name for name in archive.namelist() if not name.startswith(folders)]
        rest = [name for name in archive.namelist() if name.startswith(folders)]
        return SciPyParts(
            _part_of(archive, first), _part_of(archive, rest), [f"scipy.{name}" for name in later]
        )


def _part_of(archive: ZipFile, names: list[str]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w") as part:
        for name in names:
            member = copy(archive.getinfo(name))  # writing changes it
            part.writestr(member, archive.read(name))
    return content.getvalue()
