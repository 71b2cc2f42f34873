"""Which cells of a notebook a deck shows, and where each slide begins.

It reads the forms of an output that a saved notebook has, and no descriptions. `[short]` is checked before
any cell has run, and a deck whose kernel died shows the saved outputs.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from html.entities import codepoint2name
from itertools import pairwise
from typing import Any

from bs4 import BeautifulSoup

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS

from ..cells import has_tag, slide_type
from .former_headings import FORMER_HEADINGS

MARKDOWN_HEADING = re.compile(r"\s*(?:#+ +|<details>\s*<summary>)(.+?)(?:</summary>|$)", re.MULTILINE)
OUTPUT_HEADING = re.compile(r"<(?:Panel|Quiz|Prediction|Problem): (.+)>")


def arrange(cells: list[Any], short: bool = False, headings: Sequence[str] = ()) -> list[Any]:
    """The cells that a deck shows, each typed "slide", "fragment", "notes" or "-". The first is "-".

    A notebook with no slide types gets a slide at each heading. A `short` deck has only the slides with
    these `headings`, or else those whose first cell has the tag "core". An error is never skipped.
    """
    kinds = _slide_types(cells)
    if short:
        chosen = slides_with(cells, headings) if headings else _core_slides(cells)
        kept = {number for slide in _with_answers(cells, chosen) for number in slide}
        kinds = [kind if number in kept else "skip" for number, kind in enumerate(kinds)]

    shown: list[Any] = []
    pending = "-"
    for cell, kind in zip(cells, kinds, strict=True):
        if has_tag(cell, "show-code"):
            _show_code(cell)
        _show_worked_code(cell)
        if kind in ("skip", "notes") and _failed(cell):
            kind = "slide"
        if kind in ("slide", "fragment") and pending != "slide":
            pending = kind
        if kind == "notes":
            shown.append(cell)
        elif kind != "skip" and _visible(cell):  # a cell that shows nothing hands its slide on to the next
            cell.metadata["slideshow"] = {"slide_type": pending if shown else "-"}
            shown.append(cell)
            pending = "-"
    return shown


def has_deck(cells: list[Any]) -> bool:
    """Whether the slides show more than a title."""
    slides = _slides(cells)
    return len(slides) > 1 or any(cells[number].cell_type == "code" for slide in slides for number in slide)


def slides_with(cells: list[Any], headings: Sequence[str]) -> list[list[int]]:
    """The slides that have one of these headings, each as the numbers of its cells."""
    named = [(heading, slide) for slide in _slides(cells) for heading in _headings_of(cells, slide)]
    known = {_comparable(heading): heading for heading, _ in named}
    headings = [_present_form(heading, known) for heading in headings]
    for heading in headings:
        if _comparable(heading) not in known:
            nearest = get_close_matches(_comparable(heading), known, n=1, cutoff=0)
            advice = (
                f'The nearest heading is "{known[nearest[0]]}".' if nearest else "No slide has a heading."
            )
            raise Refusal(f'[short] in {SETTINGS} lists "{heading}", but no slide has this heading. {advice}')
    wanted = set(map(_comparable, headings))
    return [slide for heading, slide in named if _comparable(heading) in wanted]


def _with_answers(cells: list[Any], chosen: list[list[int]]) -> list[list[int]]:
    """A slide that begins with an answer belongs to the question on the slide before it."""
    pairs = pairwise(_slides(cells))
    return chosen + [
        slide for before, slide in pairs if before in chosen and has_tag(cells[slide[0]], "answer")
    ]


def _present_form(heading: str, known: Collection[str]) -> str:
    """An instructor's own copy of a notebook may still have the former heading."""
    forms = [
        heading,
        *(new for old, new in FORMER_HEADINGS.items() if _comparable(old) == _comparable(heading)),
    ]
    return next((form for form in forms if _comparable(form) in known), heading)


def _core_slides(cells: list[Any]) -> list[list[int]]:
    slides = _slides(cells)
    return [slide for slide in slides if has_tag(cells[slide[0]], "core")] or slides


def _slides(cells: list[Any]) -> list[list[int]]:
    slides: list[list[int]] = []
    for number, kind in enumerate(_slide_types(cells)):
        if kind == "slide" or (kind != "skip" and not slides):
            slides.append([])
        if kind != "skip":
            slides[-1].append(number)
    return slides


def _slide_types(cells: list[Any]) -> list[str]:
    kinds = [slide_type(cell).replace("subslide", "slide") for cell in cells]
    if "slide" in kinds:
        return kinds
    return [
        "slide" if kind == "-" and _is_heading(cell) else kind
        for cell, kind in zip(cells, kinds, strict=True)
    ]


def _headings_of(cells: list[Any], slide: list[int]) -> list[str]:
    """Its headings, panel titles and questions. A skipped heading between two of its cells counts too."""
    found = []
    for cell in cells[slide[0] : slide[-1] + 1]:
        if cell.cell_type == "markdown" and slide_type(cell) != "notes":
            found.append(MARKDOWN_HEADING.match(cell.source))
        found += [OUTPUT_HEADING.fullmatch(_form(output, "text/plain")) for output in cell.get("outputs", [])]
    return [re.sub(r"[$*`\\]", "", match[1]) for match in found if match]


def _comparable(heading: str) -> str:
    """Only letters and digits count, so a heading can be typed as it looks or as its source is written."""
    plain = unicodedata.normalize("NFKC", heading).casefold()  # a subscript becomes an ordinary letter
    letters = filter(str.isalnum, plain)
    return "".join(codepoint2name.get(ord(letter), letter) for letter in letters)  # λ is lambda, as in TeX


def _show_worked_code(cell: Any) -> None:
    """The class learns nothing from an unfinished task, or from the message that it is unfinished."""
    if not has_tag(cell, "task") or _failed(cell):
        return
    html = "".join(_form(output, "text/html") for output in cell.get("outputs", []))
    if worked := BeautifulSoup(html, "html.parser").select_one(".lecture-worked pre"):
        cell.source = worked.text
        cell.outputs = []
        _show_code(cell)


def _show_code(cell: Any) -> None:
    """The template knows only this spelling of the tag."""
    cell.metadata.tags = sorted({*cell.metadata.tags, "show-code"})


def _form(output: Any, mime_type: str) -> str:
    return output.get("data", {}).get(mime_type, "")


def _is_heading(cell: Any) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("#")


def _failed(cell: Any) -> bool:
    return any(output.output_type == "error" for output in cell.get("outputs", []))


def _visible(cell: Any) -> bool:
    return bool(cell.get("outputs")) or cell.cell_type == "markdown" or has_tag(cell, "show-code")
