"""What the command reads from a cell: its tags, its slide type, its descriptions, and a name for messages."""

from typing import Any

from lecture_lib.mime import DESCRIPTION, Description


def name_of_cell(cell: Any) -> str:
    """Words by which the author can find it. Its number would not count the cells that were left out."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"the cell that begins with `{first_line[:60]}`"


def slide_type(cell: Any) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"


def descriptions(cell: Any, *kinds: str) -> list[Description]:
    """The objects of these kinds that the cell displayed, in a run with one of our `extensions`."""
    forms = [output.get("data", {}) for output in cell.get("outputs", [])]
    described = [data[DESCRIPTION] for data in forms if DESCRIPTION in data]
    return [description for description in described if description["kind"] in kinds]


def has_tag(cell: Any, tag: str) -> bool:
    """nbconvert's manual writes remove_cell, where Jupyter Book writes remove-cell."""
    return tag in [given.replace("_", "-") for given in cell.metadata.get("tags", [])]
