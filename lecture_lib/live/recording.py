"""The frames of a panel that the site shows while it has no Python."""

from typing import Any

import numpy as np

from .. import style
from .controls import Choice, Steps, as_text
from .painter import Painter
from .stills import encoded, legend, settings

SITE_FRAMES = 25
SITE_STEPS = 101  # the site has every step of a run that is no longer than this


def main_control(painter: Painter) -> str | None:
    """The control that is recorded: the one with main=True, or else the first slider or choice."""
    controls = dict(painter.controls)
    if painter.points:
        controls.pop("data", None)  # the choice of a data set
    chosen = [name for name, control in controls.items() if control.main]
    sliders = [name for name, control in controls.items() if not isinstance(control, Choice)]
    return next(iter(chosen or sliders or controls), None)


def site_frames(painter: Painter) -> dict[str, Any]:
    """The pictures for the whole range of the main control, and the values of the other controls."""
    main = main_control(painter)
    if main is None:
        label = None
        start = 0
        frames = [_frame(painter, {})]
    else:
        control = painter.controls[main]
        label = control.label or main
        positions = _positions(painter, main)
        start = positions.index(painter.values[main])
        frames = [
            _frame(painter, {main: value}) | {"value": as_text(value), "position": control.to_page(value)}
            for value in positions
        ]
    fixed = [f"{name} = {value}" for name, value in settings(painter).items() if name != label]
    return {"main": main, "label": label, "fixed": fixed, "start": start, "frames": frames}


def _positions(painter: Painter, name: str) -> list[Any]:
    if isinstance(painter.controls[name], Steps):
        positions = _steps(painter.last_steps(painter.values)[name])
    else:
        positions = painter.positions(name, SITE_FRAMES)
    return positions if painter.values[name] in positions else sorted([*positions, painter.values[name]])


def _steps(last_step: int) -> list[Any]:
    """Every step of a short run. For a long run, the first steps and then evenly spaced ones."""
    first = min(last_step, SITE_STEPS // 2)
    later = np.linspace(first, last_step, SITE_STEPS - first).round().astype(int)
    return sorted({*range(first), *later.tolist()})


def _frame(painter: Painter, changes: dict[str, Any]) -> dict[str, Any]:
    with painter.painted(painter.values | changes, style.DPI) as (image, readout):
        picture = encoded(image.convert("RGB"), "WEBP", quality=78, method=2)
    return {"readout": list((legend(painter) | readout).items()), "picture": picture}
