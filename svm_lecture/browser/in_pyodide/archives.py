"""Unpacking an archive, so that the bytecode from an earlier page still fits its modules."""

import os
import shutil
import tempfile
from pathlib import Path
from tarfile import TarError
from typing import Any
from zipfile import BadZipFile, ZipFile


def unpack(content: Any, name: str, folder: str) -> bool:
    """Unpack an ArrayBuffer, and return whether it was an archive, and not a page such as a login form."""
    with tempfile.NamedTemporaryFile() as file:
        content.to_file(file)  # with no copy in Python's memory, which never shrinks
        try:
            if name.endswith(".tar"):
                shutil.unpack_archive(file.name, folder, "tar")
            else:
                unzip(Path(file.name), folder)
        except (BadZipFile, TarError, shutil.ReadError):
            return False
    return True


def unzip(path: Path, folder: str) -> None:
    """Python trusts a module's bytecode if the source has the same date. So its date is its checksum."""
    with ZipFile(path) as archive:
        for member in archive.infolist():
            file = archive.extract(member, folder)
            if file.endswith(".py"):
                os.utime(file, (0, member.CRC >> 1))
