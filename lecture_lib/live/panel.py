"""A panel: controls, a picture and a readout."""

import os
from pathlib import Path
from typing import Any

from ..arrays import Array
from ..mime import Description
from .controls import Choice, Control
from .painter import Draw, Frame, Painter, Values
from .parts import parts_of
from .points import Points
from .recording import site_frames
from .view import View

POINT_VALUES = ("X", "y", "ringed", "data")


class Panel:
    """A live picture.

    `draw(figure)` draws what never changes, and returns a function `update`. That function receives the
    values that its parameters name, gives the artists new data, and returns the readout. A readout is a
    sentence, or a dict of numbers in which the key "note" holds a sentence.

    Each other keyword is a control, whose value `update` receives under that name. With no controls the
    panel is a plain picture, and `draw` may return nothing.

    An `update` with a parameter `hurry` is called twice for a move. It is called at once with True, and
    may then leave out slow work. It is called again with False when the reader pauses.
    """

    def __init__(
        self, title: str, draw: Draw, /, *, alt: str = "", points: Points | None = None, **controls: Control
    ) -> None:
        _check_controls(controls, alt, points)
        if points and len(points.sets) > 1:
            controls["data"] = Choice(list(points.sets))
        self.title = title
        self.alt = alt or title
        self.controls = controls
        self.painter = Painter(draw, controls, points)

    @property
    def values(self) -> Values:
        """The values of the controls, as the reader last left them."""
        return self.painter.values

    @property
    def X(self) -> Array:
        """The points as the reader has arranged them."""
        return self._arranged("X")

    @property
    def y(self) -> Array:
        """Their labels, as ±1."""
        return self._arranged("y")

    def render(self, **values: Any) -> Frame:
        """The picture and the readout for these values. The other controls have their defaults."""
        return self.painter.frame(self.painter.completed(values))

    def save(self, path: str | os.PathLike[str], **values: Any) -> None:
        """Write the picture alone: as a vector PDF or SVG, or as a PNG with 300 dots per inch.

        The other controls and the points are as the reader left them.
        """
        file = Path(path).expanduser()
        kind = file.suffix.lower().removeprefix(".")
        if kind not in ("pdf", "svg", "png"):
            raise ValueError(f"The file's name must end with .pdf, .svg or .png, and {file.name!r} does not.")
        present = self.values
        if self.painter.points:
            if values.get("data", present["data"]) != present["data"]:  # that data set has its own points
                present = {name: value for name, value in present.items() if name not in POINT_VALUES}
            elif "X" in values:
                present = present | {"ringed": None}
        file.write_bytes(self.painter.for_print(self.painter.completed(present | values), kind))

    def describe(self) -> Description:
        """For the command: what a page needs to show the panel without Python. It draws many frames."""
        opening = View(self.painter, self.title, self.alt).opening | {"parts": parts_of(self.painter)}
        return {"kind": "panel", "recording": {"opening": opening} | site_frames(self.painter)}

    def __repr__(self) -> str:
        return f"<Panel: {self.title}>"

    def _ipython_display_(self) -> None:
        from .jupyter.display import show  # a panel also works where there is no Jupyter

        show(self)

    def _arranged(self, name: str) -> Array:
        if self.painter.points is None:
            raise AttributeError(f"{self!r} has no points.")
        if name not in self.values:
            raise AttributeError(f"The points of {self!r} have no classes. Both of their columns are in X.")
        return self.values[name].copy()


def _check_controls(controls: dict[str, Control], alt: object, points: object) -> None:
    reserved = ["hurry", *POINT_VALUES] if points else ["hurry"]
    misnamed = [name for name in controls if name in reserved]
    misnamed += [name for name, value in (("alt", alt), ("points", points)) if isinstance(value, Control)]
    if misnamed:
        raise ValueError(f"The panel uses the name {misnamed[0]!r} itself. Give your control another name.")
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise TypeError(f"{name} must be a Slider, LogSlider, Choice or Steps, not {control!r}.")
    if sum(control.main for control in controls.values()) > 1:
        raise ValueError("Only one control of a panel can have main=True.")
