"""The metadata that is known to be public. Any other may name a person, a folder or an exam."""

from typing import Any

from nbformat import from_dict

from ..executing import KERNEL

# The tags that this package, nbclient or Jupyter Book acts on. The others are the author's own words.
TAGS = {
    *("core", "show-code", "hide-code", "prediction", "answer", "quiz", "exercise", "task"),
    *("live-only", "live-page", "skip-execution", "raises-exception"),
    *("remove-input", "remove-output", "hide-input", "hide-output", "hide-cell"),
}
PARTS_OF_A_CELL = ("id", "cell_type", "source", "metadata", "attachments", "outputs", "execution_count")
# Each public key, with the types of its value, or with the public keys inside it.
NUMBER = (int, float)
OF_A_CELL = {
    **dict.fromkeys(("collapsed", "scrolled", "editable", "deletable"), bool),
    **dict.fromkeys(("format", "raw_mimetype", "cellView"), str),
    "tags": list,
    "slideshow": {"slide_type": str},
    "jupyter": {"source_hidden": bool, "outputs_hidden": bool},
    "nbgrader": {  # the students' version of an assignment cannot be graded without these
        **dict.fromkeys(("grade", "solution", "locked", "task"), bool),
        **dict.fromkeys(("grade_id", "cell_type", "checksum"), str),
        **dict.fromkeys(("points", "schema_version"), NUMBER),
    },
}
OF_A_FORM = {
    **dict.fromkeys(("unconfined", "isolated", "expanded"), bool),
    **dict.fromkeys(("width", "height"), (*NUMBER, str)),
    **dict.fromkeys(("alt", "needs_background"), str),
}


def keep_public_metadata(notebook: Any) -> None:
    """Of the notebook and of its cells."""
    notebook.metadata = from_dict(KERNEL)
    _keep_keys(notebook, ("nbformat", "nbformat_minor", "metadata", "cells"))
    for cell in notebook.cells:
        _keep_keys(cell, PARTS_OF_A_CELL)
        cell.metadata = _public(cell.metadata, OF_A_CELL)
        if "tags" in cell.metadata:
            cell.metadata.tags = [tag for tag in cell.metadata.tags if str(tag).replace("_", "-") in TAGS]


def keep_public_output_metadata(output: Any) -> None:
    """A value is either for the whole output, or under the MIME type of one of its forms."""
    if "metadata" in output:
        output.metadata = _public(output.metadata, OF_A_FORM | dict.fromkeys(output.data, OF_A_FORM))


def _keep_keys(node: Any, keys: tuple[str, ...]) -> None:
    for key in set(node).difference(keys):
        del node[key]


def _public(metadata: dict[str, Any], known: dict[str, Any]) -> Any:
    public = {}
    for key, value in metadata.items():
        expected = known.get(key, ())
        if isinstance(expected, dict):
            if isinstance(value, dict):
                public[key] = _public(value, expected)
        elif isinstance(value, expected):
            public[key] = value
    return from_dict(public)
