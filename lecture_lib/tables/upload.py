"""A button that reads a student's file from the browser. The file stays in memory: nothing is written."""

import re
from functools import cache
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ..data.table import Table, TableError
from ..mime import WIDGET, Description
from .choices import Choices, unquoted
from .file_button import MAX_UPLOAD_BYTES, FileButton
from .limits import megabytes
from .loading import parse_table

_LIMIT = megabytes(MAX_UPLOAD_BYTES)
_WAITING = f"No file is uploaded. The button takes up to {_LIMIT}; read a larger file with load_table."
_BOXES = "To pass an argument, type the value in the box with that name, and press Enter."
_NEXT = "Now run the cells below. The upload lasts until the kernel restarts."
_PLACEHOLDERS = {
    "label": "the last column",
    "positive": "the later class",
    "drop": "no columns",
    "encoding": "utf-8",
    "missing": "no codes",
    "categories": "no columns",
    "groups": "no column",
}
_ONE_VALUE = ("label", "encoding", "groups")  # the reader of the file splits and unquotes the other texts
_ERROR_STYLE = "border-left: 4px solid #D93A30; padding-left: 0.8em"


class Upload(widgets.VBox):
    """The button, a box for each argument of `load_table`, and the summary of what was read."""

    def __init__(self) -> None:
        self._file: dict[str, Any] | None = None
        self._announcement = widgets.Label()
        self.button = FileButton(status=self._announcement)
        self.forget = widgets.Button(description="Forget the file")
        self.boxes = {name: _box(f"{name}=", text) for name, text in _PLACEHOLDERS.items()}
        self.account = widgets.HTML()
        buttons = _row(self.button, self.forget)
        super().__init__([buttons, _row(*self.boxes.values()), self.account])
        self.add_class("lecture-upload")
        for box in self.boxes.values():
            box.observe(self._show, "value")
        self.button.on_msg(self._receive)
        self.forget.on_click(self._forget)
        self._show()

    @property
    def table(self) -> Table | None:
        """What was uploaded, or None. A file that cannot be read raises, so no other data stands in."""
        return self.table_like(None)

    def table_like(self, like: Table | None) -> Table | None:
        """`table`, read as `load_table` reads a file with `like=`."""
        file = self._file
        if file is None:
            return None
        texts = {name: _typed(name, box) for name, box in self.boxes.items()}
        typed: dict[str, Any] = {name: text for name, text in texts.items() if text}
        return parse_table(file["name"], _content(file), Choices(**typed), like)

    def describe(self) -> Description:
        """For the command, which puts a button of its own in a live page."""
        return {"kind": "upload"}

    def __repr__(self) -> str:
        return "<Upload button: run the notebook to use it>"

    def _ipython_display_(self) -> None:
        """Colab needs the metadata of the button for the whole box."""
        forms, metadata = self.button._repr_mimebundle_() or ({}, {})
        box = forms[WIDGET] | {"model_id": self.model_id}
        display({WIDGET: box, "text/plain": repr(self)}, raw=True, metadata=metadata)

    def receive(self, name: str, size: int, content: bytes) -> None:
        """Take a file from the browser. Its content is empty if it is too large, or could not be read."""
        self._file = {"name": name, "size": size, "content": content}
        self._show()

    def _receive(self, _button: FileButton, file: dict[str, Any], buffers: list[bytes]) -> None:
        if file.get("follows"):
            self._file = file | {"content": None}
            self._say(_on_its_way(file["name"]))
        else:
            self.receive(file["name"], file["size"], b"".join(buffers))

    def _show(self, _: object = None) -> None:
        self._say("Reading…")
        try:
            table = self.table
        except Exception as error:  # whatever escapes a widget's callback vanishes
            self.summary = _with_help(str(error) or repr(error))
            self._say(self.summary, _ERROR_STYLE)
        else:
            self.summary = _with_help(str(table)) if table else _WAITING
            self._say(f"{self.summary}\n\n{_NEXT}" if table else self.summary)

    def _say(self, text: str, emphasis: str = "") -> None:
        style = f"white-space: pre-wrap; overflow-wrap: anywhere; line-height: 1.4; {emphasis}"
        self.account.value = f'<pre style="{style}">{escape(text)}</pre>'  # MathJax leaves a <pre> alone
        self._announcement.value = text.partition("\n")[0]

    def _forget(self, _: widgets.Button) -> None:
        self._file = None
        for box in self.boxes.values():
            box.value = ""
        self._show()


def _box(description: str, default: str) -> widgets.Text:
    style = {"description_width": "6.5em"}  # the usual width cuts off the longest name
    return widgets.Text(description=description, placeholder=default, continuous_update=False, style=style)


def _row(*children: widgets.Widget) -> widgets.Box:
    return widgets.Box(children, layout={"flex_flow": "row wrap"})


def _typed(name: str, box: widgets.Text) -> str:
    """A whole argument, such as drop="dose", may be copied from a message."""
    text = box.value.strip().removeprefix(box.description).strip()
    return unquoted(text) if name in _ONE_VALUE else text


def _content(file: dict[str, Any]) -> bytes:
    content = file["content"]
    if content is None:
        raise TableError(_on_its_way(file["name"]))
    if content or not file["size"]:
        return content
    name = file["name"]
    if file["size"] > MAX_UPLOAD_BYTES:
        raise TableError(
            f"{name}: The file has {megabytes(file['size'])}, and the button takes at most {_LIMIT}. "
            f"Put the file in the same folder as the notebook, and read it with load_table({name!r}). "
            "You can also upload a smaller file."
        )
    raise TableError(
        f"{name}: The browser could not read the file. Close it in other programs, and try again."
    )


def _on_its_way(name: str) -> str:
    return (
        f"The file {name} has not arrived yet.\n"
        "If this does not change, it was lost on the way. In Google Colab, that can happen from 1 MB on. "
        f"Then put the file in the same folder as the notebook, and read it with load_table({name!r})."
    )


def _with_help(text: str) -> str:
    suggests_an_argument = re.search(rf"\b(pass|with|such as) ({'|'.join(Choices._fields)})=", text)
    return f"{text}\n\n{_BOXES}" if suggests_an_argument else text


@cache
def upload_button() -> Upload:
    """The kernel's one upload button. It is the same each time, so that Run All keeps the file."""
    return Upload()
