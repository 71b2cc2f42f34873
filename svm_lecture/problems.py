"""The problems of a course, in versions that no student has seen. Both `exam` and `quizzes` take these."""

from collections.abc import Iterator
from math import log10
from pathlib import Path
from typing import Any

from lecture_lib.mime import Description

from .cells import descriptions
from .edition.edition import Edition
from .edition.staging import scratch_folder
from .extensions.questions import with_unpublished

# The key of a version is a checksum. An even one is for an LMS and an odd one is for an exam,
# so an exam has no version of a pool, whatever its seed is.
FOR_AN_LMS = 0
FOR_AN_EXAM = 1
SPARE = 20  # more draws, because the share of each use is a half only on average


def run_for_problems(
    edition: Edition, use: int, count: int, seed: int
) -> Iterator[tuple[Path, Any, list[Description]]]:
    """Each notebook after its run, and the problems that it is the first to show.

    A problem has about `count` versions for this use, or fewer if it can make no more.
    Saved outputs would not do, because they have only the published versions.
    """
    seen = set()
    with scratch_folder() as scratch:
        for path, notebook in edition.run(scratch / "notebooks", with_unpublished(2 * count + SPARE, seed)):
            new = []
            for problem in (each for cell in notebook.cells for each in descriptions(cell, "problem")):
                # The review of a problem has another ID, and two problems may have the same name.
                identity = (problem["name"], *(version["key"] for version in problem["versions"]))
                if identity not in seen:
                    seen.add(identity)
                    versions = [each for each in problem["versions"] if int(each["key"], 16) % 2 == use]
                    new.append(problem | {"versions": versions})
            yield path, notebook, new


def decimals_of(problem: Description) -> int:
    return round(-log10(2 * problem["tolerance"]))
