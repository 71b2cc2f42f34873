"""From an .xlsx workbook to the rows of the sheet that holds the data."""

import io
from collections.abc import Iterable
from typing import Any
from zipfile import ZipFile

from ..wording import quoted, quoted_listing
from .limits import TooLarge, check_bytes, check_cells
from .numerals import is_numeric
from .rows import Rows, filled
from .text import OTHER_FORMAT

_LONGEST_DESCRIPTION = 50  # rows


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_rows(data: bytes) -> tuple[Rows, list[str]]:
    """The rows of the first visible sheet that holds a table, and a note if there are other sheets."""
    import openpyxl  # it is slow to import, and most files are not workbooks

    try:
        unpacked = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
        check_bytes(unpacked, "The file unpacks to")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        title, rows = _first_table(sheets)
    except TooLarge:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise ValueError(f"This is not an .xlsx workbook, or it is damaged. {OTHER_FORMAT}") from error
    others = [sheet.title for sheet in sheets if sheet.title != title]
    note = f"Read sheet {quoted(title)}, not {quoted_listing(others)}. To read another sheet, save it alone."
    return rows, [note] if others else []


def _first_table(sheets: Iterable[Any]) -> tuple[str, Rows]:
    """If every sheet looks like a description, the one with the most cells."""
    descriptions = []
    for sheet in sheets:
        rows = _sheet_rows(sheet)
        if not _is_description(rows):
            return sheet.title, rows
        descriptions.append((sheet.title, rows))
    return max(descriptions, key=lambda found: sum(map(filled, found[1].values())), default=("", {}))


def _is_description(rows: Rows) -> bool:
    """A cover or an "About" sheet is short. It lacks a column of numbers, or one that repeats a class."""
    wide = [row for row in rows.values() if filled(row) > 1]
    if len(wide) > _LONGEST_DESCRIPTION:
        return False
    columns = [list(filter(None, column)) for column in zip(*wide, strict=True)]
    has_numbers = any(len(column) > 2 and is_numeric(column) for column in columns)
    has_classes = any(len(set(column)) < len(column) for column in columns)
    return not (has_numbers and has_classes)


def _sheet_rows(sheet: Any) -> Rows:
    """Only cells with a value count, because an empty cell is stored too if it has a format."""
    sheet.reset_dimensions()  # Some programs record the wrong size.
    rows = {}
    used: set[int] = set()
    for number, values in enumerate(sheet.values, start=1):
        cells = {
            i: text for i, value in enumerate(values) if value is not None and (text := str(value).strip())
        }
        if cells:
            rows[number] = cells
            used.update(cells)
            check_cells(len(rows), len(used))
    # One empty column stays in place of several, because it separates the table from a note beside it.
    kept = sorted(used | {i - 1 for i in used if i > 0})
    return {number: [cells.get(i, "") for i in kept] for number, cells in rows.items()}
