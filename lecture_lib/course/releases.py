"""Which release of the course is installed, and how two releases are ordered."""

import re
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from .folder import SETTINGS

LABEL = "course."  # in the version of an edition's wheel, followed by the number of its release


class Release(NamedTuple):
    """An edition has no speaker notes, and our lessons lack its changes. So neither replaces the other."""

    is_edition: bool
    number: str  # the time of an edition's export, or else the version of the package


def new_edition() -> Release:
    """It is named by the time, because a checksum could not tell an older wheel from a newer one."""
    return Release(True, f"{datetime.now(UTC):%Y%m%d%H%M%S}")


def installed_release(originals: Path) -> Release:
    public, _, local = version("svm-lecture").partition("+")
    exported = re.match(rf"{re.escape(LABEL)}(\d+)", local)
    return Release((originals / SETTINGS).is_file(), exported[1] if exported else public)
