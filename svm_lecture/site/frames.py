"""The recorded frames of the panels, as files of the site."""

from base64 import b64decode
from pathlib import Path
from typing import Any

from ..cells import descriptions
from ..files import write_with_checksum


def write_frames(notebook: Any, site: Path) -> None:
    """Move the pictures from the outputs into files. Each recording is then a `Recording` of `data.d.ts`."""
    panels = [panel for cell in notebook.cells for panel in descriptions(cell, "panel")]
    for recording in [panel["recording"] for panel in panels]:
        (site / "frames").mkdir(exist_ok=True)
        for frame in recording["frames"]:
            name = write_with_checksum(site / "frames" / "frame.webp", b64decode(frame["picture"]))
            frame["picture"] = f"frames/{name}"
        opening = recording["opening"]
        first = recording["frames"][recording["start"]]
        opening["frame"].update(picture=first["picture"], readout=first["readout"])
        recording["drags"] = bool(opening["dataSets"])
        recording["responds"] = bool(opening["controls"] or opening["dataSets"])
