"""The decks of the site. Each notebook has a page, and a script for its full deck and for its short one.

A page loads the slides from these scripts, because a page on disk can read no other kind of file.
"""

import json
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.faults import Refusal

from ..cells import descriptions, has_tag
from ..edition.edition import Edition
from ..edition.notebook import speaker_notes
from ..files import write_with_checksum
from ..logo import write_logo
from ..rendering import title_of
from ..slides.arranging import arrange
from ..slides.checking import check_short_decks
from ..slides.markup import PAGE, SLIDES, TEMPLATES, Credit
from ..slides.short_lecture import closes_short_lecture, short_lecture
from .frames import write_frames
from .links import relink
from .modules import DECKS, PANEL, loader_script, script_with
from .outputs import adapt_outputs
from .reading import cells_to_run

FOLDER = "slides"


def address_of_lecture(edition: Edition) -> str:
    """That of the short lecture's first deck, or an empty text if no notebook has a short deck."""
    return next(iter(_addresses_of_lecture(edition)), "")


def _addresses_of_lecture(edition: Edition) -> list[str]:
    notebooks = {path.name: notebook for path, notebook in edition.notebooks.items()}
    return [_address(Path(name), short=True) for name in short_lecture(edition.course, notebooks)]


def _address(path: Path, short: bool) -> str:
    return f"{FOLDER}/{quote(path.stem)}.html{'?short=1' if short else ''}"


class SiteDecks:
    """Their addresses are relative to the site's folder, as those of the lessons are."""

    def __init__(self, site: Path, edition: Edition, python: dict[str, Any] | None, notes: bool) -> None:
        self._site = site
        self._folder = site / FOLDER
        self._course = edition.course
        self._python = python
        self._is_private = notes
        self._notes = {path: speaker_notes(path) if notes else {} for path in edition.notebooks}
        self._titles = {path: title_of(notebook, path.stem) for path, notebook in edition.notebooks.items()}
        self._lecture = _addresses_of_lecture(edition)
        self._scripts: dict[str, str] = {}  # for the address of each deck
        self._check_short_decks()
        self._folder.mkdir()
        self._credit = Credit(self._course.title, self._course.author, write_logo(edition.logo, site))

    def add(self, path: Path, executed: Any) -> None:
        # The lesson's page has the same outputs and links, and has told the instructor what is missing.
        with redirect_stdout(StringIO()):
            cells = self._cells_to_arrange(path, executed)
            for short in (False, True):
                markup = self._markup(path, self._arranged(path, cells, short), short)
                deck = {"markup": markup, "code": _code_of(executed) if self._python else []}
                self._scripts[_address(path, short)] = self._write("deck.js", script_with(json.dumps(deck)))

    def write(self) -> None:
        template = TEMPLATES.plain("exported.html.j2")
        shared = {
            "credit": self._credit,
            "is_private": self._is_private,
            "css": (PANEL / "panel.css").read_text(encoding="utf-8") + TEMPLATES.stylesheet("deck.css"),
            "script": self._write("slides.js", loader_script(DECKS)),
            "data": {"python": self._python, "decks": self._scripts, "lecture": self._lecture},
        }
        for path, title in self._titles.items():
            page = template.render(shared, title=title, stem=quote(path.stem))
            (self._folder / f"{path.stem}.html").write_text(page, encoding="utf-8")

    def _check_short_decks(self) -> None:
        """Before the notebooks run. The table may also list notebooks that this export leaves out."""
        names = {path.name for path in self._titles if path.parent == self._course.folder}
        short = {name: headings for name, headings in self._course.short.items() if name in names}
        check_short_decks(replace(self._course, short=short))

    def _write(self, name: str, content: bytes) -> str:
        return f"{FOLDER}/{write_with_checksum(self._folder / name, content)}"

    def _cells_to_arrange(self, path: Path, executed: Any) -> list[Any]:
        notebook = deepcopy(executed)
        for number, cell in enumerate(cells_to_run(notebook)):
            cell.metadata["number"] = number
        notes = self._notes[path]
        cells = list(notes.get(0, []))
        for count, cell in enumerate(notebook.cells, start=1):
            cells += [cell if self._works_here(cell) else _emptied(cell), *notes.get(count, [])]
        for cell in cells:
            if cell.cell_type == "code":
                adapt_outputs(cell, path.name)
            for number, panel in enumerate(descriptions(cell, "panel")):
                panel["recording"]["number"] = number
                del panel["recording"]["opening"]["parts"]  # a slide has one layout, also on a phone
        notebook.cells = cells
        write_frames(notebook, self._site)
        return cells

    def _works_here(self, cell: Any) -> bool:
        return not has_tag(cell, "live-only") or (self._python is not None and has_tag(cell, "live-page"))

    def _arranged(self, path: Path, cells: list[Any], short: bool) -> list[Any]:
        try:
            return arrange(deepcopy(cells), short, self._course.short.get(path.name, []))
        except Refusal as error:  # the heading is in a cell that students do not get
            raise Refusal(f"{path.name}: {error}") from error

    def _markup(self, path: Path, cells: list[Any], short: bool) -> str:
        published = self._site / "notebooks"
        pictures = path.parent if self._is_private else published  # those of the notes are not published
        notebook = new_notebook()
        notebook.cells = cells
        html, _ = SLIDES.from_notebook_node(notebook, {"metadata": {"path": str(pictures)}})
        slides = BeautifulSoup(html, "html.parser")
        relink(slides, path.name, self._course, published)
        self._link_to_decks(slides, path)
        return str(PAGE.slides(str(slides), self._about(path, short), self._credit, self._is_private))

    def _link_to_decks(self, slides: BeautifulSoup, path: Path) -> None:
        """A link to a notebook opens its deck. Only a lesson's page has the targets of the links with #."""
        decks = {f"{quote(each.stem)}.html": _address(each, short=False) for each in self._titles}
        for link in slides.select(".prose a[href]"):
            address = str(link["href"])
            if address.startswith("#"):
                link["href"] = f"{quote(path.stem)}.html{address}"
            else:
                link["href"] = decks.get(address.partition("#")[0], address)

    def _about(self, path: Path, short: bool) -> dict[str, Any]:
        paths = [None, *self._titles, None]
        preceding = paths[paths.index(path) - 1]
        following = paths[paths.index(path) + 1]
        address = _address(path, short)
        is_first = address in self._lecture[:1]
        closes = short and closes_short_lecture(path.name, following.name if following else None)
        return {
            "title": self._titles[path],
            "address": address,
            "lab": f"{quote(path.stem)}.html",
            "closesLecture": closes,
            "preceding": self._neighbour(None if is_first else preceding, short),
            "following": self._neighbour(None if closes else following, short),
        }

    def _neighbour(self, path: Path | None, short: bool) -> dict[str, str] | None:
        return {"address": _address(path, short), "title": self._titles[path]} if path else None


def _emptied(cell: Any) -> Any:
    """A cell that shows nothing. It still begins its slide, if it has such a type."""
    tags = ["core"] if has_tag(cell, "core") else []
    return new_code_cell(metadata={"slideshow": cell.metadata.get("slideshow", {}), "tags": tags})


def _code_of(notebook: Any) -> list[str]:
    return [cell.source for cell in cells_to_run(notebook)]
