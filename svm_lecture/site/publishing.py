"""Moving a finished site into its folder, without touching any file that an export did not write."""

import filecmp
import hashlib
from contextlib import suppress
from pathlib import Path

from lecture_lib.course.faults import Refusal

from ..files import files_in

MANIFEST = ".svm-lecture-site"  # a line for each file written: its SHA-256, a space, its path
SYSTEM_FILES = ("lost+found", "desktop.ini", "Thumbs.db")


def _entry(content: bytes, file: Path) -> str:
    return f"{hashlib.sha256(content).hexdigest()} {file.as_posix()}"


def _is_unchanged(out: Path, file: Path, written: set[str]) -> bool:
    """Other line endings are not an edit. Git changes them in a clone that has no .gitattributes."""
    content = (out / file).read_bytes()
    if _entry(content, file) in written:
        return True
    unix = content.replace(b"\r\n", b"\n")
    return any(_entry(version, file) in written for version in (unix, unix.replace(b"\n", b"\r\n")))


def _written(out: Path) -> set[str]:
    return set((out / MANIFEST).read_text(encoding="utf-8").splitlines() if (out / MANIFEST).exists() else ())


def listed_files(out: Path) -> set[Path]:
    """The files that the last export wrote into `out`."""
    return {Path(line.partition(" ")[2]) for line in _written(out)}


def _earlier_files(out: Path) -> dict[Path, bool]:
    """Each file of the earlier export that is still in `out`, and whether it is unchanged."""
    written = _written(out)
    return {
        file: _is_unchanged(out, file, written)
        for file in listed_files(out)
        if (out / file).is_file() and (out / file).resolve().is_relative_to(out.resolve())
    }


def _in_the_way(file: Path) -> Refusal:
    return Refusal(f"{file} was changed or added since the last export. Move it away first.")


def _is_empty(folder: Path) -> bool:
    """A new repository has hidden files, and systems add some files of their own."""
    return all(path.name.startswith(".") or path.name in SYSTEM_FILES for path in folder.iterdir())


def check_destination(out: Path) -> None:
    """Refuse now what `publish` might refuse after minutes of work."""
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file. Choose a new folder.")
    if out.exists() and not _is_empty(out) and not (out / MANIFEST).is_file():
        raise Refusal(f"{out} holds other files, and is not an earlier export. Choose a new or empty folder.")
    for file, unchanged in _earlier_files(out).items():
        if not unchanged:
            raise _in_the_way(out / file)


def publish(site: Path, out: Path) -> list[Path]:
    """Replace the earlier export's files with those of `site`, and return those that are now gone.

    Added or edited files stay.
    """
    out.mkdir(exist_ok=True)
    ours = {file for file, unchanged in _earlier_files(out).items() if unchanged}
    new = list(map(Path, files_in(site)))
    for file in new:
        if (
            (out / file).exists()
            and file not in ours
            and not filecmp.cmp(site / file, out / file, shallow=False)
        ):
            raise _in_the_way(out / file)
    entries = {_entry((site / file).read_bytes(), file) for file in new}

    # Whatever needs disk space comes before the first file is replaced.
    both = site / f"{MANIFEST}.both"
    final = site / f"{MANIFEST}.final"
    both.write_text("\n".join(sorted(_written(out) | entries)), encoding="utf-8")
    final.write_text("\n".join(sorted(entries)), encoding="utf-8")
    both.replace(out / MANIFEST)  # this list is true even if we are stopped half-way
    for file in new:
        (out / file).parent.mkdir(parents=True, exist_ok=True)
    for file in new:
        (site / file).replace(out / file)
    removed = sorted(ours.difference(new))
    for file in removed:
        (out / file).unlink()
        with suppress(OSError):  # stop at the first folder that is not empty
            for folder in file.parents[:-1]:
                (out / folder).rmdir()
    final.replace(out / MANIFEST)
    return removed
