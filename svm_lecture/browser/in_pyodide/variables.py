"""The variables that a cell of a page started from, so that it can start from them again."""

import random
from collections.abc import Callable
from types import GeneratorType
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from traitlets import HasTraits

from lecture_lib.live.panel import Panel
from lecture_lib.snapshots import Snapshot, snapshot_of

ON_SCREEN = (Panel, Artist, HasTraits)  # a copy of a panel, a figure or a widget would be shown nowhere


class Variables:
    """The values of some names at one moment, and the state of the global random generators."""

    def __init__(self, names: dict[str, Any], earlier: "Variables | None") -> None:
        self._values = dict(names)
        self._random_states = random.getstate(), np.random.get_state()  # noqa: NPY002
        self._snapshots: dict[str, Snapshot] = {}
        known = earlier._snapshots if earlier else {}
        for name, value in names.items():
            if snapshot := snapshot_of(value, ON_SCREEN):
                # A large table that does not change takes memory only once.
                self._snapshots[name] = known[name] if snapshot == known.get(name) else snapshot

    @property
    def can_be_restored(self) -> bool:
        """A generator can be neither copied nor turned back."""
        return not any(isinstance(value, GeneratorType) for value in self._values.values())

    def restored(self) -> dict[str, Any]:
        """The same objects, and a copy of the earlier contents in place of each one that has changed."""
        return self._rebuilt(lambda value, snapshot: snapshot_of(value, ON_SCREEN) != snapshot)

    def copied(self) -> dict[str, Any]:
        """Values that can be changed with no effect on the lesson."""
        return self._rebuilt(lambda value, snapshot: True)

    def _rebuilt(self, needs_copy: Callable[[Any, Snapshot], bool]) -> dict[str, Any]:
        random.setstate(self._random_states[0])
        np.random.set_state(self._random_states[1])  # noqa: NPY002
        copies = {}  # two names for one object keep sharing it
        for name, snapshot in self._snapshots.items():
            value = self._values[name]
            if id(value) not in copies and needs_copy(value, snapshot):
                copies[id(value)] = snapshot.copy()
        return {name: copies.get(id(value), value) for name, value in self._values.items()}
