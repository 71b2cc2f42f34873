"""The glossary agrees with the lessons that it cites."""

import re

import nbformat
import pytest

from lecture_lib.course.notebooks import ORIGINALS

ENTRY = re.compile(r"^- \*\*(.+?)\.\*\* .* \(Lessons? (.+)\)$", re.MULTILINE)


def prose(name):
    cells = nbformat.read(ORIGINALS / name, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


CITED = {
    term: re.findall(r"\((\S+?\.ipynb)\)", links) for term, links in ENTRY.findall(prose("10_glossary.ipynb"))
}


def test_every_term_occurs_in_the_lessons_that_it_cites():
    lessons = {name: prose(name).lower() for names in CITED.values() for name in names}
    missing = [(term, name) for term in CITED for name in CITED[term] if term.lower() not in lessons[name]]
    assert not missing
    assert len(lessons) == 11


def test_the_terms_are_in_alphabetical_order():
    assert list(CITED) == sorted(CITED, key=str.lower)


@pytest.mark.parametrize(
    "term",
    [
        "Hinge loss",
        "Slack variable",
        "Decision boundary",
        "Linear combination",
        "Weak duality",
        "Gram matrix",
        "Validation set",
        "True error rate",
    ],
)
def test_it_has_the_terms_that_textbooks_assume(term):
    assert CITED[term]
