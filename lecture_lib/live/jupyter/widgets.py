"""The Jupyter widget that carries the messages of a `View`. Its other half is `widget.js`."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..view import Message, View

PAGE = Path(__file__).parents[1] / "page"
MODULES = {path.name: path.read_text(encoding="utf-8") for path in PAGE.glob("*.js")}


class Channel(ipywidgets.Widget):
    """Receives the requests, and holds the newest frame.

    This is a plain widget, because an anywidget ignores the kernel for ever if a busy browser needs more
    than two seconds to load its script.
    """

    frame: Any = traitlets.Any().tag(sync=True)


class PanelWidget(anywidget.AnyWidget):
    """It is complete when it is created, and it never changes."""

    _esm = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")
    _css = (PAGE / "panel.css").read_text(encoding="utf-8")

    modules: Any = traitlets.Dict(MODULES).tag(sync=True)
    opening: Any = traitlets.Dict().tag(sync=True)
    # With this serialization, a front end that saves or restores widgets knows that it needs both.
    channel: Any = traitlets.Instance(Channel).tag(sync=True, **ipywidgets.widget_serialization)

    def __init__(self, view: View) -> None:
        self.view = view
        channel = Channel()
        channel.on_msg(self._answer)
        super().__init__(opening=view.opening, channel=channel)

    def discard(self) -> None:
        """Free the figure and the widgets. ipywidgets keeps every widget until it is closed."""
        for widget in (self, self.layout, self.channel):
            widget.close()
        self.view.painter.release()

    def _answer(self, channel: Channel, request: Message, _buffers: Any) -> None:
        frame = self.view.answer(request)
        if frame == channel.frame:
            channel.send_state()  # the page asks again, so the first answer may have been lost
        channel.frame = frame
