"""From the bytes of a text file to its lines."""

import io
import re
from collections.abc import Iterator
from itertools import chain

import webencodings

from .limits import MAX_LINE, check_line

OTHER_FORMAT = (
    'You can also save the file as .xlsx or as "CSV UTF-8". If it has another format, read it into a pandas '
    "DataFrame, and pass that to load_table."
)
_USUAL_ENCODINGS = (
    'For a file from Excel, pass encoding="windows-1252" for Western European languages, '
    '"big5" for Traditional Chinese, "gbk" for Simplified Chinese, or "shift_jis" for Japanese. '
    f"{OTHER_FORMAT}"
)
# About a million characters, up to the end of a line. A line that is too long is cut off after the limit.
_BLOCK = re.compile(rf"(?s).{{1,1000000}}[^\r\n]{{0,{MAX_LINE + 1}}}(?:\r\n?|\n)?")


class Lines:
    """The lines of a text. They are never all in memory, so the size of a large file is cheap to check."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._blocks())

    def _blocks(self) -> Iterator[list[str]]:
        before = 0
        for block in _BLOCK.finditer(self._text):
            lines = io.StringIO(block[0], newline=None).readlines()
            before += len(lines)
            check_line(before, len(lines[-1]))  # only the last line of a block can be that long
            yield lines


def read_lines(data: bytes, encoding: str, notes: list[str]) -> Lines:
    """A byte-order mark in the file takes precedence over `encoding`."""
    try:
        text, used = webencodings.decode(data, str(encoding), errors="strict")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not a known name. {_USUAL_ENCODINGS}") from None
    except UnicodeError:
        raise ValueError(f"This is not text in the encoding {encoding}. {_USUAL_ENCODINGS}") from None
    if "\0" in text:
        raise ValueError(
            f'This is not a text file. If it is text in UTF-16, pass encoding="utf-16". {OTHER_FORMAT}'
        )
    if used.name != "utf-8":
        notes.append(f"Read the text in the encoding {used.name}.")
    return Lines(text)
