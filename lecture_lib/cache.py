"""Keeping a slow result from one frame to the next."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .snapshots import Snapshot, snapshot_of

Result = TypeVar("Result")


class Cached(Generic[Result]):
    """A function that keeps its last result.

    Unlike `functools.cache`, it accepts arrays and tables as arguments, and notices a change in place.
    """

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self._snapshot_of_result: Snapshot | None = None

    def __call__(self, *arguments: Any) -> Result:
        return self._result_for(arguments, snapshot_of(arguments))

    def unless_hurried(self, *arguments: Any, hurry: bool) -> Result | None:
        """The result, or None if it is not computed yet and the frame is in a hurry."""
        snapshot = snapshot_of(arguments)
        if hurry and not self._has_result_for(snapshot):
            return None
        return self._result_for(arguments, snapshot)

    def _result_for(self, arguments: tuple[Any, ...], snapshot: Snapshot | None) -> Result:
        if not self._has_result_for(snapshot):
            self._result = self._function(*arguments)
            self._snapshot_of_result = snapshot
        return self._result

    def _has_result_for(self, snapshot: Snapshot | None) -> bool:
        return snapshot is not None and snapshot == self._snapshot_of_result
