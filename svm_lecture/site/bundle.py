"""The whole course as one zip file, with a wheel of the library, because no package index has it."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from lecture_lib.course.faults import Refusal
from lecture_lib.course.fingerprints import fingerprint
from lecture_lib.course.notebooks import PACKAGE
from lecture_lib.course.record import RECORD, Entry, Origin, Record, as_bytes
from lecture_lib.course.releases import LABEL, Release, new_edition

from ..files import COMMAND, Files, checksum, copy_files, files_in, library_files, package_files
from ..rendering import Templates

ZIP_FOLDER = "course"
INSTRUCTIONS = "HOW-TO-RUN.txt"
LICENCE = "LICENSE-svm-lecture.txt"
METADATA = ("METADATA", "WHEEL", "licenses/LICENSE")
SHARED_DATA = "course/server/shared_data"  # pip puts it into the environment, as pyproject.toml explains


def licence_text() -> str:
    return _installed_metadata("licenses/LICENSE")


def pack_wheel(scratch: Path, published: Path, release: Release) -> Path:
    """A wheel of the library that is running, with this edition in place of our notebooks.

    Our own notebooks have speaker notes. In a clone, they are also the files that an instructor edits.
    """
    root = scratch / "unpacked"
    _unpack(root, package_files(PACKAGE) | package_files(COMMAND), [*METADATA, "entry_points.txt"])
    copy_files(files_in(published), root / PACKAGE.name / "notebooks")
    local_version = f"{LABEL}{release.number}"
    data = root / f"svm_lecture-{_version()}+{local_version}.data" / "data"
    shutil.copytree(root / PACKAGE.name / SHARED_DATA, data)
    return _pack(root, local_version, scratch)


def pack_library(scratch: Path, destination: Path) -> Path:
    """A wheel without the command. It requires only the extra "library", so pip upgrades nothing in Colab."""
    root = scratch / "unpacked"
    info = _unpack(root, library_files(), METADATA)
    installed = distribution("svm-lecture")
    fields = ("Metadata-Version", "Name", "Version", "License-Expression", "Requires-Python")
    lines = [f"{field}: {installed.metadata[field]}" for field in fields]
    needs = [need.partition(";") for need in installed.requires or []]
    lines += [f"Requires-Dist: {need}" for need, _, marker in needs if "library" in marker]
    (info / "METADATA").write_text("\n".join(lines) + "\n", encoding="utf-8")
    destination.mkdir()
    wheel = _pack(root, f"library.{_digest(root)}", destination)
    shutil.rmtree(scratch)
    return wheel


def _unpack(root: Path, files: Files, metadata: Sequence[str]) -> Path:
    """Lay out these files as a wheel holds them, and return the folder of its metadata."""
    copy_files(files, root)
    info = root / f"svm_lecture-{_version()}.dist-info"
    for name in metadata:
        (info / name).parent.mkdir(parents=True, exist_ok=True)
        (info / name).write_text(_installed_metadata(name), encoding="utf-8")
    return info


def _pack(root: Path, local_version: str, destination: Path) -> Path:
    """With a version of its own, pip does not take the wheel for one that is already installed."""
    command = [sys.executable, "-m", "wheel", "pack", "--local-version", local_version]
    result = subprocess.run([*command, "-d", destination, root], capture_output=True, errors="replace")
    if result.returncode:
        raise Refusal(f"The library's wheel could not be written. {result.stderr.strip().splitlines()[-1]}")
    (wheel,) = destination.glob("*.whl")
    return wheel


def _version() -> str:
    return distribution("svm-lecture").version.partition("+")[0]


def write_zip(destination: Path, published: Path, title: str, scratch: Path) -> str:
    """Write the zip file, and return the name of the wheel in it."""
    release = new_edition()
    wheel = pack_wheel(scratch, published, release)
    instructions = (
        Templates(__file__)
        .plain("how-to-run.txt.j2")
        .render(title=title, folder=ZIP_FOLDER, wheel=wheel.name)
    )
    with ZipFile(destination, "w", ZIP_DEFLATED) as archive:
        for name, path in (files_in(published) | {wheel.name: wheel}).items():
            archive.write(path, f"{ZIP_FOLDER}/{name}")
        archive.writestr(f"{ZIP_FOLDER}/{RECORD}", as_bytes(record_of_edition(published, release)))
        archive.writestr(f"{ZIP_FOLDER}/{INSTRUCTIONS}", instructions)
        archive.writestr(f"{ZIP_FOLDER}/{LICENCE}", licence_text())
    shutil.rmtree(scratch)
    return wheel.name


def record_of_edition(published: Path, release: Release) -> Record:
    """For the zip file. A student who works in VS Code may not run the command until the next edition."""
    origin = Origin(release.is_edition, release.number)
    return {name: Entry({fingerprint(path): origin}, True) for name, path in files_in(published).items()}


def _installed_metadata(name: str) -> str:
    text = distribution("svm-lecture").read_text(name)
    if text is None:
        raise Refusal(f"The installed svm-lecture has no {name} file. Install the package again.")
    return text


def _digest(folder: Path) -> str:
    content = b"".join(path.read_bytes() for path in files_in(folder).values())
    return f"h{checksum(content)[:8]}"  # a version would drop the leading zeros of a plain number
