"""Telling whether a person has changed a file. Running a notebook and saving it is no change."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

FIRST_CELL = "get-the-course"  # the tag of the cell that the export adds. It changes with the list of files
# The metadata that Jupyter, VS Code, Colab and our export write by themselves. Any other is someone's work.
AUTOMATIC = {
    *("kernelspec", "language_info", "widgets", "vscode", "colab", "orig_nbformat", "svm_lecture_edition"),
    *("collapsed", "scrolled", "trusted", "editable", "jupyter", "id", "outputId"),
    *("execution", "ExecuteTime", "executionInfo"),
}
DAMAGED = (ValueError, KeyError, TypeError, AttributeError)  # a damaged notebook is only bytes


def fingerprint(path: Path) -> str:
    content = path.read_bytes()
    if path.suffix == ".ipynb":
        with suppress(*DAMAGED):
            content = json.dumps(_written_by_people(json.loads(content)), sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()


def outline(path: Path) -> str:
    """A short checksum of each part of a notebook, with spaces between them. Any other file is one part."""
    parts: list[Any] = [fingerprint(path)]
    if path.suffix == ".ipynb":
        with suppress(*DAMAGED):
            parts = _written_by_people(json.loads(path.read_bytes()))
    return " ".join(
        hashlib.sha256(json.dumps(part, sort_keys=True).encode()).hexdigest()[:8] for part in parts
    )


def may_come_from(edited: str, earlier: Sequence[str], rather_than: str) -> bool:
    """Whether one of the earlier outlines is at least as near to the edited one as the last argument is."""

    def distance(other: str) -> int:
        return len(set(edited.split()) ^ set(other.split()))

    return any(distance(other) <= distance(rather_than) for other in earlier)


def _written_by_people(notebook: dict[str, Any]) -> list[Any]:
    parts: list[Any] = [_chosen(notebook["metadata"])]
    for cell in notebook["cells"]:
        source = "".join(cell["source"]).strip()
        # Running the last cell adds an empty one.
        if source and FIRST_CELL not in cell["metadata"].get("tags", []):
            parts.append(
                [cell["cell_type"], source, cell.get("attachments") or {}, _chosen(cell["metadata"])]
            )
    return parts


def _chosen(metadata: dict[str, Any]) -> dict[str, Any]:
    """JupyterLab's property inspector adds empty values to each cell that it shows."""
    empty: list[Any] = [[], {}, "", {"slide_type": ""}]
    return {key: value for key, value in metadata.items() if key not in AUTOMATIC and value not in empty}
