"""A panel as plain messages: a request comes in, and a frame goes out. `page/messages.d.ts` describes them.

An adapter, such as `jupyter/widgets.py`, carries the messages between a `View` and the scripts in `page/`.
"""

import traceback
from base64 import b64encode
from typing import Any

import numpy as np

from .. import style
from .painter import Painter, Values
from .points import MAX_POINTS, axes_with_points

Message = dict[str, Any]  # it holds only what JSON can hold

DPI_STEP = 20  # the resolution changes only in such steps, so that resizing draws few new backgrounds


class View:
    """One showing of a panel. Its first message, `opening`, is all that the page needs to show it."""

    def __init__(self, painter: Painter, title: str, alt: str) -> None:
        self.painter = painter
        self.frame: Message = {"picture": "", "readout": [], "lastSteps": {}, "planes": []}
        first_request = {
            "id": 0,
            "values": self._controls_at(painter.values),
            "points": _points_in(painter.values) if painter.points else None,
            "pixels": style.WIDTH * style.DPI,
            "hurry": False,
        }
        self.opening: Message = {
            "title": title,
            "alt": alt,
            "controls": [
                {"name": name, "label": control.label or name} | control.for_page()
                for name, control in painter.controls.items()
            ],
            "defaults": self._controls_at(painter.defaults()),
            "dataSets": self._data_sets(),
            "maxPoints": MAX_POINTS,
            "frame": self._draw(first_request),
        }

    def answer(self, request: Message) -> Message:
        """The frame for this request. The page repeats a request for as long as it has no answer."""
        return self.frame if request["id"] == self.frame["request"]["id"] else self._draw(request)

    def _draw(self, request: Message) -> Message:
        """On an error the last picture stays, with the error under it."""
        self.frame = self.frame | {"request": request, "error": "", "hurried": False}
        try:
            self.frame |= self._paint(self._values_in(request), _dpi_for(request["pixels"]), request["hurry"])
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            self.frame["error"] = f"{type(error).__name__}: {error} (in {where.name}, line {where.lineno})"
        return self.frame

    def _paint(self, values: Values, dpi: int, hurry: bool) -> Message:
        painter = self.painter
        last_steps = painter.last_steps(values)
        painter.values = values | {name: min(values[name], last) for name, last in last_steps.items()}
        picture, readout = painter.frame(values, dpi, hurry)
        planes = axes_with_points(painter.figure) if painter.points else []
        return {
            "picture": f"data:image/jpeg;base64,{b64encode(picture).decode()}",
            "readout": list(readout.items()),
            "lastSteps": last_steps,
            "planes": [{"box": ax.get_position().bounds, "limits": ax.viewLim.bounds} for ax in planes],
            "hurried": hurry and painter.can_hurry,
        }

    def _values_in(self, request: Message) -> Values:
        # We use `get`, because JupyterLite leaves out a key whose value is None.
        controls = self.painter.controls.items()
        values: Values = {name: control.from_page(request["values"].get(name)) for name, control in controls}
        if self.painter.points and (points := request.get("points")):
            values |= self.painter.points.moved(points["X"], points.get("y"))
            values["ringed"] = points.get("ringed")
        return self.painter.values | values

    def _controls_at(self, values: Values) -> Message:
        return {name: control.to_page(values[name]) for name, control in self.painter.controls.items()}

    def _data_sets(self) -> list[Message]:
        points = self.painter.points
        if points is None:
            return []
        return [
            {
                "name": str(name),
                "points": _points_in(points.start(name)),
                "classes": points.class_names(name) if points.has_classes else [],
            }
            for name in points.sets
        ]


def _points_in(values: Values) -> Message:
    arrays = {name: values[name].tolist() for name in ("X", "y") if name in values}
    return arrays | {"ringed": values["ringed"]}


def _dpi_for(pixels: float) -> int:
    steps = np.ceil(pixels / style.WIDTH / DPI_STEP - 0.2)  # a slight enlargement cannot be seen
    return int(np.clip(DPI_STEP * steps, style.DPI, 2 * style.DPI))
