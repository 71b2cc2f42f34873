"""For a deck: a live panel is only its widget, because the deck takes its still from the saved notebook."""

from typing import Any

from . import worked

SLIDE_DPI = 160  # a plain picture fills a whole slide


def load_ipython_extension(shell: Any) -> None:
    worked.load_ipython_extension(shell)
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type("lecture_lib.live.panel.Panel", _show_panel)


def _show_panel(panel: Any) -> None:
    from lecture_lib.live.jupyter import display  # a notebook with no panel needs no Matplotlib

    if not panel.painter.is_live:
        display.show_picture(panel, SLIDE_DPI)
        return
    widget = display.widget_of(panel)
    request = display.execute_request()
    # A deck runs each cell once, so only a callback, such as that of `interact`, replaces its panels.
    if "code" not in request["content"]:
        display.widgets_of_cell(request).append(widget)
    display.show_widget(widget, {"text/plain": repr(panel)})
