"""Moving a finished site into its folder, without touching any file that an export did not write."""

import hashlib
from pathlib import Path

from .notebooks import Refusal

MANIFEST = ".svm-lecture-site"  # a line for each file written: its SHA-256, a space, its path


def _files(folder: Path) -> list[Path]:
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]


def _entry(folder: Path, file: Path) -> str:
    return f"{hashlib.sha256((folder / file).read_bytes()).hexdigest()} {file.as_posix()}"


def _written(out: Path) -> set[str]:
    return set((out / MANIFEST).read_text(encoding="utf-8").splitlines() if (out / MANIFEST).exists() else ())


def _in_the_way(file: Path) -> Refusal:
    return Refusal(f"{file} was changed or added since the last export. Move it away first.")


def check_destination(out: Path) -> None:
    """Refuse now what `publish` might refuse after minutes of work."""
    if out.exists() and not out.is_dir():
        raise Refusal(f"{out} is a file. Choose a new folder.")
    if out.exists() and any(out.iterdir()) and not (out / MANIFEST).is_file():
        raise Refusal(f"{out} holds other files, and is not an earlier export. Choose a new or empty folder.")
    written = _written(out)
    for file in (Path(line.partition(" ")[2]) for line in written):
        if (out / file).is_file() and _entry(out, file) not in written:
            raise _in_the_way(out / file)


def publish(site: Path, out: Path) -> None:
    """Replace the earlier export's files with those of `site`. Added or edited files stay."""
    out.mkdir(exist_ok=True)
    manifest, written = out / MANIFEST, _written(out)
    names = {line.partition(" ")[2] for line in written}
    ours = {file for file in _files(out) if file.as_posix() in names and _entry(out, file) in written}
    new = _files(site)
    for file in new:
        if (out / file).exists() and file not in ours:
            raise _in_the_way(out / file)
    entries = {_entry(site, file) for file in new}
    manifest.write_text("\n".join(sorted(written | entries)), encoding="utf-8")  # true if stopped half-way
    for file in new:
        (out / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).replace(out / file)
    for file in ours.difference(new):
        (out / file).unlink()
    manifest.write_text("\n".join(sorted(entries)), encoding="utf-8")
