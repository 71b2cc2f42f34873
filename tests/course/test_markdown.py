"""The comments of an instructor's Markdown, and what a page cannot show. A browser test has the rest."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib.course.faults import Refusal
from svm_lecture.markdown.comments import html_without_comments, markdown_without_comments
from svm_lecture.site.showable import check_notebook
from tests.course.exporting import export
from tests.course.test_edition import make_course


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Which? <!-- the answer is B -->", "Which? "),
        ("a<!-- B --> b<!-- $C$ --> $c$", "a b $c$"),
        ("a\n\n<!-- B\n\n`C`\n-->\nb", "a\n\nb"),
        ("a <!-- B\n\nC --> b", "a  b"),
        ("a\n\n<!-- never closed\n\nB", "a\n\n"),
        ("a\n<!-- B -->\nb", "a\n\nb"),
        ("<div>\n    <!-- B -->\n    <b>a</b>\n</div>", "<div>\n    <b>a</b>\n</div>"),
        ("- a\n\n<!-- B -->\n\n- b", "- a\n\n<!---->\n\n- b"),
        ("| a |\n|-|\n| b <!-- B | C --> |", "| a |\n|-|\n| b  |"),
        ("![a <!-- B -->](a.png)", "![a <!---->](a.png)"),
        ("`<!--` opens one. <!-- B -->", "`<!--` opens one. "),
        ("a\r\n\r\n[//]: # (B)\r\n[//]: # (C)\r\n[note]: <> (D)\r\n\r\nb", "a\r\n\r\n\r\nb"),
        ("- a\n- [//]: # (B)", "- a\n- "),
    ],
)
def test_a_comment_is_removed(source, expected):
    assert markdown_without_comments(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        "Write `<!-- this -->`.",
        "```html\n<!-- this -->\n[//]: # (this)\n```",
        "    <!-- this -->",
        r"Write \<!-- this -->, or a <!-- b.",
        "See [this][1].\n\n[1]: https://example.org",
    ],
)
def test_what_the_reader_sees_is_no_comment(source):
    assert markdown_without_comments(source) == source


def test_a_script_keeps_what_looks_like_a_comment():
    script = "<script>show('<!-- this -->')</script>"
    assert html_without_comments(f"<!-- <script> -->{script}<!-- B -->") == script


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (
            new_markdown_cell(r"So $a \xRightarrow{b} c$."),
            r"begins with `So .* \\xRightarrow, .*Use \\overset",
        ),
        (new_markdown_cell(r"$$\begin{dcases} a \end{dcases}$$"), "Use the environment cases"),
        (new_markdown_cell(r"$\text{a \textcolor{red}{b}}$"), r"Put \\text inside"),
        (new_markdown_cell("```mermaid\ngraph LR; a --> b\n```"), "has a diagram.*Save it as a picture"),
        (new_code_cell(r"display({'text/latex': r'$\upmu$'}, raw=True)"), "the usual Greek letter"),
    ],
)
def test_what_a_page_cannot_show_is_refused_with_the_fix(tmp_path, cell, message):
    course = make_course(tmp_path / "course", "", cell)
    with pytest.raises(Refusal, match=f"In week 9.ipynb, .*{message}"):
        export(tmp_path / "site", course.notebook_paths())
    assert not (tmp_path / "site").exists()


def test_a_command_is_refused_only_in_a_formula_of_a_page_that_does_not_define_it():
    texts = [r"$\newcommand{\ket}[1]{|#1\rangle}$", r"$\ket{a}$", "`$\\upmu$`\n\n    $\\upnu$", r"$\upxi$"]
    with pytest.raises(Refusal, match=r"with \\upxi,"):
        check_notebook(new_notebook(cells=list(map(new_markdown_cell, texts))), "a.ipynb")
