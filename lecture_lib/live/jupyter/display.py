"""What a panel puts into a notebook's output: its widgets, or pictures for where no kernel runs."""

import os
from html import escape
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ... import style
from ...mime import EXPORTING, FRAMES, WIDGET
from ..painter import Painter
from ..parts import parts_of
from ..recording import site_frames
from ..stills import still
from ..view import View
from .widgets import PanelWidget

SLIDE_DPI = 160  # a plain picture fills a whole slide
# When a saved notebook is opened with a new kernel, JupyterLab replaces a widget by a bare error text,
# although its output also holds a still. This second output is hidden until that happens.
FALLBACK = """<style>
.jp-OutputArea-child:has(> .jupyter-widgets):has(+ * .lecture-still) {{ display: none; }}
.jp-OutputArea-child:has(> .jupyter-widgets) + * .lecture-still {{ display: block !important; }}
</style><img class="lecture-still" style="display: none" alt="{alt}" src="data:image/png;base64,{png}">"""
_widgets: dict[str, tuple[str, list[PanelWidget]]] = {}  # for each cell: its run, and that run's panels


def show(painter: Painter, title: str, alt: str, text: str) -> None:
    """Display a panel. `text` is for a front end that shows only text."""
    on_slides = "VOILA_REQUEST_URL" in os.environ
    plain = {"text/plain": text}

    description = f"Still: {alt}" if painter.is_live else alt

    def display_with_still(bundle: dict[str, Any], dpi: int = style.DPI, **metadata: Any) -> str:
        png = still(painter, title, dpi)
        metadata["image/png"] = {"alt": description}
        display(bundle | {"image/png": png}, raw=True, metadata=metadata)
        return png

    if EXPORTING in os.environ:
        opening = View(painter, title, alt).opening | {"parts": parts_of(painter)}
        display_with_still({FRAMES: {"opening": opening} | site_frames(painter)} | plain)
        return
    if not painter.is_live:
        display_with_still(plain, SLIDE_DPI if on_slides else style.DPI)
        painter.release()
        return

    request = _execute_request()
    widget = PanelWidget(View(painter, title, alt))
    is_cell_of_deck = on_slides and "code" in request.get("content", {})
    if not is_cell_of_deck:  # a deck runs each cell once, so the same code there is another cell
        widgets_of_cell(request).append(widget)
    # In Colab, the metadata names its widget manager.
    forms, metadata = widget._repr_mimebundle_() or ({}, {})
    live = {WIDGET: forms[WIDGET]}
    if on_slides:
        display(live | plain, raw=True, metadata=metadata)
    elif widget.view.frame["error"]:
        display(live | plain, raw=True, metadata=metadata)
        painter.frame(painter.values)  # fail the cell too, with the whole traceback
    elif request.get("content", {}).get("allow_stdin"):
        png = display_with_still(live | plain, **metadata)
        display({"text/html": FALLBACK.format(png=png, alt=escape(description))}, raw=True)
    else:  # a program runs the notebook, and nbconvert would prefer the widget, which needs the network
        display(live, raw=True, metadata=metadata)
        display_with_still(plain)


def widgets_of_cell(request: dict[str, Any]) -> list[PanelWidget]:
    """The panels of the cell that is running. Those of its earlier run are discarded first."""
    about = request.get("metadata", {})
    cell = (
        about.get("cellId")
        or about.get("colab", {}).get("cell_id")
        or request.get("content", {}).get("code", "")
    )
    run = request.get("header", {}).get("msg_id", "")
    earlier_run, widgets = _widgets.get(cell, (run, []))
    if earlier_run != run:
        while widgets:
            widgets.pop().discard()
    _widgets[cell] = (run, widgets)
    return widgets


def _execute_request() -> dict[str, Any]:
    shell = get_ipython()
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
