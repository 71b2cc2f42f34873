"""A figure that is painted once, and afterwards only where it changes."""

from io import BytesIO
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.spines import Spine
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from .changes import AxesSnapshot, Snapshot


class Canvas:
    """Keeps a background of the artists that never changed, and repaints the others over it."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self._agg = FigureCanvasAgg(figure)
        self._moving: set[Artist] = set()
        self._still: set[Artist] = set()
        self._background: Any = None
        self._dpi = 0.0
        self._snapshots: dict[Artist, Snapshot] = {}
        self._axes_snapshots: dict[Axes, AxesSnapshot] = {}
        self._boxes: dict[Artist, Bbox] = {}  # measuring a legend takes a tenth of a frame

    def settle(self) -> None:
        """Take everything now in the figure as unchanged."""
        self._take_snapshots(self._artists(), unchanged=set())

    def changed(self) -> set[Artist]:
        """The artists that were given new data since the last paint."""
        snapshots = self._snapshots
        return {each for each in self._artists() if each not in snapshots or snapshots[each].differs()}

    def paint(self) -> Image.Image:
        """The figure as it is now. The image shares the canvas's memory until the next paint."""
        artists = self._artists()
        changed = self.changed()
        self._moving = (self._moving | changed).intersection(artists)
        axes_changed = self.figure.dpi != self._dpi or self._axes_changed()
        if axes_changed or changed.intersection(self._outside_axes()):
            self._boxes.clear()
        foreground = self._foreground()
        in_foreground_axes = [a for ax in foreground if isinstance(ax, Axes) for a in ax.get_children()]
        still = set(artists).difference(foreground, in_foreground_axes)
        unchanged = set(artists) - changed
        if changed & still or still != self._still or axes_changed:
            self._still = still
            self._dpi = self.figure.dpi
            self._paint_background(foreground)
            unchanged.clear()  # painting can give an axis new ticks
        else:
            self._agg.restore_region(self._background)
        renderer = self._agg.get_renderer()
        for artist in foreground:
            artist.draw(renderer)
        self._take_snapshots(artists, unchanged)
        pixels = self._agg.buffer_rgba()
        return Image.frombuffer("RGBX", self._agg.get_width_height(), pixels, "raw", "RGBX", 0, 1)

    def _take_snapshots(self, artists: list[Artist], unchanged: set[Artist]) -> None:
        """Finding the parts of an artist is slow, so an unchanged one keeps its list of them."""
        earlier = self._snapshots
        self._snapshots = {each: earlier[each] if each in unchanged else Snapshot(each) for each in artists}
        for artist in unchanged:
            earlier[artist].renew()
        insets = [inset for ax in self.figure.axes for inset in ax.child_axes if isinstance(inset, Axes)]
        self._axes_snapshots = {ax: AxesSnapshot(ax) for ax in self.figure.axes + insets}

    def _axes_changed(self) -> bool:
        return any(snapshot.differs() for snapshot in self._axes_snapshots.values())

    def _artists(self) -> list[Artist]:
        return self._outside_axes() + [artist for ax in self.figure.axes for artist in ax.get_children()]

    def _outside_axes(self) -> list[Artist]:
        return [artist for artist in self.figure.get_children() if not isinstance(artist, Axes)]

    def _foreground(self) -> list[Artist]:
        """The artists that move and all that lie above them, in the order in which Matplotlib draws them."""
        loose = [
            a for a in self._outside_axes() if a is not self.figure.patch and not isinstance(a, SubFigure)
        ]
        foreground: list[Artist] = []
        repainted: list[Bbox] = []
        for part in sorted([*self.figure.axes, *loose], key=Artist.get_zorder):
            if not part.get_visible():
                continue
            box = self._box(part)
            if any(map(box.fully_overlaps, repainted)):  # such as the axes of `twinx`, or a figure's legend
                layers = [part]
            elif isinstance(part, Axes) and part.name != "rectilinear":
                layers = [part]  # a 3D or polar axes computes the places of its artists while it is drawn
            else:
                layers = self._moving_layers(part) if isinstance(part, Axes) else []
            if layers:
                foreground += layers
                repainted.append(box)
        return foreground

    def _box(self, part: Artist) -> Bbox:
        if isinstance(part, Axes):
            return part.bbox
        if part not in self._boxes:
            self._boxes[part] = part.get_window_extent()
        return self._boxes[part]

    def _moving_layers(self, ax: Axes) -> list[Artist]:
        """The lowest artist of the axes that moves, and all that lie above it."""
        titles = [a for a in ax.get_children() if isinstance(a, Text) and a not in ax.texts]
        layers = [a for a in ax.get_children() if not isinstance(a, Axis | Spine) and a is not ax.patch]
        repainted: list[Artist] = []
        for artist in sorted(layers, key=Artist.get_zorder):
            if artist in self._moving or (repainted and artist not in titles):
                repainted.append(artist)
        return repainted

    def _paint_background(self, foreground: list[Artist]) -> None:
        for artist in foreground:
            artist.set_animated(True)  # a full draw passes these over
        images = [image for ax in self.figure.axes for image in ax.images if image.get_visible()]
        hidden = [image for image in images if image.get_animated()]  # all but images, that is
        for image in hidden:
            image.set_visible(False)
        self._agg.draw()
        self._background = self._agg.copy_from_bbox(self.figure.bbox)
        for image in hidden:
            image.set_visible(True)
        for artist in foreground:
            artist.set_animated(False)


def jpeg(image: Image.Image) -> bytes:
    """JPEG encodes several times as fast as PNG, and at full colour resolution lines stay clean."""
    buffer = BytesIO()
    image.save(buffer, "JPEG", quality=90, subsampling=0)
    return buffer.getvalue()
