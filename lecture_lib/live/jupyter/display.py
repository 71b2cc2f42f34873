"""What a panel puts into a notebook's output: its widgets, or pictures for where no kernel runs."""

from html import escape
from typing import Any, Protocol

from IPython import get_ipython
from IPython.display import display

from ... import style
from ...mime import WIDGET
from ..painter import Painter
from ..stills import still
from ..view import View
from .widgets import PanelWidget

Forms = dict[str, Any]  # the forms of one output, by MIME type

# When a saved notebook is opened with a new kernel, JupyterLab replaces a widget by a bare error text,
# although its output also holds a still. This second output is hidden until that happens.
FALLBACK = """<style>
.jp-OutputArea-child:has(> .jupyter-widgets):has(+ * .lecture-still) {{ display: none; }}
.jp-OutputArea-child:has(> .jupyter-widgets) + * .lecture-still {{ display: block !important; }}
</style><img class="lecture-still" style="display: none" alt="{alt}" src="data:image/png;base64,{png}">"""
_widgets: dict[str, tuple[str, list[PanelWidget]]] = {}  # for each cell: its run, and that run's panels


class Shown(Protocol):
    """What this module needs of a `Panel`."""

    painter: Painter
    title: str
    alt: str


def show(panel: Shown) -> None:
    """Display a panel in a notebook. The export and the decks have their own ways."""
    if not panel.painter.is_live:
        show_picture(panel)
        return
    request = execute_request()
    widget = widget_of(panel)
    widgets_of_cell(request).append(widget)
    has_reader = request.get("content", {}).get("allow_stdin")
    if has_reader and not widget.view.frame["error"]:
        _show_widget_over_still(widget, panel)
    else:  # in one output, nbconvert would prefer the widget, which needs the network
        show_widget(widget, {})
        show_still(panel, {})  # after an error, this fails the cell too, with the whole traceback


def widget_of(panel: Shown) -> PanelWidget:
    return PanelWidget(View(panel.painter, panel.title, panel.alt))


def show_picture(panel: Shown, dpi: int = style.DPI) -> None:
    """For a panel with no controls, which is never drawn again."""
    show_still(panel, {}, dpi)
    panel.painter.release()


def show_still(panel: Shown, other_forms: Forms, dpi: int = style.DPI) -> None:
    forms, metadata = _still_output(panel, dpi)
    display(other_forms | forms, raw=True, metadata=metadata)


def show_widget(widget: PanelWidget, other_forms: Forms, **metadata: Any) -> None:
    forms, for_colab = widget._repr_mimebundle_() or ({}, {})  # this metadata names Colab's widget manager
    display({WIDGET: forms[WIDGET]} | other_forms, raw=True, metadata=for_colab | metadata)


def _show_widget_over_still(widget: PanelWidget, panel: Shown) -> None:
    forms, metadata = _still_output(panel, style.DPI)
    show_widget(widget, forms, **metadata)
    fallback = FALLBACK.format(png=forms["image/png"], alt=escape(metadata["image/png"]["alt"]))
    display({"text/html": fallback}, raw=True)


def _still_output(panel: Shown, dpi: int) -> tuple[Forms, dict[str, Any]]:
    forms = {"text/plain": repr(panel), "image/png": still(panel.painter, panel.title, dpi)}
    alt = f"Still: {panel.alt}" if panel.painter.is_live else panel.alt
    return forms, {"image/png": {"alt": alt}}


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


def execute_request() -> dict[str, Any]:
    shell = get_ipython()
    return shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
