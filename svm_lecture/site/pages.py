"""The pages of the site: one for each notebook, the contents, the search and the review."""

from copy import copy
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from jinja2.utils import htmlsafe_json_dumps
from nbformat.v4 import new_markdown_cell, new_notebook

from ..cells import descriptions
from ..edition.edition import Edition
from ..files import write_with_checksum
from ..logo import write_logo
from ..rendering import Templates, title_of
from ..slides.arranging import has_deck
from .credit import Credit, credit_of
from .decks import address_of_lecture
from .frames import write_frames
from .glossary import link_glossary
from .items import Item, mark_code, mark_problems, mark_questions, scratch_cell
from .links import relink
from .modules import PANEL, loader_script
from .parts import mark_parts
from .reading import cells_to_run, for_reading
from .sections import add_sections, search_entries, text_of
from .tasks import TaskCell, split_task

TEMPLATES = Templates(__file__)
SEARCH = "index-search"
REVIEW = "index-review"


class Preview(NamedTuple):
    """What the contents page shows of a lesson."""

    opening: str  # the HTML of its first paragraph, which in our lessons holds the question
    picture: str
    alt: str


class Lesson(NamedTuple):
    address: str
    page: BeautifulSoup
    questions: list[Item]
    problems: list[Item]
    editors: list[Item]
    data: dict[str, Any]
    credit: Credit


class SitePages:
    """It writes the pages last, because they link to each other's sections."""

    def __init__(
        self, site: Path, edition: Edition, live: bool, colab: str, editor_folder: str, notes: bool
    ) -> None:
        self._live = live
        self._editor_folder = editor_folder
        self._site = site
        self._published = site / "notebooks"
        self._course = edition.course
        self._pages: list[dict[str, Any]] = [
            {
                "title": title_of(notebook, path.stem),
                "stem": quote(path.stem),
                "deck": has_deck(notebook.cells),
            }
            for path, notebook in edition.notebooks.items()
        ]
        self._lessons: list[Lesson] = []
        self._offers: set[str] = set()  # what the contents page may promise
        self._writer = TEMPLATES.exporter("site.html.j2")
        style = (PANEL / "panel.css").read_text(encoding="utf-8") + TEMPLATES.stylesheet("site.css")
        self._resources = {
            "pages": self._pages,
            "course": self._course,
            "metadata": {"path": str(self._published)},
            "live": live,
            "colab": colab,
            "notes": notes,
            "lecture": address_of_lecture(edition),
            "search": SEARCH,
            "review": REVIEW,
            "logo": write_logo(edition.logo, site),
            "style": write_with_checksum(site / "site.css", style.encode()),
            "script": write_with_checksum(site / "site.js", loader_script()),
        }

    def add_lesson(self, path: Path, executed: Any, python: dict[str, Any] | None) -> None:
        notebook = for_reading(executed, path.name, self._live)
        write_frames(notebook, self._site)
        self._offers |= _offers_of(notebook)
        credit = credit_of(notebook, self._course.author)
        page = self._render(notebook, path.name, kind="lesson", number=len(self._lessons), credit=credit)
        add_sections(page)
        cells = cells_to_run(executed)
        stem = quote(path.stem)
        data: dict[str, Any] = {}
        editors = []
        if python and cells:
            data = {"python": python, "cells": _live_cells(page, cells), "scratch": scratch_cell(stem)}
            data["editorFolder"] = self._editor_folder
            editors = [*mark_code(page, cells, stem), data["scratch"]]
        questions = mark_questions(page, notebook.cells, stem)
        problems = mark_problems(page, notebook.cells, stem)
        self._lessons.append(Lesson(f"{stem}.html", page, questions, problems, editors, data, credit))

    def write(self, wheel: str) -> None:
        previews = [_preview(lesson.page) for lesson in self._lessons]
        review = [item for lesson in self._lessons for item in _for_review(lesson)]
        link_glossary({lesson.address: lesson.page for lesson in self._lessons})
        entries = []
        for lesson, listed in zip(self._lessons, self._pages, strict=True):
            entries += search_entries(lesson.page, lesson.address, listed["title"])
            mark_parts(lesson.page)
            _add_byline(lesson.page, lesson.credit.byline)
            self._save(unquote(lesson.address), lesson.page, lesson.data)

        introduction = new_notebook(cells=[new_markdown_cell(self._course.introduction)])
        contents = self._render(
            introduction,
            "The introduction",
            kind="contents",
            previews=previews,
            wheel=wheel,
            offers=self._offers,
        )
        self._save("index.html", contents, {})
        self._save(f"{SEARCH}.html", self._render(new_notebook(), "", kind="search"), {"entries": entries})
        self._save(f"{REVIEW}.html", self._render(new_notebook(), "", kind="review"), {"review": review})

    def _render(self, notebook: Any, source: str, **details: Any) -> BeautifulSoup:
        html, _ = self._writer.from_notebook_node(notebook, self._resources | details)
        page = BeautifulSoup(html, "html.parser")
        relink(page, source, self._course, self._published)
        return page

    def _save(self, name: str, page: BeautifulSoup, data: dict[str, Any]) -> None:
        """`data` is what the page's scripts need: see `PageData` in `data.d.ts`."""
        items = {
            "questions": [item for lesson in self._lessons for item in lesson.questions],
            "problems": [item for lesson in self._lessons for item in lesson.problems],
            "editors": [item for lesson in self._lessons for item in lesson.editors],
        }
        for script in page.select("script#page-data"):
            script.string = str(htmlsafe_json_dumps(data | items))
        (self._site / name).write_text(str(page), encoding="utf-8")


def _offers_of(notebook: Any) -> set[str]:
    recordings = [panel["recording"] for cell in notebook.cells for panel in descriptions(cell, "panel")]
    offers = {
        "controls": any(recording["opening"]["controls"] for recording in recordings),
        "points": any(recording["drags"] for recording in recordings),
        "tasks": any(cell.metadata.get("page", {}).get("folds") for cell in notebook.cells),
    }
    return {name for name, is_offered in offers.items() if is_offered}


def _add_byline(page: BeautifulSoup, text: str) -> None:
    if not text:
        return
    byline = page.new_tag("p", attrs={"class": "byline tex2jax_ignore"}, string=text)
    if title := page.select_one("main h1"):
        title.insert_after(byline)
    elif page.main:
        page.main.insert(0, byline)


def _live_cells(page: BeautifulSoup, cells: list[Any]) -> list[dict[str, Any]]:
    tasks = {int(str(element["data-cell"])) for element in page.select(".task[data-cell]")}
    parts = [
        split_task(cell.source) if number in tasks else TaskCell(cell.source, None)
        for number, cell in enumerate(cells)
    ]
    return [part._asdict() for part in parts]


def _for_review(lesson: Lesson) -> list[dict[str, str]]:
    """The lesson's quizzes and problems for the review page, each with the section that explains it."""
    questions = []
    for question in lesson.page.select("[data-question] > [data-item]:not(.lecture-prediction)"):
        heading = question.find_previous(["h1", "h2", "h3"], id=True)
        section = f"#{quote(str(heading['id']))}" if heading else ""
        title = text_of(heading) if heading else "the lesson"
        address = lesson.address + section
        shown = copy(question)
        for part in shown.select(".lecture-statement, .lecture-answers, .lecture-working"):
            part.clear()  # the script of a problem fills these
        questions.append(
            {"id": str(question["data-item"]), "html": str(shown), "address": address, "section": title}
        )
    return questions


def _preview(page: BeautifulSoup) -> Preview:
    paragraph = page.select_one("main .prose > p")
    image = page.select_one("main .panel img") or page.select_one("main img")
    return Preview(
        paragraph.decode_contents() if paragraph else "",
        str(image.get("src", "")) if image else "",
        str(image.get("alt", "")) if image else "",
    )
