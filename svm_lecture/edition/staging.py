"""Places for unfinished work, so that a command that fails leaves its destination as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from lecture_lib.course.faults import Refusal

BUILDING = ".svm-lecture-building-"  # followed by the process ID of the command


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A folder for what is not published. It is outside the destination, because a kill leaves it behind."""
    with TemporaryDirectory(prefix="svm-lecture-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


@contextmanager
def staging_folder(out: Path) -> Iterator[Path]:
    """A hidden folder for the results, which is removed afterwards. Only public files may be put there.

    It is inside `out`, so that publishing only renames files, even if `out` is a disk of its own.
    A folder from `tempfile` would give them owner-only permissions on Windows.
    """
    is_new = not out.exists()
    folder = out / f"{BUILDING}{os.getpid()}"
    try:
        shutil.rmtree(folder, ignore_errors=True)  # in a container, every command has the same ID
        folder.mkdir(parents=True)
        for other in set(out.glob(f"{BUILDING}*")) - {folder}:
            _remove_if_abandoned(other)
        (folder / ".gitignore").write_text("*\n", encoding="ascii")  # in case the command is killed
        (folder / "results").mkdir()
        yield folder / "results"
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # it is not empty if the export succeeded
                out.rmdir()


def _remove_if_abandoned(folder: Path) -> None:
    process = folder.name.removeprefix(BUILDING)
    if not process.isdecimal():
        return
    if psutil.pid_exists(int(process)):
        raise Refusal(f"Another export is writing to {folder.parent}. If none is running, delete {folder}.")
    shutil.rmtree(folder, ignore_errors=True)
