"""The outputs of one cell of a page. They are limited, so that an endless loop cannot fill the memory."""

import re
from typing import Any

Output = dict[str, Any]  # its key says what it is: "printed", "forms", "error" or a kind of `page.py`

MAX_TEXT = 20_000  # characters of plain text in one output
MAX_CHARACTERS = 5_000_000  # in all outputs, with their pictures and their HTML
MAX_OUTPUTS = 200
SHORTENED = "\n… The rest of this output is not shown."
TOO_MANY = {"printed": "… This cell has too many outputs, and the rest of them are not shown."}
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class Outputs:
    def __init__(self) -> None:
        self.shown: list[Output] = []
        self._characters = 0
        self._is_full = False

    def add(self, output: Output) -> None:
        """For an error or a verdict, which the reader must see even after too many other outputs."""
        self.shown.append(output)

    def add_if_room(self, output: Output, characters: int = 0) -> None:
        if self._is_full:
            return
        self._characters += characters
        self._is_full = len(self.shown) >= MAX_OUTPUTS or self._characters > MAX_CHARACTERS
        self.shown.append(dict(TOO_MANY) if self._is_full else output)

    def add_forms(self, forms: dict[str, Any]) -> None:
        if "text/plain" in forms:
            forms = forms | {"text/plain": _readable(forms["text/plain"])}
        self.add_if_room({"forms": forms}, sum(len(str(content)) for content in forms.values()))

    def add_printed(self, text: str) -> None:
        if self._is_full or not text:
            return
        if not (self.shown and "printed" in self.shown[-1]):
            self.add_if_room({"printed": _readable(text)})
        elif len(earlier := self.shown[-1]["printed"]) <= MAX_TEXT:
            self.shown[-1]["printed"] = _readable(earlier + text)


def _readable(text: str) -> str:
    plain = COLOUR_CODE.sub("", text)
    return plain if len(plain) <= MAX_TEXT else plain[:MAX_TEXT] + SHORTENED
