"""The rows of a table of measures."""

Row = tuple[str, str, str, str]


def ratio_row(measure: str, against: str, aim: float | None, seconds: float, reference: float) -> Row:
    result = f"{seconds / reference:.2f} times ({seconds:.3g} s against {reference:.3g})"
    return measure, against, f"at most {aim} times" if aim else "", result


def print_table(rows: list[Row]) -> None:
    print("\n| Measure | Against | Aim | Measured |\n| --- | --- | --- | --- |")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
