"""What the command reads from a cell: its tags, its slide type, and a name for messages."""

from typing import Any


def name_of_cell(cell: Any) -> str:
    """Words by which the author can find it. Its number would not count the cells that were left out."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"the cell that begins with `{first_line[:60]}`"


def slide_type(cell: Any) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"


def has_tag(cell: Any, tag: str) -> bool:
    """nbconvert's manual writes remove_cell, where Jupyter Book writes remove-cell."""
    return tag in [given.replace("_", "-") for given in cell.metadata.get("tags", [])]
