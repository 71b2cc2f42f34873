"""Where the table lies among the rows: its title, its header, its columns and the notes beside it."""

from itertools import count as numbers_from
from itertools import islice
from statistics import mode

from ..wording import count, rows_named
from .columns import Column, to_columns
from .headings import find_headings
from .numerals import is_number, is_numeric
from .rows import Comments, Rows, extent, filled, fills


def find_table(
    rows: Rows, comments: Comments, expected_header: list[str] | None, notes: list[str]
) -> list[Column]:
    if not rows:
        fault = "has only comments, which are lines that begin with #" if comments.numbers else "is empty"
        raise ValueError(f"The file {fault}. It needs a row for each example, with features and a label.")
    width = _usual_width(rows)
    rows = _without_notes(rows, width, notes)
    above = find_headings(rows, width, expected_header)
    body = {number: row for number, row in rows.items() if number not in above}
    headings = {number: rows[number] for number in above}
    if not any(fills(row, width) for row in headings.values()):
        headings = _commented_header(comments, body, width, expected_header) | headings
    if skipped := [number for number in comments.numbers if number not in headings]:
        notes.append(f"Skipped {rows_named(skipped)}, because a line that begins with # is a comment.")
    header = _header(headings, width, notes)
    if header:
        if len(header) == width - 1 and _has_row_names(body):
            header = ["", *header]
        width = max(extent(header), min(width, len(header)))
    _check_rows(body, width, header)
    body = {number: _resized(row, width) for number, row in body.items()}
    return to_columns(_resized(header, width), body, notes)


def _usual_width(rows: Rows) -> int:
    extents = [extent(row) for row in islice(rows.values(), 1000) if filled(row) > 1]
    if not extents:
        raise ValueError(
            "There is only one column. Separate features and label by commas, semicolons or tabs."
        )
    return mode(reversed(extents))  # In a tie, the lower rows are more likely to be data.


def _without_notes(rows: Rows, start: int, notes: list[str]) -> Rows:
    """Notes are to the right of the table, with an empty column between."""
    used = {i for row in rows.values() for i in range(start, len(row)) if row[i]}
    width = next(i for i in numbers_from(start) if i not in used)
    with_notes = [number for number, row in rows.items() if any(row[width:])]
    if not with_notes:
        return rows
    notes.append(f"Skipped the cells to the right of the table in {rows_named(with_notes)}.")
    return {number: row[:width] for number, row in rows.items() if any(row[:width])}


def _commented_header(comments: Comments, body: Rows, width: int, expected: list[str] | None) -> Rows:
    """The last comment above the data that has a name for each column, if there is one."""
    top = dict(islice(body.items(), 1000))
    for number, row in reversed(comments.at_the_top.items()):
        if extent(row) == width and number in find_headings({number: row} | top, width, expected):
            return {number: row}
    return {}


def _header(headings: Rows, width: int, notes: list[str]) -> list[str]:
    # Of several full lines of words the last is the header; a line wider than the table is prose.
    full = [number for number in reversed(headings) if fills(headings[number], width)]
    top = max(full, key=lambda n: (extent(headings[n]) == width, filled(headings[n])), default=None)
    if skipped := [number for number in headings if number != top]:
        notes.append(f"Skipped {rows_named(skipped)}, above the data.")
    if top is None:
        notes.append("Found no header, so the columns are numbered from 0.")
        return []
    if any(map(is_number, headings[top])):
        notes.append(f"Took row {top} as the header, although it contains numbers.")
    return headings[top]


def _has_row_names(body: Rows) -> bool:
    names = [row[0] for row in body.values()]
    if is_numeric(names):
        return names == [str(i + 1) for i in range(len(names))]
    return len(set(names)) == len(names)


def _check_rows(body: Rows, width: int, header: list[str]) -> None:
    for number, row in body.items():
        if row == header:
            raise ValueError(f"Row {number} repeats the header. If two tables were joined, delete this row.")
        if any(row[width:]) or (len(row) < width and filled(row) > 1):
            size = extent(row) if len(row) > width else len(row)
            raise ValueError(
                f"Row {number} has {count(size, 'cell')} where the table "
                f"has {count(width, 'column')}. Add or remove cells, and put double quotation marks around "
                "any value that holds the separator. Leave an empty column between the table and any note."
            )


def _resized(row: list[str], width: int) -> list[str]:
    return row if len(row) == width else (row + [""] * width)[:width]
