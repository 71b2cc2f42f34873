"""The frames of a panel that the site shows while it has no Python."""

from itertools import product
from math import prod
from typing import Any

import numpy as np

from .. import style
from .controls import Choice, Control, Steps, as_text
from .painter import Painter
from .stills import encoded, legend, settings

SITE_FRAMES = 25
SITE_STEPS = 101  # the site has every step of a run that is no longer than this


def main_control(painter: Painter) -> str | None:
    """The control that is recorded: the one with main=True, or else the first slider or choice."""
    controls = _recordable(painter)
    chosen = [name for name, control in controls.items() if control.main]
    sliders = [name for name, control in controls.items() if not isinstance(control, Choice)]
    return next(iter(chosen or sliders or controls), None)


def site_frames(painter: Painter) -> dict[str, Any]:
    """The pictures for the whole range of the main control, and the values of the other controls."""
    main = main_control(painter)
    others = _other_choices(painter)
    if main is None:
        label = None
        start = 0
        frames = [_frame(painter, {})]
    else:
        control = painter.controls[main]
        label = control.label or main
        positions = _positions(painter, main)
        names = [main, *others]
        combinations = list(product(positions, *(choice.options for choice in others.values())))
        start = combinations.index(tuple(painter.values[name] for name in names))
        frames = []
        for combination in combinations:
            values = dict(zip(names, combination, strict=True))
            choices = {name: choice.to_page(values[name]) for name, choice in others.items()}
            place = {"value": as_text(values[main]), "position": control.to_page(values[main])}
            frames.append(_frame(painter, values) | place | {"choices": choices})
    labels = [label, *(choice.label or name for name, choice in others.items())]
    fixed = [f"{name} = {value}" for name, value in settings(painter).items() if name not in labels]
    return {
        "main": main,
        "label": label,
        "others": list(others),
        "fixed": fixed,
        "start": start,
        "frames": frames,
    }


def _recordable(painter: Painter) -> dict[str, Control]:
    """The controls, without the choice of a data set."""
    return {
        name: control for name, control in painter.controls.items() if name != "data" or not painter.points
    }


def _other_choices(painter: Painter) -> dict[str, Choice]:
    """A panel that has only a few choices, and no main one, is recorded for all their combinations."""
    controls = _recordable(painter)
    choices = {name: each for name, each in controls.items() if isinstance(each, Choice) and not each.main}
    if len(choices) < len(controls) or prod(len(each.options) for each in choices.values()) > SITE_FRAMES:
        return {}
    return dict(list(choices.items())[1:])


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
