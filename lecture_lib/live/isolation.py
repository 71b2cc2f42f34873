"""Keeping a frame apart from the notebook around it: from its plot settings, and from its warnings."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import matplotlib
import matplotlib.style
from matplotlib.font_manager import font_family_aliases, get_font_names

from .. import style


def course_style() -> AbstractContextManager[None]:
    """Matplotlib's default settings with our changes, whatever the reader has set."""
    return matplotlib.style.context(["default", style.RC, {"font.family": font_families()}])


def font_families() -> list[str]:
    """Our font, and then the fonts that the reader has chosen, for letters that ours lacks."""
    chosen = []
    for family in matplotlib.rcParams["font.family"]:
        setting: Any = f"font.{family}"
        if family not in font_family_aliases:
            chosen.append(family)
        elif matplotlib.rcParams.get(setting) != matplotlib.rcParamsDefault.get(setting):
            chosen += matplotlib.rcParams[setting]
    installed = get_font_names() if chosen else []
    return list(dict.fromkeys([style.FONT, *(family for family in chosen if family in installed)]))


@contextmanager
def warnings_of_this_thread() -> Iterator[list[str]]:
    """Collect this thread's warnings. `catch_warnings` would also take those of a running cell."""
    caught: list[str] = []
    thread = threading.current_thread()
    show_as_usual = warnings.showwarning

    def show(message: Warning | str, *details: Any, **options: Any) -> None:
        if threading.current_thread() is thread:
            caught.append(str(message))
        else:
            show_as_usual(message, *details, **options)

    # Python reports a warning only once, until the filters are touched. This filter matches nothing.
    warnings.filterwarnings("default", message="(?!)", append=True)
    warnings.showwarning = show
    try:
        yield caught
    finally:
        warnings.showwarning = show_as_usual
