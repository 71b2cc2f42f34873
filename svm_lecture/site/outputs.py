"""The outputs that a page cannot show as they are. It has no widgets, and none of JupyterLab's extensions."""

from typing import Any

from bs4 import BeautifulSoup
from nbformat.v4 import new_output

from lecture_lib.mime import DESCRIPTION, WIDGET

from ..cells import name_of_cell
from ..rendering import FORMS

ONLY_LIVE = "*This control works only in the running notebook.*"
ONLY_IN_NOTEBOOK = "*This page cannot show this output. Run the notebook to see it.*"
DRAWN_BY_SCRIPT = "*A script draws this output. If you do not see it, run the notebook.*"


def adapt_outputs(cell: Any, name: str) -> None:
    """Where an output may be missing from the page, tell both the reader and the instructor."""
    has_script = False
    for output in cell.outputs:
        data = output.get("data", {})
        is_upload = data.get(DESCRIPTION, {}).get("kind") == "upload"
        if is_upload or data.keys() == {WIDGET, "text/plain"}:
            output.data = {"text/markdown": ONLY_LIVE}
            continue
        data.pop(WIDGET, None)
        if _is_only_a_script(data.get("text/html", "")):
            if any(form.startswith("image/") for form in data if form in FORMS):
                del data["text/html"]
            else:
                has_script = True
        if _needs_an_extension(data):
            output.data = {"text/markdown": ONLY_IN_NOTEBOOK}
            print(
                f"In {name}, {name_of_cell(cell)} has an output that a page cannot show, so the page sends "
                "the reader to the notebook. To have it on the page, display it as a picture.",
                flush=True,
            )
    cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    if has_script:
        cell.outputs.append(new_output("display_data", {"text/markdown": DRAWN_BY_SCRIPT}))
        print(
            f"In {name}, {name_of_cell(cell)} has an output that only a script can draw. The script may "
            "need the network or Jupyter, so check that the page shows this output.",
            flush=True,
        )


def _is_only_a_script(html: str) -> bool:
    fragment = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    shows_something = fragment.get_text(strip=True) or fragment.select_one("img, svg, video, iframe")
    return bool(fragment.script) and not shows_something


def _needs_an_extension(data: dict[str, Any]) -> bool:
    """Its only form for a page, if it has any, is a text such as <IPython.core.display.JSON object>."""
    others = data.keys() - {"text/plain"}
    text = data.get("text/plain", "")
    has_useful_text = bool(text) and not text.startswith("<")
    return bool(others) and others.isdisjoint(FORMS) and not has_useful_text
