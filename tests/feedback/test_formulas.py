"""Questions, hints and feedback need no MathJax."""

import pytest
from bs4 import BeautifulSoup

from lecture_lib import Exercise, Quiz
from lecture_lib.feedback.card import inline
from tests.catalogue import all_practice


def parsed(text):
    return BeautifulSoup(inline(text), "html.parser")


def test_no_text_of_ours_leaves_tex_to_the_page():
    pages = [quiz._repr_html_() for quiz in all_practice(Quiz).values()]
    pages += [
        inline(text) for each in all_practice(Exercise).values() for text in (*each.hints, *each.mistakes)
    ]
    page = BeautifulSoup("".join(pages), "html.parser")
    assert len(page.select("math")) > 500
    assert not set(page.text) & set("$\\\xa0")


@pytest.mark.parametrize(
    ("tex", "plain"),
    [(r"\frac12 w^2", "(1/2)w^2"), ("e^{-ys}", "e^(−ys)"), (r"\sqrt{a+b} < x_n", "√(a+b)<x_n")],
)
def test_a_formula_keeps_its_meaning_where_only_its_text_is_shown(tex, plain):
    assert parsed(f"${tex}$").math.text == plain


@pytest.mark.parametrize("text", [r"$\text{<img src=x>}$", r"$\text{&lt;img src=x&gt;}$", r"$<img src=x>^$"])
def test_text_in_a_formula_stays_text(text):
    assert not parsed(text).img and "src" in parsed(text).text


def test_a_wrong_formula_is_shown_as_it_was_typed():
    assert parsed("Is $x^$ right?").code.text == "x^"
