"""A question as Python code, which an instructor can paste into a cell and edit."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

WIDTH = 88  # columns
INDENT = "    "
# A word with its spaces, or a line break. A formula counts as one word, so that it stays on one line.
WORD = re.compile(r"(?:\$[^$\n]*\$|[^ \n])+ *| +|\n")


class Call(NamedTuple):
    name: str
    arguments: Sequence["str | Call"]


def as_code(call: Call) -> str:
    """The import that the call needs, and then the call."""
    names = {call.name, *(each.name for each in call.arguments if isinstance(each, Call))}
    return "\n".join([f"from lecture_lib import {', '.join(sorted(names))}", "", *_lines(call, WIDTH)])


def _lines(value: str | Call, width: int) -> list[str]:
    if isinstance(value, str):
        return [_literal(piece) for piece in _pieces(value, width - len('r"",'))]
    arguments = [_lines(argument, width - len(INDENT)) for argument in value.arguments]
    in_one_line = f"{value.name}({', '.join(lines[0] for lines in arguments)})"
    if all(len(lines) == 1 for lines in arguments) and len(in_one_line) < width:
        return [in_one_line]
    inner = [line for *first, last in arguments for line in (*first, f"{last},")]
    return [f"{value.name}(", *(INDENT + line for line in inner), ")"]


def _pieces(text: str, width: int) -> list[str]:
    """Python joins neighbouring strings, so a long text can be written as several."""
    pieces = [""]
    for word in WORD.findall(text):
        is_full = pieces[-1].endswith("\n") or len(pieces[-1] + word) > width
        if is_full and pieces[-1] and word != "\n":
            pieces.append("")
        pieces[-1] += word
    return pieces


def _literal(text: str) -> str:
    """A text with backslashes becomes a raw string where that is possible, so that TeX stays readable."""
    line = text.rstrip("\n")
    if "\\" in line and line.isprintable() and not line.endswith("\\"):
        line_breaks = f" {json.dumps(text[len(line) :])}" if line != text else ""
        for quote in "\"'":
            if quote not in line:
                return f"r{quote}{line}{quote}{line_breaks}"
    return repr(text) if '"' in text else json.dumps(text, ensure_ascii=False)
