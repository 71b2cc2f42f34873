"""The sections of a lesson page: their addresses, their list, and their text for the search."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

HEADINGS = "main .prose > :is(h1, h2, h3, h4)"
PARAGRAPHS = "main .prose :is(p, li, tr):not(li *), main figcaption"
SYMBOL = re.compile(r" ?\$(\\?[A-Za-z]+)[_ $(]")  # at the start of a formula


def add_sections(page: BeautifulSoup) -> None:
    """Give each heading the id that Jupyter gives it, so that a notebook's links work here too."""
    taken = {str(element["id"]) for element in page.select("[id]")}
    listing = page.select_one(".sections .here ol")
    for heading in page.select(HEADINGS):
        title = text_of(heading)
        wanted = title.replace("$", "").replace(" ", "-") or "section"
        candidates = [wanted, *(f"{wanted}-{number}" for number in range(2, len(taken) + 3))]
        name = str(heading.get("id") or next(each for each in candidates if each not in taken))
        taken.add(name)
        heading["id"] = name
        heading["data-title"] = title.replace("$", "").replace("\\", "")  # for where no formula is typeset
        if listing and title and heading.name in ("h2", "h3"):
            entry = page.new_tag("li", attrs={"class": heading.name})
            entry.append(
                page.new_tag("a", href=f"#{quote(name)}", string=title, attrs={"class": "to-section"})
            )
            listing.append(entry)
        # The list of sections has the same links, for the keyboard and for screen readers.
        details = {
            "class": "anchor",
            "title": "Link to this section",
            "aria-hidden": "true",
            "tabindex": "-1",
        }
        heading.append(page.new_tag("a", href=f"#{quote(name)}", attrs=details))


def paragraphs_of(page: BeautifulSoup) -> Iterator[tuple[Tag, Tag]]:
    """Each heading and each paragraph, with the heading of its section."""
    heading = None
    for element in page.select(f"{HEADINGS}, {PARAGRAPHS}"):
        heading = element if element.name.startswith("h") else heading
        if heading:
            yield heading, element


def search_entries(page: BeautifulSoup, address: str, lesson: str) -> list[dict[str, Any]]:
    """An entry for each section, and one for each term that the page defines."""
    entries: dict[str, dict[str, Any]] = {}
    letters = set()
    for heading, element in paragraphs_of(page):
        target = element if "definition" in element.get_attribute_list("class") else heading
        if target is not heading:  # the heading above a definition is only a letter of the alphabet
            letters.add(str(heading["id"]))
        name = str(target["id"])
        title = text_of(heading if target is heading else element.strong or element).removesuffix(".")
        new: dict[str, Any] = {"address": f"{address}#{quote(name)}", "lesson": lesson, "title": title}
        entry = entries.setdefault(name, new | {"paragraphs": [], "defines": []})
        if element is not heading and not element.find_parent("details"):  # a fold may hold an answer
            entry["paragraphs"].append(text_of(element))
            entry["defines"] += _defined_symbols(element)
    return [entry for name, entry in entries.items() if entry["paragraphs"] or name not in letters]


def _defined_symbols(paragraph: Tag) -> list[str]:
    """Those that follow a bold term, as in "the **learning rate** $\\eta$"."""
    matches = [SYMBOL.match(str(term.next_sibling)) for term in paragraph.select("strong")]
    return [f"${match[1]}$" for match in matches if match]


def text_of(element: Tag) -> str:
    if element.name == "tr":
        return " | ".join(map(text_of, element.select("th, td")))
    return " ".join(element.get_text().split())
