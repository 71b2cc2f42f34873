"""What a deck can show from the outputs in the notebook's file, when its kernel cannot draw."""

from typing import Any

from nbformat.v4 import new_output

from lecture_lib.mime import WIDGET


def without_widgets(cell: Any) -> list[Any]:
    """The cell's saved outputs. Their widgets ended with the kernel that made them."""
    if not cell.outputs and cell.get("execution_count") is None and cell.source.strip():
        return [new_output("stream", text="This cell did not run, and it has no saved result.")]
    for output in cell.outputs:
        output.get("data", {}).pop(WIDGET, None)
    return cell.outputs


def attach_stills(outputs: list[Any], saved: list[Any]) -> None:
    """Give each new widget the picture that was saved in its place."""
    pictures = [output.data["image/png"] for output in saved if "image/png" in output.get("data", {})]
    shown = [output for output in outputs if {WIDGET, "image/png"} & set(output.get("data", {}))]
    if len(shown) != len(pictures):  # the cell has been changed
        return
    for output, picture in zip(shown, pictures, strict=True):
        if WIDGET in output.data:
            output.metadata["still"] = picture
