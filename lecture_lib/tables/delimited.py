"""From lines with a separator between their cells to rows, and the comments among them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from typing import NamedTuple

from .limits import MAX_BYTES, check_cells
from .numerals import is_number, is_numeric
from .rows import Comments, Rows, check_size, collect_rows
from .text import Lines

_DELIMITERS = "\t;|,， "
_RARE_IN_A_CELL = re.compile(r"[\t;|]")
# These begin a cell: the name "# of rooms", the name "#", and a spreadsheet's errors such as #N/A.
_A_CELL = r" of |[\t;|,，]|N/A|[A-Z/0]+[!?]"
_ANY_COMMENT = re.compile(rf" *#(?!{_A_CELL})")
_SPACED_COMMENT = re.compile(rf" *#(?!{_A_CELL})(?!\S)")


class Delimited(NamedTuple):
    rows: Rows
    comments: Comments
    delimiter: str


def read_delimited(lines: Lines) -> Delimited:
    with _long_cells():
        top = _first_lines(lines)
        delimiter = _find_delimiter(top)
        comment = _comment_pattern(top, delimiter)
        check_size(_numbered_rows(lines, delimiter, comment, []))
        skipped: list[int] = []
        rows = collect_rows(_numbered_rows(lines, delimiter, comment, skipped))
        at_the_top = islice(lines, min(1000, next(iter(rows), 1) - 1))
        possible_headers = {
            number: _cells_of_comment(line, delimiter)
            for number, line in enumerate(at_the_top, start=1)
            if comment.match(line)
        }
    return Delimited(rows, Comments(skipped, possible_headers), delimiter)


def _comment_pattern(top: list[str], delimiter: str) -> re.Pattern[str]:
    """Among words, #ad is a value. Among numbers it cannot be one, so there a comment needs no space."""
    rows = _reader(filterfalse(_ANY_COMMENT.match, top), delimiter, strict=False)
    return _ANY_COMMENT if is_numeric(row[0].strip() for row in rows if row) else _SPACED_COMMENT


def _first_lines(lines: Lines) -> list[str]:
    """200 lines that are neither empty nor comments, or as few as 10 if they are long."""
    top = list(islice(filterfalse(_SPACED_COMMENT.match, filterfalse(str.isspace, lines)), 200))
    longest = max(map(len, top), default=1)
    return top[: max(10, 500_000 // longest)]


def _find_delimiter(top: list[str]) -> str:
    """The one that gives the most even rows and the most numbers; `csv.Sniffer` falls for decimal commas."""

    def merit(delimiter: str) -> float:
        rows = list(_reader(top, delimiter, strict=False))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        cells = [cell.strip() for row in rows for cell in row[:50]]
        if 3 * widths.total() <= len(rows):
            return 0
        numbers = sum(map(is_number, cells))
        unsplit = sum(bool(_RARE_IN_A_CELL.search(cell)) for cell in cells)
        return max(widths.values()) / len(rows) + (numbers - unsplit / 2) / len(cells)

    present = [delimiter for delimiter in _DELIMITERS if any(delimiter in line for line in top)]
    return max(["\t", *present], key=merit)


def _numbered_rows(
    lines: Lines, delimiter: str, comment: re.Pattern[str], skipped: list[int]
) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. `skipped` receives the numbers of the comments."""
    start = 0  # it is 0 between two rows; inside a quoted cell, a line that begins with # is no comment
    has_quotes = False

    def without_comments() -> Iterator[str]:
        nonlocal start, has_quotes
        for number, line in enumerate(lines, start=1):
            if not start and "#" in line and comment.match(line):
                skipped.append(number)
                check_cells(len(skipped), 1)
                continue
            start = start or number
            has_quotes = "'" in line
            yield line

    try:
        # Strict, because otherwise an open quotation mark swallows the rows after it.
        for row in _reader(without_comments(), delimiter, strict=True):
            yield start, list(map(_unquoted, row)) if has_quotes else row
            start = 0
    except csv.Error:
        raise ValueError(
            f"Row {start} has a quotation mark that does not close at the end of its cell. Correct it."
        ) from None


def _cells_of_comment(line: str, delimiter: str) -> list[str]:
    cells = next(_reader([line.lstrip("# ")], delimiter, strict=False), [])
    return list(map(_unquoted, cells))


def _reader(lines: Iterable[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _unquoted(cell: str) -> str:
    """Without single quotation marks around it. As the reader's quote character, they would break '90s."""
    cell = cell.strip()
    return cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == "'" else cell


@contextmanager
def _long_cells() -> Iterator[None]:
    """The csv module's limit on a cell applies to the whole program, so it is raised only for a moment."""
    usual = csv.field_size_limit(MAX_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(usual)
