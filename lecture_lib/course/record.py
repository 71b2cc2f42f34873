"""The file in which a course folder records which versions of each file it was given."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from packaging.version import Version

from .releases import Release

RECORD = ".svm-lecture-copies"
UNKNOWN_RELEASE = "0"  # version 1 of the record names none, so every other release is newer


@dataclass(frozen=True)
class Origin:
    """Where one version of a file came from."""

    is_edition: bool
    release: str  # the `number` of the latest release that had this version
    position: int = 0  # among the file's versions, in the order in which the folder first saw them

    def order(self) -> tuple[Version, int]:
        """The position orders the commits of a clone, which share one number."""
        return Version(self.release), self.position


@dataclass
class Entry:
    """What the folder was given of one file."""

    versions: dict[str, Origin] = field(default_factory=dict)  # by fingerprint
    is_our_copy: bool = False  # whether the file itself was once one of these versions
    # The name under which an update last replaced a version, and the outline of each that it replaced there.
    place: str = ""
    replaced: list[str] = field(default_factory=list)

    def origin_of(self, version: str, release: Release) -> Origin:
        """What the record should say about a version that this release has."""
        known = self.versions.get(version)
        if known and Version(known.release) >= Version(release.number):
            return known
        position = 1 + max((origin.position for origin in self.versions.values()), default=0)
        return Origin(release.is_edition, release.number, position)

    def newer_than(self, origin: Origin) -> set[str]:
        """An edition and the original lessons have no order."""
        return {
            version
            for version, other in self.versions.items()
            if other.is_edition == origin.is_edition and other.order() > origin.order()
        }

    def is_latest(self, version: str) -> bool:
        return version in self.versions and not self.newer_than(self.versions[version])


Record = dict[str, Entry]


def read_record(folder: Path) -> Record:
    """Without a readable record, no file counts as unchanged."""
    try:
        files = json.loads((folder / RECORD).read_bytes())["files"]
        return {name: _entry(stored) for name, stored in files.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _entry(stored: dict[str, Any]) -> Entry:
    versions = {version: _origin(origin) for version, origin in stored["versions"].items()}
    replaced = list(map(str, stored.get("replaced", [])))
    return Entry(versions, stored["is_our_copy"], str(stored.get("place", "")), replaced)


def _origin(stored: Any) -> Origin:
    if isinstance(stored, bool):  # version 1 of the record has only `is_edition`
        return Origin(stored, UNKNOWN_RELEASE)
    return Origin(stored["is_edition"], str(Version(stored["release"])), int(stored["position"]))


def as_bytes(record: Record) -> bytes:
    files = {name: asdict(entry) for name, entry in record.items()}
    return json.dumps({"version": 2, "files": files}, indent=1, sort_keys=True).encode()
