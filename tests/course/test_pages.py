"""Whose name a page carries, what it promises, and which of its parts are framed or folded."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecture_lib.course.folder import read_course
from lecture_lib.course.notebooks import LESSONS, ORIGINALS
from svm_lecture.edition.edition import Edition
from svm_lecture.site.credit import credit_of
from svm_lecture.site.pages import SitePages

AUTHOR = "Statistics <b>& $5$"
OWN = "This paragraph number {} is about decision trees, and an instructor has written every word of it."


def own_cells(count):
    return [new_markdown_cell(OWN.format(number)) for number in range(count)]


def lesson(number):
    return nbformat.read(ORIGINALS / LESSONS[number], 4)


def pages_of(folder, notes=False, live=False, **lessons):
    """The pages of notebooks that need no run, by their names."""
    site = folder / "site"
    site.mkdir()
    (folder / "crest.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg'/>")
    (folder / "course.toml").write_text(f'title = "Week <9>"\nauthor = "{AUTHOR}"\nlogo = "crest.svg"')
    for name, cells in lessons.items():
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    edition = Edition(read_course(folder), [folder / f"{name}.ipynb" for name in lessons])
    pages = SitePages(site, edition, live, "", "", notes)
    for path, notebook in edition.notebooks.items():
        pages.add_lesson(path, notebook, None)
    pages.write("library.whl")
    return {path.stem: BeautifulSoup(path.read_bytes(), "html.parser") for path in site.glob("*.html")}


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_each_of_our_lessons_names_its_own_sources(number):
    byline, sources = credit_of(lesson(number), AUTHOR)
    assert byline.endswith("the svm-lecture contributors"), "Run python -m svm_lecture.site.credit"
    assert AUTHOR not in byline, "Run python -m svm_lecture.site.credit"
    assert ("Lecture 5" in sources) == (1 <= number <= 5)
    assert ("Wrap up SVM" in sources) == (number in (1, 2, 6, 7, 8))


def test_the_credit_follows_how_much_of_the_text_is_ours():
    ours = lesson(3).cells
    edited = credit_of(new_notebook(cells=[*ours[:60], *own_cells(5)]), AUTHOR)
    assert edited.byline == "Adapted from a lesson by the svm-lecture contributors"
    assert "Lecture 5" in edited.sources
    borrowing = credit_of(new_notebook(cells=[*ours[:9], *own_cells(50)]), AUTHOR)
    assert borrowing == (f"By {AUTHOR}, with parts of a lesson by the svm-lecture contributors", "")
    assert credit_of(new_notebook(cells=own_cells(3)), "") == ("", "")


def test_a_file_name_earns_no_credit(tmp_path):
    text = [cell for cell in lesson(3).cells[:20] if cell.cell_type == "markdown"]
    pages = pages_of(tmp_path, **{"01_regularization": own_cells(3), "renamed": text})
    own, ours = pages["01_regularization"], pages["renamed"]
    assert own.select_one(".byline").text == f"By {AUTHOR}" and "Lin" not in own.text
    assert ours.select_one(".byline").text.endswith("svm-lecture contributors") and "Lin" in ours.footer.text


@pytest.mark.parametrize(("notes", "live"), [(False, False), (True, True)])
def test_every_page_names_the_course_and_promises_only_what_it_has(tmp_path, notes, live):
    pages = pages_of(tmp_path, notes, live, mine=own_cells(1))
    assert len(pages) == 4
    for page in pages.values():
        assert "Week <9>" in page.header.text and AUTHOR in page.header.text
        assert (tmp_path / "site" / page.header.img["src"]).read_text().startswith("<svg")
        assert ("speaker notes, so do not publish it" in page.text) == notes
    assert not [word for word in ("slider", "control", "drag", "task", "Lin'") if word in pages["index"].text]


def test_a_part_begins_and_ends_at_its_headings_also_inside_a_cell(tmp_path):
    def task():
        return new_code_cell("def f(x): ...", metadata={"tags": ["task"]})

    cells = [
        new_markdown_cell("# Mine\n\nA\n\n### Task 1\n\nB"),
        *(task(), new_markdown_cell("C"), task()),
        new_markdown_cell("## Optional control\n\nD\n\n### Optional: a proof\n\nE\n\n### Main\n\nF"),
        new_markdown_cell("## Going further\n\nG\n\n### One\n\nH\n\n### Two (optional)\n\nI\n\n## End\n\nJ"),
    ]
    page = pages_of(tmp_path, mine=cells)["mine"]

    def letters(selector):
        return [
            "".join(p.text for p in part.select("p") if len(p.text) == 1) for part in page.select(selector)
        ]

    assert letters("main") == ["ABCDEFGHIJ"]
    assert letters(".task-frame") == ["B", ""]
    assert [title.text for title in page.select(".task-title")] == ["Task 1", "Task"]
    assert letters(".optional") == ["E", "GHI"]
    assert letters(".topic:not([open])") == ["E", "H", "I"]


def test_only_a_notebook_with_more_than_a_title_slide_links_to_its_slides(tmp_path):
    talk = [new_markdown_cell("# Talk"), new_markdown_cell("## More")]
    pages = pages_of(tmp_path, talk=talk, words=[new_markdown_cell("# Words")])
    for name, links in (("index", ["slides/talk.html"]), ("talk", ["slides/talk.html"]), ("words", [])):
        assert [link["href"] for link in pages[name].select(".forms a[href^='slides/']")] == links
