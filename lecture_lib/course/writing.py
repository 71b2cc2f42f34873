"""Writing a file of a course folder whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

PARTIAL = ".svm-lecture-partial"


def write_whole(path: Path, content: bytes, folder: Path) -> None:
    """Write under a name of our own first, so that half a notebook is never taken for a student's work."""
    partial = folder / f".{os.getpid()}{PARTIAL}"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def remove_abandoned_files(folder: Path) -> None:
    for partial in folder.glob(f".*{PARTIAL}"):
        with suppress(ValueError):
            if not psutil.pid_exists(int(partial.stem.removeprefix("."))):
                partial.unlink(missing_ok=True)
