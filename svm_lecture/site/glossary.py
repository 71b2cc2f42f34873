"""Links between the glossary and the lessons: from a term to its definition, and back to its section."""

import re
from typing import NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup, NavigableString, Tag

from .sections import paragraphs_of, text_of

FORMULA = r"\$\$.*?\$\$|\$.*?\$"


class Term(NamedTuple):
    pattern: str
    address: str  # of its definition
    links: list[Tag]  # from the definition to the lessons that teach it


def link_glossary(pages: dict[str, BeautifulSoup]) -> None:
    """`pages` has the lessons in their order, by address. The glossary has that word in its name."""
    glossaries = [address for address in pages if "glossary" in address.lower()]
    terms = [term for address in glossaries for term in _terms(pages[address], address)]
    paragraphs = {address: list(paragraphs_of(page)) for address, page in pages.items()}
    for term in terms:
        for link in term.links:
            if section := _section_with(term, paragraphs.get(str(link["href"]), [])):
                link["href"] = f"{link['href']}#{quote(str(section['id']))}"
    so_far = set()
    for address, page in pages.items():
        so_far.add(address)
        # A single word, such as "group", may have its everyday meaning before a lesson defines it.
        known = [term for term in terms if " " in term.pattern or not so_far.isdisjoint(_lessons_of(term))]
        if address not in glossaries:
            _link_first_uses(page, terms, known)


def _terms(page: BeautifulSoup, address: str) -> list[Term]:
    """An entry is a list item in the glossary's first part. It begins with a bold term and a full stop."""
    terms = []
    for entry in page.select("main .prose li"):
        bold = entry.strong
        is_in_first_part = len(entry.find_all_previous("h2")) <= 1
        if is_in_first_part and bold and bold.text.endswith(".") and text_of(entry).startswith(bold.text):
            name = bold.text.removesuffix(".")
            entry["id"] = "term-" + name.replace(" ", "-")
            entry["class"] = "definition"
            pattern = rf"\b{re.escape(name)}s?\b"
            terms.append(Term(pattern, f"{address}#{quote(str(entry['id']))}", list(entry.select("a[href]"))))
    return terms


def _lessons_of(term: Term) -> set[str]:
    return {str(link["href"]).partition("#")[0] for link in term.links}


def _section_with(term: Term, paragraphs: list[tuple[Tag, Tag]]) -> Tag | None:
    """The section that has the term in bold, or else in its heading, or else the first that mentions it."""
    pattern = re.compile(term.pattern, re.IGNORECASE)

    def rank(found: tuple[Tag, Tag]) -> tuple[bool, bool, bool]:
        heading, element = found
        is_bold = any(pattern.fullmatch(bold.text) for bold in element.select("strong"))
        return not is_bold, heading.name == "h1", element is not heading

    mentions = [found for found in paragraphs if pattern.search(found[1].text)]
    return min(mentions, key=rank)[0] if mentions else None


def _link_first_uses(page: BeautifulSoup, terms: list[Term], waiting: list[Term]) -> None:
    """Formulas and longer terms match first, so that "bias" is not found in "selection bias"."""
    ordered = sorted(terms, key=lambda term: len(term.pattern), reverse=True)
    pattern = re.compile("|".join([FORMULA, *(f"({term.pattern})" for term in ordered)]), re.I | re.DOTALL)
    addresses = {term.address for term in waiting}
    for paragraph in page.select("main > .prose > :is(p, ul, ol)"):
        for text in paragraph.find_all(string=True):
            if type(text) is not NavigableString or text.find_parent(["a", "code", "em"]):
                continue
            pieces: list[str | Tag] = []
            done = 0
            for match in pattern.finditer(text):
                if match.lastindex and (address := ordered[match.lastindex - 1].address) in addresses:
                    addresses.remove(address)
                    link = page.new_tag("a", href=address, string=match[0], attrs={"class": "term"})
                    pieces += [text[done : match.start()], link]
                    done = match.end()
            if pieces:
                text.replace_with(*pieces, text[done:])
