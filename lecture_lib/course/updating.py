"""Bringing one file of a course folder up to date.

Every file is written whole or not at all, and the record says that a version was given only after it was.
So a command that is killed loses nothing, and the next one finishes its work.
"""

import glob
import os
from collections.abc import Callable, Iterator
from enum import Enum
from hashlib import sha256
from itertools import count
from pathlib import Path

from .fingerprints import fingerprint, may_come_from, outline
from .folder import NEW_VERSION
from .record import UNKNOWN_RELEASE, Entry
from .releases import Release
from .writing import write_whole

EARLIER = "earlier-versions"
STAY = "so they stay as they are. The new version of each is beside it:"


class Outcome(Enum):
    ADDED = "These files were added:"
    UPDATED = (
        "These files were updated, because you had not changed them. "
        f"The folder {EARLIER} has them as they were, with their outputs:"
    )
    EDITED = f"You have changed these files, {STAY}"
    UNKNOWN = f"There is no record of whether you have changed these files, {STAY}"
    OTHER_EDITION = f"These files come from another edition of the course than the installed one, {STAY}"
    OLDER = (
        "The installed course is older than the one that this folder was given, so install the newest one "
        "again. To use the older version of a file, move your own file away. These files stay as they are:"
    )


class Update:
    """Of the file `name`. `outcome` says what `apply` will do, and is None if there is nothing to report."""

    def __init__(self, folder: Path, name: str, originals: Path, release: Release, entry: Entry) -> None:
        self._folder = folder
        self._name = name
        self._copy = folder / name
        self._original = originals / name
        self._entry = entry
        self._present = fingerprint(self._original)
        self._origin = entry.origin_of(self._present, release)
        self._found = _fingerprint_of_file(self._copy)
        self._migrate_entry()
        self.outcome = self._outcome(release)

    def apply(self, save_record: Callable[[], None]) -> Path:
        """Return the file that the user should be told of. It changes the entry, which the caller saves."""
        entry = self._entry
        if self.outcome is Outcome.OLDER:
            return self._copy
        is_in_place = self.outcome in (Outcome.ADDED, Outcome.UPDATED) or self._found == self._present
        place = self._copy
        if self.outcome:
            place = self._copy if is_in_place else self._place_beside()
            self._put(place, save_record)
        if self.outcome is Outcome.ADDED:  # if the user has gone back, the newer versions count as new again
            for version in entry.newer_than(self._origin):
                del entry.versions[version]
        entry.versions[self._present] = self._origin
        entry.is_our_copy |= is_in_place
        if is_in_place or self.outcome:
            self._retire_new_versions(but=place)
        return place

    def _migrate_entry(self) -> None:
        """Version 1 of the record has no outlines. The files that its updates replaced may still be there."""
        known = self._entry.versions.get(self._present)
        if known and known.release == UNKNOWN_RELEASE and not any(self._new_versions()):
            path = self._folder / EARLIER / self._name
            kept = path.parent.glob(f"{glob.escape(path.stem)}-{'[0-9a-f]' * 8}{path.suffix}")
            earlier = [file for file in kept if self._is_outdated(file)]
            self._entry.place = self._name if earlier else ""
            self._entry.replaced = sorted(set(map(outline, earlier)))

    def _outcome(self, release: Release) -> Outcome | None:
        entry = self._entry
        if not os.path.lexists(self._copy):
            return Outcome.ADDED
        if self._found == self._present:
            return None
        if entry.newer_than(self._origin):
            return Outcome.OLDER
        known = entry.versions.get(self._found)
        if known and known.is_edition == release.is_edition:
            return Outcome.UPDATED
        if entry.is_latest(self._present) and not self._was_overwritten():
            return None
        if known:
            return Outcome.OTHER_EDITION
        return Outcome.EDITED if entry.is_our_copy else Outcome.UNKNOWN

    def _was_overwritten(self) -> bool:
        """An editor that had a file open during its update can save the earlier version over the new one."""
        if any(map(self._is_outdated, self._new_versions())):
            return True
        place = self._folder / self._entry.place
        if _fingerprint_of_file(place) in ("", self._present):
            return False
        return may_come_from(outline(place), self._entry.replaced, rather_than=outline(self._original))

    def _place_beside(self) -> Path:
        """The first name that holds nobody's work."""
        endings = (NEW_VERSION if number == 1 else f"{NEW_VERSION}-{number}" for number in count(1))
        places = (self._copy.with_stem(self._copy.stem + ending) for ending in endings)
        return next(place for place in places if not os.path.lexists(place) or self._is_unchanged(place))

    def _put(self, place: Path, save_record: Callable[[], None]) -> None:
        entry = self._entry
        name = place.relative_to(self._folder).as_posix()
        replaced = entry.replaced if name == entry.place else []
        if self._is_outdated(place):
            self._keep_earlier_version(place)
            replaced = sorted({*replaced, outline(place)})
            entry.place, entry.replaced = name, replaced
            save_record()  # now, because the outline cannot be made once the file is replaced
        if not os.path.lexists(place) or self._is_outdated(place):
            write_whole(place, self._original.read_bytes(), self._folder)
        entry.place, entry.replaced = name if replaced else "", replaced

    def _new_versions(self) -> Iterator[Path]:
        return self._copy.parent.glob(f"{glob.escape(self._copy.stem)}{NEW_VERSION}*{self._copy.suffix}")

    def _retire_new_versions(self, but: Path) -> None:
        """Those that are no longer needed, unless the user has worked in them."""
        newer = self._entry.newer_than(self._origin)
        for place in set(self._new_versions()) - {but}:
            if self._is_unchanged(place) and fingerprint(place) not in newer:
                self._keep_earlier_version(place)
                place.unlink(missing_ok=True)

    def _is_unchanged(self, place: Path) -> bool:
        return _fingerprint_of_file(place) in (self._present, *self._entry.versions)

    def _is_outdated(self, place: Path) -> bool:
        return _fingerprint_of_file(place) in self._entry.versions.keys() - {self._present}

    def _keep_earlier_version(self, place: Path) -> None:
        """Its outputs may be all that remains of a student's results, such as a report on an upload."""
        content = place.read_bytes()
        if content != self._original.read_bytes():
            path = self._folder / EARLIER / self._name
            kept = path.with_stem(f"{path.stem}-{sha256(content).hexdigest()[:8]}")
            write_whole(kept, content, self._folder)


def _fingerprint_of_file(path: Path) -> str:
    """A link is the user's own arrangement, so it never counts as our unchanged copy."""
    return fingerprint(path) if path.is_file() and not path.is_symlink() else ""
