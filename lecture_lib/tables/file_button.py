"""A button that sends one file from the browser, unless the file is too large."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

MAX_UPLOAD_BYTES = 10_000_000  # Jupyter's server accepts messages of up to 10 MiB.


class FileButton(anywidget.AnyWidget):
    """It sends two messages with the file's name and size.

    The first has `follows`, and announces a file that may never arrive. The second has the content as its
    buffer, which is empty if the file is too large or unreadable.

    It never changes, because an anywidget that loads slowly ignores the kernel. So the text for screen
    readers is the value of another widget, `status`.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")

    max_bytes = traitlets.Int(MAX_UPLOAD_BYTES).tag(sync=True)
    status: Any = traitlets.Instance(ipywidgets.Label).tag(sync=True, **ipywidgets.widget_serialization)
