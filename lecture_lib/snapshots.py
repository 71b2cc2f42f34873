"""The contents of a value at one moment, which show whether it has been changed in place since then."""

import pickle
from io import BytesIO
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

DEFINITIONS = (FunctionType, type, ModuleType)  # pickle refuses many of these, such as a lambda


class Snapshot(NamedTuple):
    """Values with equal snapshots are equal."""

    pickled: bytes
    set_aside: list[object]

    def copy(self) -> Any:
        """A new value with these contents. It shares only what was set aside."""
        return _Unpickler(self).load()


def snapshot_of(value: Any, set_aside: tuple[type, ...] = ()) -> Snapshot | None:
    """None if the value cannot be pickled. Definitions, and objects of these types, are not looked into."""
    data = BytesIO()
    pickler = _Pickler(data, DEFINITIONS + set_aside)
    try:
        pickler.dump(value)
    except Exception:  # an object's own code for pickling may raise anything
        return None
    return Snapshot(data.getvalue(), pickler.set_aside)


class _Pickler(pickle.Pickler):
    def __init__(self, file: BytesIO, kinds: tuple[type, ...]) -> None:
        super().__init__(file, protocol=4)  # a later protocol tells a read-only array from a writable one
        self._kinds = kinds
        self.set_aside: list[object] = []

    def persistent_id(self, value: Any) -> int | None:
        if not isinstance(value, self._kinds):
            return None
        self.set_aside.append(value)
        return len(self.set_aside) - 1


class _Unpickler(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(BytesIO(snapshot.pickled))
        self._set_aside = snapshot.set_aside

    def persistent_load(self, position: int) -> object:
        return self._set_aside[position]
