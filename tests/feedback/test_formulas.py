"""Questions, hints and feedback need no MathJax."""

import ast
import re

import pytest
from bs4 import BeautifulSoup

from lecture_lib import Exercise, Quiz, Right, Wrong
from lecture_lib.feedback.card import inline
from lecture_lib.feedback.quiz import Prediction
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


@pytest.mark.parametrize(
    "tex",
    [
        r"\theta(0) \times \tau^\top",
        r"\alpha + \beta \approx \frac12 \vec v",
        r"\left(\rho\right) \neq \nabla \text{ if } \tilde x \to 0",
        r"\begin{matrix} a \end{matrix}",
    ],
)
def test_a_formula_is_the_same_in_a_string_without_the_prefix_r(tex):
    without_r = re.sub(r"\\[abfnrtv]", lambda match: ast.literal_eval(f"'{match[0]}'"), tex)
    assert without_r != tex
    assert parsed(f"${without_r}$").math["alttext"] == tex


def test_a_formula_may_have_several_lines_and_tabs():
    assert parsed("$$\nw =\n\tx +\nys\n$$").math.text == "w=x+ys"


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("A miss costs $50 and an alarm costs $5. Which is worse?", []),
        ("From $5-$10, or US$3/US$4", []),
        ("It costs 50$ or 5$.", []),
        ("It costs $ 50 or $ 5.", []),
        ("Pay $5 if $x > 0$, and $7 ($c$) if not", ["x > 0", "c"]),
        (
            r"$5$ or $2 x$, the $2$nd, $ y $, $0 < x $ and 2$\times$3",
            ["5", "2 x", "2", " y ", "0 < x ", r"\times"],
        ),
    ],
)
def test_prices_are_no_formulas(text, formulas):
    page = parsed(text)
    assert [formula["alttext"] for formula in page.select("math")] == formulas
    assert page.text.count("$") == text.count("$") - 2 * len(formulas)


@pytest.mark.parametrize("frame", ["$${}$$", r"\[{}\]", "{}"])
@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split"])
def test_aligned_equations_have_rows_and_columns(name, frame):
    page = parsed(frame.format(rf"\begin{{{name}}} a &= b \\ c &< d \end{{{name}}}"))
    assert [[cell.text for cell in row] for row in page.select("mtr")] == [["a", "=b"], ["c", "<d"]]


def test_arg_min_is_an_operator():
    assert parsed(r"$\arg\min_w w$").text == "argmin_ww"


@pytest.mark.parametrize("frame", ["```python\n{}\n```", "```\n{}```", "`{}`"])
def test_code_keeps_its_lines(frame):
    code = "for v in [2, 0]:\n    if v < 1:\n\n        print('$a$')"
    page = parsed(f"What is printed?\n{frame.format(code)}")
    assert page.code.text == code and "white-space: pre-wrap" in page.code["style"]
    assert "`" not in page.text


def test_an_empty_line_begins_a_new_paragraph():
    assert inline("One\nline.\n\nAnother.\n\n") == "One\nline.<br><br>Another.\n\n"


@pytest.mark.parametrize(
    ("tex", "advice"),
    [
        ("x^", "Check its braces"),
        (r"w \in \R", "is unknown"),
        ("a & b", "Use & only inside"),
        ("5% + x", "for a percent sign"),
        (r"\begin{eqnarray} a \end{eqnarray}", "Use aligned"),
        ("\nu = 1", "write r before the string"),
    ],
)
def test_a_question_refuses_a_formula_that_it_cannot_show_and_a_hint_gives_the_same_advice(tex, advice):
    text = f"Is ${tex}$ right?"
    for make in (
        lambda: Quiz(text, Right("a", "b"), Wrong("c", "d")),
        lambda: Quiz("Which?", Right("a", "b"), Wrong("c", text)),
        lambda: Prediction("Which?", "a", text),
    ):
        with pytest.raises(ValueError, match=advice):
            make()
    assert parsed(text).code.text == tex and advice in parsed(text).text
