"""The file in which a course folder records which versions of each file it was given."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .files import files_in
from .fingerprints import fingerprint

RECORD = ".svm-lecture-copies"


@dataclass
class Entry:
    """`versions` has the fingerprint of each version, and whether an instructor's edition gave it."""

    versions: dict[str, bool] = field(default_factory=dict)
    is_our_copy: bool = False  # whether the file itself was once one of these versions


Record = dict[str, Entry]


def read_record(folder: Path) -> Record:
    """Without a readable record, no file counts as unchanged."""
    try:
        files = json.loads((folder / RECORD).read_bytes())["files"]
        return {name: Entry(dict(entry["versions"]), entry["is_our_copy"]) for name, entry in files.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def as_bytes(record: Record) -> bytes:
    files = {name: asdict(entry) for name, entry in record.items()}
    return json.dumps({"version": 1, "files": files}, indent=1, sort_keys=True).encode()


def record_of_edition(published: Path) -> Record:
    """For the zip file. A student who works in VS Code may not run the command until the next edition."""
    return {name: Entry({fingerprint(path): True}, True) for name, path in files_in(published).items()}
