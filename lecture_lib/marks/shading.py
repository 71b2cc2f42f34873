"""Shading the plane by the probability of the class +1."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray
from scipy.special import logit

from ..arrays import Array
from ..models.losses import theta
from .grids import Grid, score_grid
from .lines import BEHIND

SHADES = LinearSegmentedColormap.from_list("p", ["#F5C996", "#FFFFFF", "#A0CAE4"], 10)
HUGE = 1e300  # contourpy needs finite levels
LEVELS = [-HUGE, *logit(np.arange(1, 10) / 10), HUGE]  # the log-odds at which the shade changes

# A pixel with the log-odds s has the colour number 500 + 200s. Rounding changes P by less than 0.001.
ZERO_INDEX = 500
INDICES_PER_UNIT = 200
COLOR_TABLE = SHADES(theta((np.arange(2 * ZERO_INDEX) + 0.5 - ZERO_INDEX) / INDICES_PER_UNIT), bytes=True)
MIN_LOG_ODDS = 1e-6  # in single precision, a smaller score would lose its sign
MAX_LOG_ODDS = 1e6  # the number of a colour must fit in 32 bits
STRIP_HEIGHT = 64  # in pixels: allocating memory for all rows at once can take longer than colouring them


class ProbabilityShading(Artist):
    """Ten shades from orange to blue, one for each tenth of P(y = +1).

    A PDF or SVG file gets a polygon for each shade. On the screen, it is faster to colour each pixel.
    """

    def __init__(self, ax: Axes, *, resolution: int | None = None) -> None:
        super().__init__()
        self.set(zorder=BEHIND + 0.1, gid="probability", in_layout=False)
        ax.add_artist(self)
        self._ax = ax
        self._resolution = resolution
        self._log_odds: Grid | None = None

    def show(self, model: Any) -> None:
        """Draw a model whose scores are log-odds, such as logistic regression or `PlattSVM`."""
        self._log_odds = score_grid(self._ax, model, self._resolution)
        self.stale = True

    def draw(self, renderer: Any) -> None:
        if self._log_odds is None or not self.get_visible():
            return
        if isinstance(renderer, RendererAgg) and self._can_be_an_image(self._log_odds):
            _color_pixels(_pixels_of(self._ax, renderer), self._log_odds.values)
        else:
            self._draw_polygons(renderer, self._log_odds)

    def _can_be_an_image(self, grid: Grid) -> bool:
        """Whether the grid is evenly spread over a fully visible axes, and holds only ordinary numbers."""
        ax = self._ax
        is_linear = ax.get_xscale() == ax.get_yscale() == "linear"
        spans_axes = (grid.x1[0], grid.x2[0], grid.x1[-1], grid.x2[-1]) == tuple(ax.viewLim.extents)
        is_visible = all(ax.figure.bbox.contains(*corner) for corner in ax.bbox.get_points())
        return is_linear and spans_axes and is_visible and bool(np.abs(grid.values).max() < MAX_LOG_ODDS)

    def _draw_polygons(self, renderer: Any, log_odds: Grid) -> None:
        pen = renderer.new_gc()
        pen.set_clip_rectangle(self._ax.bbox)
        pen.set_linewidth(0)
        pen.set_antialiased(False)  # or a thin seam would show between two shades
        for shade, region in enumerate(log_odds.regions(LEVELS)):
            if len(region):
                polygon = self._ax.transData.transform_path(region)
                renderer.draw_path(pen, polygon, IdentityTransform(), SHADES(shade))
        pen.restore()


def _pixels_of(ax: Axes, renderer: RendererAgg) -> NDArray[np.uint8]:
    """A view of the colours inside the axes. Its first row is the lowest, as in a `Grid`."""
    left, bottom, right, top = np.round(ax.bbox.extents).astype(int)
    whole_picture = np.asarray(renderer.buffer_rgba())[::-1]
    return whole_picture[bottom:top, left:right]


def _color_pixels(pixels: NDArray[np.uint8], log_odds: Array) -> None:
    """Interpolate the log-odds of a grid at each pixel, and give the pixel its shade."""
    height, width, _ = pixels.shape
    log_odds = log_odds + np.copysign(MIN_LOG_ODDS, log_odds)
    grid = (ZERO_INDEX + INDICES_PER_UNIT * log_odds).astype(np.float32)
    full_width = _Interpolation(grid.T, width)[:].T
    full_size = _Interpolation(full_width, height)
    for start in range(0, height, STRIP_HEIGHT):
        strip = slice(start, start + STRIP_HEIGHT)
        pixels[strip] = COLOR_TABLE.take(full_size[strip].astype(np.intp), axis=0, mode="clip")


class _Interpolation:
    """The rows of a grid, stretched linearly to `count` rows of pixels. A slice computes some of them."""

    def __init__(self, rows: NDArray[np.float32], count: int) -> None:
        positions = (np.arange(count) + 0.5) / count * (len(rows) - 1)  # 2.5 lies between the rows 2 and 3
        self._below = positions.astype(int)
        self._fractions = (positions - self._below).astype(np.float32)[:, None]
        self._rows = np.ascontiguousarray(rows)
        self._slopes = np.diff(self._rows, axis=0)

    def __getitem__(self, part: slice) -> NDArray[np.float32]:
        values = self._slopes.take(self._below[part], axis=0)
        values *= self._fractions[part]
        values += self._rows.take(self._below[part], axis=0)
        return values
