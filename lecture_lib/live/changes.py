"""Noticing what an `update` has changed in a figure, so that a lesson need not declare it.

Matplotlib marks an artist as `stale` when it is given new data, but that is not enough. A legend is not
marked when one of its texts changes, and nothing is marked by `annotation.xy = …` or by `view_init`.
"""

from operator import is_

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.text import Text


class Snapshot:
    """An artist as it was last painted, with the artists of which it consists."""

    def __init__(self, artist: Artist) -> None:
        self._artist = artist
        self._parts = _with_parts(artist)
        self.renew()

    def renew(self) -> None:
        """Take the artist as unchanged. It must still consist of the same parts."""
        for part in self._parts:
            if part.stale:
                part.stale = False
        self._attributes = list(vars(self._artist).values())

    def differs(self) -> bool:
        return any(part.stale for part in self._parts) or _was_assigned(self._artist, self._attributes)


class AxesSnapshot:
    """What belongs to an axes itself, and not to the artists in it."""

    def __init__(self, ax: Axes) -> None:
        self._ax = ax
        self._geometry = _geometry(ax)
        ax.stale = False
        self._attributes = list(vars(ax).values())

    def differs(self) -> bool:
        self._ax.stale = False  # every artist in the axes sets this mark
        return _was_assigned(self._ax, self._attributes) or _geometry(self._ax) != self._geometry


def _was_assigned(artist: Artist, attributes: list[object]) -> bool:
    present = vars(artist).values()
    return len(present) != len(attributes) or not all(map(is_, present, attributes))


def _geometry(ax: Axes) -> tuple[bytes, bytes]:
    """Matplotlib changes these two boxes in place."""
    return ax.viewLim.get_points().tobytes(), ax.bbox.get_points().tobytes()


def _with_parts(artist: Artist) -> list[Artist]:
    """Some parts are not among the children, such as the arrow of an annotation or the text of a cell."""
    family = artist.findobj()
    held = [value for each in family for value in vars(each).values() if isinstance(value, (Text, Patch))]
    return list(dict.fromkeys(family + held))
