"""How much `load_table` will read, so that a laptop never runs out of memory."""

MAX_BYTES = 150_000_000
MAX_CELLS = 10_000_000
_TAKE_A_SAMPLE = (
    "Take a sample and load that. For a CSV file: "
    "pandas.read_csv('big.csv', skiprows=lambda i: i % 10 != 0).to_csv('sample.csv', index=False) "
    "keeps every tenth row. Save a workbook as CSV first; of a LIBSVM file keep every tenth line."
)


class TooLarge(ValueError):
    pass


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise TooLarge(
            f"{what} {size / 1e6:,.0f} MB; the limit is {MAX_BYTES / 1e6:,.0f} MB. {_TAKE_A_SAMPLE}"
        )


def check_cells(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise TooLarge(
            f"{rows:,} rows of {columns:,} columns are over the limit of {MAX_CELLS:,} cells. "
            f"Keep fewer columns, or fewer rows. {_TAKE_A_SAMPLE}"
        )
