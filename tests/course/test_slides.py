import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import read_course
from svm_lecture.site import pages
from svm_lecture.slides import handler
from svm_lecture.slides.arranging import arrange
from svm_lecture.slides.checking import check_short_decks
from tests.catalogue import cells_of


def prose(text, kind, *tags):
    return new_markdown_cell(text, metadata={"slideshow": {"slide_type": kind}, "tags": list(tags)})


def shown(cells, short):
    return [(cell.source, cell.metadata.slideshow.slide_type) for cell in arrange(cells, short)]


def test_a_short_deck_keeps_each_core_slide_whole_and_nothing_of_the_others():
    cells = [
        prose("left out", "slide"),
        prose("its note", "notes"),
        prose("first", "slide", "core"),
        prose("study text", "skip"),
        prose("its fragment", "fragment"),
        prose("a note", "notes"),
        prose("also left out", "subslide"),
        prose("a tag on a later cell does not count", "fragment", "core"),
        prose("second", "subslide", "core"),
    ]
    expected = [("first", "-"), ("its fragment", "fragment"), ("a note", "notes"), ("second", "slide")]
    assert shown(cells, short=True) == expected


def test_a_notebook_with_no_core_slide_is_shown_whole():
    assert shown([prose("a", "slide"), prose("b", "slide")], short=True) == [("a", "-"), ("b", "slide")]


def test_headings_can_be_core_in_a_notebook_with_no_slide_types():
    cells = [prose("# A", "-"), prose("# B", "-", "core"), prose("text", "-"), prose("# C", "-")]
    assert shown(cells, short=True) == [("# B", "-"), ("text", "-")]


def test_a_short_deck_shows_the_error_of_a_slide_that_it_leaves_out():
    error = new_output("error", ename="KeyError", evalue="", traceback=[])
    failed = new_code_cell("fails", outputs=[error], metadata={"slideshow": {"slide_type": "slide"}})
    assert shown([prose("a", "slide", "core"), failed], short=True) == [("a", "-"), ("fails", "slide")]


@pytest.mark.parametrize("exporter", [handler.SLIDES, pages.TEMPLATES.exporter("site.html.j2")])
def test_a_fold_holds_its_text_and_images_are_embedded(exporter, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "dot.png")
    answer = 'It is $a < b$.\n\n![a](dot.png) <img src="dot.png">'
    text = f"<details><summary>Answer</summary>\n\n{answer}\n\n</details>"
    resources = {"metadata": {"path": str(tmp_path)}, "pages": [{"title": "T", "stem": "t"}], "number": 0}
    html, _ = exporter.from_notebook_node(new_notebook(cells=[prose(text, "-")]), resources)
    fold = BeautifulSoup(html, "html.parser").select_one(".prose details")
    assert "It is $a < b$." in fold.text
    assert [image["src"][:15] for image in fold.find_all("img")] == ["data:image/png;"] * 2


def slides_of_01(*headings):
    cells = arrange(cells_of("01"), short=True, headings=headings)
    firsts = [cells[0], *(cell for cell in cells if cell.metadata.slideshow.slide_type == "slide")]
    return [cell.source.partition("\n")[0] for cell in firsts]


def test_headings_choose_the_slides_in_place_of_the_tag_and_in_the_order_of_the_notebook():
    chosen = slides_of_01(
        "The SVM from gradient descent", "The SVM as L2 regularization", "The effect of one outlier"
    )
    assert chosen == [
        "# 1 · The soft-margin SVM as regularization",
        "## The SVM as L2 regularization",
        "panels.your_svm(train, hinge_slope)",
    ]


@pytest.mark.parametrize(
    "typed", ["Prediction: the effect of $C$ on the margin", " prediction:  The effect of C on the margin."]
)
def test_a_heading_can_be_typed_as_it_looks(typed):
    assert slides_of_01(typed) == ["## Prediction: the effect of $C$ on the margin"]


@pytest.mark.parametrize("typed", ["Choosing λ and αₙ", r"Choosing $\lambda$ and $\alpha_n$"])
@pytest.mark.parametrize("written", ["Choosing λ and αₙ", r"Choosing $\lambda$ and $\alpha_n$"])
def test_a_greek_letter_can_be_typed_as_it_looks_or_by_its_name(typed, written):
    cells = [prose(r"# Choosing $\gamma$ and $\alpha_n$", "slide"), prose(f"# {written}", "slide")]
    assert [cell.source for cell in arrange(cells, True, [typed])] == [f"# {written}"]


@pytest.mark.parametrize("headings", [["A vote"], []])
def test_a_vote_brings_the_slide_with_its_answer(headings):
    cells = [prose("# A vote", "slide", "core"), prose("its answer", "slide", "answer")]
    cells += [prose("# Another vote", "slide"), prose("another answer", "slide", "answer")]
    assert [cell.source for cell in arrange(cells, True, headings)] == ["# A vote", "its answer"]


@pytest.mark.parametrize("tag", ["show-code", "show_code"])
def test_both_spellings_of_the_tag_show_the_code(tag):
    cells = arrange([new_code_cell("margin = 2", metadata={"tags": [tag]})])
    html, _ = handler.SLIDES.from_notebook_node(new_notebook(cells=cells))
    assert "margin = 2" in BeautifulSoup(html, "html.parser").text


def test_an_unknown_heading_offers_the_nearest_one(tmp_path):
    nbformat.write(new_notebook(cells=cells_of("01")), tmp_path / "one.ipynb")
    (tmp_path / "course.toml").write_text('[short]\n"one.ipynb" = ["SVM as L2 regularisation"]')
    with pytest.raises(Refusal, match='^one.ipynb: .* nearest heading is "The SVM as L2 regularization"'):
        check_short_decks(read_course(tmp_path))


@pytest.mark.parametrize(
    "settings, message",
    [
        ("short = true", "on a line of its own"),
        ('[short]\ntitle = "Week 9"', "move the line with title above"),
        ('[short]\none.ipynb = ["A"]', "in quotation marks"),
        ('[short]\n"one.ipynb" = "A"', "a list of at least one heading"),
        ('[short]\n"one.ipynb" = []', "a list of at least one heading"),
        ('[short]\n"absent.ipynb" = ["A"]', "absent.ipynb, but it is not in"),
    ],
)
def test_a_mistake_in_the_table_is_named(tmp_path, settings, message):
    (tmp_path / "course.toml").write_text(settings)
    with pytest.raises(Refusal, match=message):
        check_short_decks(read_course(tmp_path))


def test_a_task_shows_its_worked_code_and_no_feedback():
    task = next(cell for cell in arrange(cells_of("01")) if "task" in cell.metadata.get("tags", []))
    names = {"np": np}
    exec(task.source, names)
    assert names["hinge"](np.array([2, -1])).tolist() == [0, 2]
    assert "show-code" in task.metadata.tags and not task.outputs
