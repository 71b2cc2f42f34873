"""Turning the values of a panel's controls into a picture and a readout. This needs no front end."""

import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image
from threadpoolctl import ThreadpoolController

from .. import style
from .canvas import Canvas, jpeg
from .controls import Control, Slider, Steps
from .fonts import supply_fonts
from .framing import Framing
from .isolation import course_style, warnings_of_this_thread
from .points import Points
from .readout import Readout, as_texts

Values = dict[str, Any]
Update = Callable[..., Readout]
Draw = Callable[[Figure], Update | None]

PRINT_DPI = 300

# JupyterLab runs widget callbacks beside the cells, on another thread, and Matplotlib is not thread-safe.
_drawing = threading.RLock()
_thread_pools = cache(ThreadpoolController)


class Frame(NamedTuple):
    picture: bytes  # JPEG
    readout: dict[str, str]  # a text for each label, and a sentence under "note"


class Painter:
    """The working part of a `Panel`. The widgets, the stills and the site all get their pictures here."""

    def __init__(self, draw: Draw, controls: dict[str, Control], points: Points | None) -> None:
        self.controls = controls
        self.points = points
        self._values = self.defaults()
        self._versions: dict[str, object] = {}
        self._draw = draw
        self._canvas: Canvas | None = None
        self._update: Update | None = None
        self._framing: Framing | None = None
        self._data_in_view: str | None = None

    @property
    def values(self) -> Values:
        """As the reader last left them, apart from the controls that the author has set since then."""
        for name, control in self.controls.items():
            if self._versions.get(name) is not control.version:
                control.check()
                self._versions[name] = control.version
                self._values[name] = control.value
                if self.points and name == "data":
                    self._values |= self.points.start(self._values["data"])
        return self._values

    @values.setter
    def values(self, values: Values) -> None:
        self._values = values

    @property
    def is_live(self) -> bool:
        """Whether the reader can change anything."""
        return bool(self.controls or self.points)

    @property
    def figure(self) -> Figure:
        """The figure of the last frame."""
        if self._canvas is None:
            raise RuntimeError("The panel has no figure until it has drawn a frame.")
        return self._canvas.figure

    @property
    def can_hurry(self) -> bool:
        """Whether `update` has slow work that it can leave out. This is unknown before the first frame."""
        return callable(self._update) and "hurry" in inspect.signature(self._update).parameters

    def defaults(self, data: str | None = None) -> Values:
        for control in self.controls.values():
            control.check()
        values: Values = {name: control.value for name, control in self.controls.items()}
        if self.points:
            values |= self.points.start(data or values.get("data"))
        return values

    def completed(self, values: Values) -> Values:
        """These values, checked, together with the defaults of all the others."""
        defaults = self.defaults(values.get("data"))
        if unknown := values.keys() - defaults.keys():
            raise TypeError(f"The panel has no control {min(unknown)!r}. It has {', '.join(defaults)}.")
        values = defaults | values
        if self.points:
            values |= self.points.moved(values["X"], values.get("y"))
        return values

    def positions(self, name: str, count: int) -> list[Any]:
        """About `count` values of one control, from one end to the other."""
        control = self.controls[name]
        if isinstance(control, Steps):
            last_step = self.last_steps(self.defaults())[name]
            control = Slider(0, 0, max(last_step, 1), step=1)
        return control.sweep(count)

    def last_steps(self, values: Values) -> dict[str, int]:
        """The last step of the run, for each `Steps` control."""
        return {
            name: int(_call_with_named(control.last, values))
            for name, control in self.controls.items()
            if isinstance(control, Steps)
        }

    def frame(self, values: Values, dpi: float = style.DPI, hurry: bool = False) -> Frame:
        with self.painted(values, dpi, hurry) as (image, readout):
            return Frame(jpeg(image), readout)

    @contextmanager
    def painted(
        self, values: Values, dpi: float, hurry: bool = False
    ) -> Iterator[tuple[Image.Image, dict[str, str]]]:
        """The image and the readout. The image is valid only inside the `with` block."""
        with self.updated(values, hurry) as readout:
            assert self._canvas
            self.figure.dpi = dpi
            yield self._canvas.paint(), readout

    @contextmanager
    def updated(self, values: Values, hurry: bool = False) -> Iterator[dict[str, str]]:
        """The readout. Inside the `with` block, `figure` holds these values and no other thread draws."""
        # Small matrices are slower on many BLAS threads than on one.
        with _drawing, _thread_pools().limit(limits=1, user_api="blas"), course_style():
            if self._canvas is None:
                self._canvas = Canvas(self._new_figure(values))
                self._canvas.settle()
            if self._framing and self._data_in_view != values["data"]:
                self._framing.fit(values["data"])
                self._data_in_view = values["data"]
            readout = self._run_update(values, hurry)
            supply_fonts(self._canvas.changed())
            yield readout

    def for_print(self, values: Values, kind: str) -> bytes:
        """The picture as a "pdf", "svg" or "png" file. A new figure leaves the live view undisturbed."""
        painter = Painter(self._draw, self.controls, self.points)
        file = BytesIO()
        # Publishers often refuse Matplotlib's default fonts of Type 3.
        with painter.updated(values), rc_context({"pdf.fonttype": 42}):
            painter.figure.savefig(file, format=kind, dpi=PRINT_DPI)
        return file.getvalue()

    def release(self) -> None:
        """Free the figure. It is drawn again if it is needed."""
        with _drawing:
            self._canvas = None
            self._update = None
            self._framing = None

    def _new_figure(self, values: Values) -> Figure:
        layout = ConstrainedLayoutEngine(h_pad=0.05, w_pad=0.1)
        figure = Figure((style.WIDTH, style.HEIGHT), style.DPI, layout=layout)
        FigureCanvasAgg(figure)
        self._update = self._draw(figure)
        if self.is_live and not callable(self._update):
            raise TypeError("draw(figure) must end with `return update`.")
        if self.points:
            _check_labels_exist(self._update, self.points)
            self._framing = Framing(figure, self.points)
            self._framing.fit(values["data"])
        supply_fonts([figure, *(axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis))])
        if figure.axes:
            layout.execute(figure)
        if any(ax.get_aspect() != "auto" for ax in figure.axes):
            layout.execute(figure)  # such an axes changes its size, and with it its ticks
        figure.set_layout_engine("none")  # from here on the axes stay still
        self._data_in_view = None
        return figure

    def _run_update(self, values: Values, hurry: bool) -> dict[str, str]:
        """Give the artists these values. A warning is shown as the readout's note."""
        if not callable(self._update):
            return {}
        with warnings_of_this_thread() as caught:
            steps = {name: min(values[name], last) for name, last in self.last_steps(values).items()}
            arguments = values | steps
            if self.can_hurry:
                arguments["hurry"] = hurry
            readout = as_texts(_call_with_named(self._update, arguments))
        if caught:
            readout["note"] = caught[0]
        return readout


def _check_labels_exist(update: Update | None, points: Points) -> None:
    y = inspect.signature(update).parameters.get("y") if update else None
    if y and y.default is y.empty and not points.has_classes:
        raise TypeError(
            "These points have no classes, so update cannot have a parameter y. "
            "For regression, the inputs are X[:, :1] and the targets are X[:, 1]."
        )


def _call_with_named(function: Callable[..., Any], values: Values) -> Any:
    """Call the function with the values that its parameters name, or with all if it has **keywords."""
    parameters = inspect.signature(function).parameters
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return function(**values)
    return function(**{name: value for name, value in values.items() if name in parameters})
