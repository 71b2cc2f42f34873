"""A problem to solve on paper, which the student can repeat with other numbers."""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from zlib import crc32

import numpy as np

from ..mime import Description
from .card import check_text, inline
from .problem_card import problem_card
from .version import Version, checksum

SHOWN = 12  # versions in one output
PATIENCE = 1000  # after so many draws in a row with no new version, we assume that there is none

Draw = Callable[[np.random.Generator], Version | None]


class Problem:
    """`draw(rng)` returns a `Version`, or None to reject its numbers. `name` says the topic."""

    def __init__(self, name: str, draw: Draw, decimals: int = 3) -> None:
        if not isinstance(name, str) or not name.strip() or not callable(draw):
            raise TypeError("Write Problem(name, draw), where draw is a function of a random generator.")
        if decimals not in range(1, 7):
            raise ValueError(f"decimals must be a whole number from 1 to 6, but it is {decimals!r}.")
        check_text(name)
        self.name = name
        self.draw = draw
        self.decimals = decimals
        self.tolerance = 0.5 / 10**decimals
        self._lesson = ""
        first = next(self._distinct(), None)
        if first is None:
            raise ValueError(
                f'All of {PATIENCE} draws of "{name}" were rejected. A draw is rejected if the function '
                "returns None, or if an answer is not finite, or is too small for the problem's `decimals`."
            )
        first.describe(self.tolerance)  # a formula that cannot be shown fails here, as it does in a quiz

    def for_review(self, lesson: str) -> "Problem":
        """The problem with other numbers. It shows its name and `lesson` only after it is answered."""
        check_text(lesson)
        problem = copy(self)
        problem._lesson = lesson
        return problem

    def versions(self, count: int = SHOWN, seed: int | None = None) -> list[Version]:
        """Distinct versions, or all of them if there are fewer. With a seed, none that a student can see."""
        if seed is not None:
            public = {version.key for version in islice(self._distinct(), 2 * SHOWN)}
            return list(islice((each for each in self._distinct(seed) if each.key not in public), count))
        if not self._lesson:
            return list(islice(self._distinct(), count))
        versions = list(islice(self._distinct(), SHOWN + count))
        return (versions[SHOWN:] + versions[:SHOWN])[:count]

    def _distinct(self, *seed: int) -> Iterator[Version]:
        rng = np.random.default_rng([crc32(self.name.encode()), len(seed), *seed])
        values: dict[str, list[float]] = {}
        failures = 0
        while failures < PATIENCE:
            failures += 1
            version = self._accepted(rng)
            if version is None:
                continue
            if version.key not in values:
                values[version.key] = version.values
                failures = 0
                yield version
            elif not np.allclose(values[version.key], version.values, rtol=0, atol=self.tolerance):
                raise ValueError(
                    f'Two draws of "{self.name}" have the same statement and different answers. '
                    f"Put every number that the answers depend on into the statement: {version.statement}"
                )

    def _accepted(self, rng: np.random.Generator) -> Version | None:
        version = self.draw(rng)
        if version is None:
            return None
        if not isinstance(version, Version):
            raise TypeError(f'The function of "{self.name}" must return a Version, or None to reject a draw.')
        return version if all(answer.can_be_checked(self.tolerance) for answer in version.answers) else None

    def describe(self, count: int = SHOWN, seed: int | None = None) -> Description:
        """For the command: see `Problem` in page/described.d.ts. The arguments are those of `versions`."""
        (first,) = self.versions(1)
        places = "decimal place" if self.decimals == 1 else "decimal places"
        return {
            "kind": "problem",
            "id": checksum(self.name, self._lesson, first.key, str(first.values)),
            "name": inline(self.name),
            "lesson": inline(self._lesson),
            "tolerance": self.tolerance,
            "accuracy": f"Give exact numbers, or round them to {self.decimals} {places}.",
            "versions": [version.describe(self.tolerance) for version in self.versions(count, seed)],
        }

    def __repr__(self) -> str:
        return f"<Problem: {self.name}>"

    def _repr_html_(self) -> str:
        return problem_card(self.describe())
