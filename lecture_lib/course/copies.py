"""Giving a course folder its copies of the installed course, and saying what was done."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .folder import SETTINGS, read_course
from .notebooks import ORIGINALS
from .record import RECORD, Entry, Record, as_bytes, read_record
from .releases import installed_release
from .updating import STAY, Outcome, Update
from .writing import remove_abandoned_files, write_whole

HOW_TO_SWITCH = (
    "To use a new version, move your own file away, and give its name to the new version. "
    "To compare two notebooks, install nbdime and run nbdiff-web with their two names."
)
FAILED = "Warning: these files could not be brought up to date. The next start will try again:"


def hand_out(folder: Path) -> list[str]:
    """Add what `folder` lacks, update what nobody has changed, and say what was done.

    A file that cannot be read or written gives only a warning, because the user may need Jupyter to fix that.
    """
    lines: dict[Outcome, list[str]] = {outcome: [] for outcome in Outcome}
    errors: dict[str, OSError] = {}
    is_new = False
    try:
        folder.mkdir(parents=True, exist_ok=True)
        is_new = not any(folder.iterdir())
        if is_new or os.access(folder, os.W_OK):
            remove_abandoned_files(folder)  # first, because they take up space
            _update_files(folder, lines, errors)
    except OSError as error:
        errors[str(folder)] = error

    report = ["\n".join([outcome.value, *names]) for outcome, names in lines.items() if names]
    if is_new:
        report = [f"Copied {len(lines[Outcome.ADDED])} file(s) to {folder}."]
    if any(STAY in message for message in report):
        report.append(HOW_TO_SWITCH)
    if errors:
        reasons = [f"  {name}: {error.strerror or error}" for name, error in errors.items()]
        report.append("\n".join([FAILED, *reasons]))
    return report


def notice_of_updates(folder: Path) -> list[str]:
    """For a command that only reads the folder."""
    record = read_record(folder)
    release = installed_release(ORIGINALS)
    for name in _to_hand_out(folder):
        with suppress(OSError):  # the command reports this itself, if it needs the file
            outcome = Update(folder, name, ORIGINALS, release, record.get(name, Entry())).outcome
            if outcome not in (None, Outcome.ADDED, Outcome.OLDER):
                return [
                    f"The installed course has another version of {name}, and perhaps of other files. To get "
                    "the new versions, open this folder once with the command lab. Your changes are kept."
                ]
    return []


def _update_files(folder: Path, lines: dict[Outcome, list[str]], errors: dict[str, OSError]) -> None:
    """Add a line or an error for each file. An error does not stop the other files."""
    record = read_record(folder)
    release = installed_release(ORIGINALS)
    for name in _to_hand_out(folder):
        try:
            update = Update(folder, name, ORIGINALS, release, record.setdefault(name, Entry()))
            place = update.apply(lambda: _save(record, folder))
        except OSError as error:
            errors[name] = error
            continue
        if update.outcome:
            lines[update.outcome].append(f"  {name}" if place == folder / name else f"  {name}: {place.name}")
    _save(record, folder)


def _save(record: Record, folder: Path) -> None:
    if record != read_record(folder):
        write_whole(folder / RECORD, as_bytes(record), folder)


def _to_hand_out(folder: Path) -> Iterator[str]:
    """Everything in the installed course, unless the folder's own settings choose among it."""
    if (ORIGINALS / SETTINGS).is_file():
        yield SETTINGS  # first, because its new version may list more files
    original = read_course(ORIGINALS)
    own = read_course(folder)
    listed = [*(own.notebooks or ()), *own.files]
    for name in [path.name for path in original.notebook_paths()] + original.file_names():
        is_listed = any(map(PurePosixPath(name).is_relative_to, listed))
        if (own.notebooks is None or is_listed) and (ORIGINALS / name).is_file():
            yield name
