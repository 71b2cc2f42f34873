"""How much `load_table` will read, so that a laptop never runs out of memory."""

from math import ceil

MAX_BYTES = 150_000_000
MAX_CELLS = 10_000_000
MAX_COLUMNS = 70_000  # enough for a column for each human gene
MAX_LINE = 5_000_000  # characters
_TAKE_A_SAMPLE = (
    "Take a sample with pandas, and load that. For example, this keeps every tenth row of a CSV file: "
    "load_table(pandas.read_csv('big.csv', skiprows=lambda i: i % 10 != 0))"
)
_ONE_LINE_EACH = "Put each example on a line of its own. If each example already has one, keep fewer columns."


class TooLarge(ValueError):
    pass


def megabytes(size: int) -> str:
    """Rounded up, so that a size just over a limit does not look equal to the limit."""
    return f"{ceil(size / 100_000) / 10:,g} MB"


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"{what} {megabytes(size)}; the limit is {megabytes(MAX_BYTES)}. {_TAKE_A_SAMPLE}")


def check_line(row: int, characters: int) -> None:
    if characters > MAX_LINE:
        raise TooLarge(f"Row {row} is longer than the limit of {MAX_LINE:,} characters. {_ONE_LINE_EACH}")


def check_columns(row: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TooLarge(f"Row {row} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. {_ONE_LINE_EACH}")


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise TooLarge(
            f"{rows:,} rows of {columns:,} columns are over the limit of {MAX_CELLS:,} cells. "
            f"Keep fewer columns, or fewer rows. {_TAKE_A_SAMPLE}"
        )
