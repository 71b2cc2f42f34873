"""A short lecture from an exported folder: on disk, on a host, and with Python."""

import re
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from lecture_lib.course.faults import Refusal
from svm_lecture.cli import parse
from tests.browser.decks import expect_slide, open_notes, position, press, prose
from tests.browser.driving import accessibility_faults, open_deck, overflow, until
from tests.browser.own_site import export_without_pyodide, hosting_with_python

TITLE = "Kernels <b>for $5 & $6</b>"
SETTINGS = f'title = "{TITLE}"\nauthor = "Department of Statistics"\nlogo = "logo.png"\n'
CLOSING = "05_kernel_logistic_regression"
SETUP = """from lecture_lib import Choice, Panel, Prediction, Quiz, Right, Slider, Wrong
def panel(title, **controls):
    def draw(figure):
        text = figure.text(0.5, 0.5, "")
        def update(**values):
            text.set_text(str(values))
            return {"shown": f"{name} " + " ".join(map(str, values.values()))}
        return update
    return Panel(title, draw, **controls)
"""
ANSWER = "<details><summary>Answer</summary>\n\nThe margin shrinks.\n\nThe rest of the reason.\n\n</details>"


def code(source, kind="-", *tags):
    return new_code_cell(source, metadata={"slideshow": {"slide_type": kind}, "tags": list(tags)})


def lessons():
    first = [
        code(f"{SETUP}name = 'first'", "skip"),
        prose(f"# First\n\nThe norm $\\|w\\|$. [Onwards]({CLOSING}.ipynb)", "slide", "core"),
        prose("## Only in the full deck"),
        prose("## A vote", "slide", "core"),
        code("Prediction('What happens?', 'It grows', 'It shrinks')"),
        code("panel('Choices', loss=Choice(['hinge', 'logistic']), kernel=Choice(['linear', 'RBF']))"),
        prose("SECRET: ask about $C$.", "notes"),
        prose(ANSWER, "fragment", "answer"),
        code("Quiz('Which?', Wrong('3', 'It is odd.'), Right('4', 'It is even.'))", "slide", "core"),
    ]
    closing = [
        code(f"{SETUP}name = 'second'", "skip"),
        prose("# Second", "slide", "core"),
        prose("## Sliders"),
        code("panel('Two', k=Slider(0, 0, 2, step=1), n=Slider(0, 0, 2, step=1))"),
        prose("## The closing slide"),
    ]
    return {"first": first, CLOSING: closing, "06_dual": [prose("# Later", "slide", "core")]}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks") / "course"
    folder.mkdir()
    Image.new("RGB", (40, 16), "navy").save(folder / "logo.png")
    short = f'[short]\n"{CLOSING}.ipynb" = ["Second", "Sliders", "The closing slide"]'
    (folder / "course.toml").write_text(SETTINGS + short)
    for name, cells in lessons().items():
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder


def export(course, out, *words):
    command = parse(["export", str(out), *words, "--dir", str(course)])
    command.run(command)


@pytest.fixture(scope="module")
def private(browser, course):
    export(course, course.with_name("private copy"), *lessons(), "--notes")
    return course.with_name("private copy")


@pytest.fixture(scope="module")
def public(browser, course):
    export_without_pyodide(course, course.with_name("public"), [prose("# Mine")], **lessons())
    return course.with_name("public")


def on_disk(site, stem="first", ending="?short=1"):
    return (site / "slides" / f"{stem}.html").as_uri() + ending


def shown(page):
    return page.locator("section.present .lecture-numbers")


def printed(window):
    sheets = PdfReader(BytesIO(window.pdf(prefer_css_page_size=True))).pages
    return [" ".join(sheet.extract_text().split()) for sheet in sheets]


@pytest.mark.parametrize("site", ["private", "public"])  # the public one is live, which a disk cannot run
def test_a_clicker_gives_the_short_lecture_from_disk_in_full_screen(site, request, watched, page):
    open_deck(page, on_disk(request.getfixturevalue(site)))
    expect_slide(page, f"{TITLE} Department of Statistics")
    assert page.locator(".cover.present img").evaluate("img => img.naturalWidth") == 40
    press(page, "F5", "PageDown")
    until(lambda: page.evaluate("document.fullscreenElement !== null"))
    expect(page.locator("section.present .MathJax")).to_have_count(1)
    expect(page.locator("footer .credit")).to_have_text(f"{TITLE}Department of Statistics")

    press(page, "PageDown")
    pictures = set()
    for choice, result in (("logistic", "logistic linear"), ("RBF", "logistic RBF"), ("hinge", "hinge RBF")):
        page.get_by_role("button", name=choice).click()
        expect(shown(page)).to_contain_text(result)
        pictures.add(page.locator("section.present img").get_attribute("src"))
    assert len(pictures) == 3
    assert overflow(page) <= 0 and not accessibility_faults(page, "section.present, footer")
    expect(page.get_by_text("The margin shrinks.")).to_be_hidden()
    press(page, "PageDown")
    expect(page.get_by_text("The margin shrinks.")).to_be_visible()
    press(page, "PageDown", "PageDown")
    expect(page.get_by_text("It is even.")).to_be_visible()

    press(page, "PageDown", "PageDown")
    expect_slide(page, "Second")
    press(page, "PageDown")
    page.get_by_role("slider").press("End")  # it is the only one
    expect(shown(page)).to_contain_text("second 2 0")
    press(page, "PageDown", "PageDown", "PageDown")
    expect_slide(page, "The closing slide")
    press(page, "PageUp", "PageUp", "PageUp")
    expect_slide(page, "End of First")
    assert page.evaluate("document.fullscreenElement !== null")

    press(page, "PageDown")
    expect_slide(page, "Second")
    page.reload()
    expect_slide(page, "Second")
    expect(page.locator("#python")).to_be_hidden()
    assert not watched.problems


def test_from_disk_a_live_page_explains_itself_where_the_reader_acts(public, watched, page):
    page.goto((public / f"{CLOSING}.html").as_uri())
    page.get_by_role("slider").press("End")
    expect(page.locator("figure.panel")).to_contain_text(re.compile("second 2 0.*At the web address"))
    cell = page.locator("[data-item]:has(.code)").first
    cell.evaluate("cell => cell.querySelectorAll('details').forEach(fold => fold.open = true)")
    cell.locator("button.edit").click()
    for _ in range(2):
        cell.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("opened from your disk")).to_have_count(1)
    expect(page.locator("#python")).to_be_hidden()
    assert not watched.problems


def test_a_full_deck_a_link_and_a_later_short_deck(private, page):
    open_deck(page, on_disk(private, ending="#/3"))
    expect_slide(page, "Only in the full deck")
    press(page, "PageUp")
    page.get_by_role("link", name="Onwards").click()
    expect_slide(page, "Second")
    press(page, "End")
    expect_slide(page, "Next: Later")
    open_deck(page, on_disk(private, "06_dual", "?short=1#/2"))
    expect_slide(page, "Later")


def test_one_python_serves_every_deck_and_leaves_the_progress_alone(public, watched, page):
    page.add_init_script("""window.uses = [];
        for (const name of ["getItem", "setItem"]) Storage.prototype[name] = (key) => uses.push(key)""")
    workers = []
    page.on("worker", workers.append)
    with hosting_with_python(public) as host:
        open_deck(page, f"{host.address}/slides/first.html?short=1")
        press(page, "End", "PageDown")
        expect_slide(page, "Second")
        assert page.url.endswith(f"/slides/{CLOSING}.html?short=1#/2")
        press(page, "PageDown")
        page.get_by_role("slider", name="n").press("End")
        expect(shown(page)).to_contain_text("second 0 2", timeout=60_000)

        press(page, "PageUp", "PageUp")
        expect_slide(page, "End of First")
        press(page, "PageUp", "PageUp")
        page.get_by_role("button", name="RBF").click()
        expect(shown(page)).to_contain_text("first hinge RBF")
        press(page, "End", "PageDown")
        expect_slide(page, "Second")
        press(page, "PageDown")
        page.get_by_role("slider", name="k").press("End")
        expect(shown(page)).to_contain_text("second 2 2", timeout=60_000)
        assert len(workers) == 1 and page.evaluate("uses") == [] and not watched.problems


def test_one_print_has_the_whole_lecture_with_or_without_the_answers(private, page):
    open_deck(page, on_disk(private, CLOSING))
    pages = printed(page)
    headings = [TITLE, "First", "A vote", "Which?", "Second", "Sliders", "The closing slide"]
    assert len(pages) == len(headings) and all(map(str.__contains__, pages, headings))
    assert all("Department of Statistics" in text for text in pages)
    assert not re.search("margin shrinks|SECRET|private|It is even", " ".join(pages))

    page.evaluate("window.print = () => { window.hasPrinted = true }; 0")
    press(page, "p")
    page.get_by_role("button", name="Cancel").click()
    press(page, "Control+p")
    assert not accessibility_faults(page, "#print")
    page.get_by_label("Include the answers to the votes").press("Space")
    page.get_by_role("button", name="Print").click()
    page.wait_for_function("window.hasPrinted")
    with_answers = printed(page)
    assert len(with_answers) == len(pages) and "The margin shrinks." in with_answers[2]
    assert "SECRET" not in " ".join(with_answers) and position(page) == "#/1"


def test_the_notes_window_keeps_the_whole_answer_of_a_vote(private, watched, page):
    open_deck(page, on_disk(private))
    expect_slide(page, "private copy")
    notes = open_notes(page)
    press(notes, "PageDown", "PageDown")
    expect(notes.locator("#present")).to_contain_text("SECRET")
    expect(page.get_by_text("SECRET")).to_be_hidden()
    press(notes, "PageDown")
    expect(page.get_by_text("The margin shrinks.")).to_be_visible()
    expect(notes.get_by_text("The rest of the reason.")).to_be_visible()
    assert re.search("SECRET.*The closing slide", " ".join(printed(notes)))
    assert not watched.problems


def files_with_notes(site):
    contents = {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    with ZipFile(site / "course.zip") as archive:
        contents[site / "course.zip"] = b"".join(map(archive.read, archive.namelist()))
    return {path.relative_to(site).parts[0] for path, content in contents.items() if b"SECRET" in content}


def test_only_the_decks_of_the_private_copy_have_the_notes(public, private):
    assert files_with_notes(public) == set()
    assert files_with_notes(private) == {"slides"}


def test_neither_kind_of_export_replaces_or_publishes_the_other(course, public, private, tmp_path):
    manifests = [(site / ".svm-lecture-site").read_text() for site in (public, private)]
    with pytest.raises(Refusal, match="holds the private copy"):
        export(course, private, "06_dual")
    with pytest.raises(Refusal, match="holds a public export"):
        export(course, public, "06_dual", "--notes")
    with pytest.raises(Refusal, match="could read the speaker notes.*is an exported site"):
        export(course, public / "mine", "06_dual", "--notes")
    assert manifests == [(site / ".svm-lecture-site").read_text() for site in (public, private)]

    nbformat.write(new_notebook(cells=[prose("# Talk")]), tmp_path / "talk.ipynb")
    for _ in range(2):  # a private copy can be renewed
        export(tmp_path, tmp_path / "copy", "talk", "--notes")
    (tmp_path / "course.toml").write_text('files = ["copy"]')
    with pytest.raises(Refusal, match="The files in course.toml include copy/"):
        export(tmp_path, tmp_path / "site", "talk")
