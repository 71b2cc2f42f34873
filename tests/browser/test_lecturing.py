"""A lecture with a clicker and a notes window, and its handouts."""

import re
from io import BytesIO

import pytest
from nbformat.v4 import new_code_cell
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.decks import QUIZ, deck_url, expect_slide, open_notes, position, press, prose
from tests.browser.driving import accessibility_faults, changing, open_deck, until
from tests.browser.test_panels import MARGIN

ANSWER = "<details><summary>Answer</summary>\n\nThe margin shrinks.\n\n</details>"
LONG = "\n\n".join(f"Line {number}." for number in range(1, 41))


@pytest.fixture(scope="module", autouse=True)
def lecture(server):
    server.write(
        "a.ipynb",
        prose("# First"),
        MARGIN,
        prose("Ask about $C$.", "notes"),
        prose(ANSWER, "slide", "answer"),
        QUIZ,
        prose(f"## Long\n\n{LONG}"),
        prose("The fragment.", "fragment"),
        prose("## Summary"),
    )
    server.write("b.ipynb", prose("# Second\n\nA new symbol, $\\Xi$."), MARGIN)
    server.write("c.ipynb", prose("# Third"))


def test_a_clicker_runs_several_decks_both_ways_in_full_screen_and_the_notes_follow(server, watched, page):
    open_deck(page, deck_url(server, "a.ipynb"))
    notes = open_notes(page)
    press(page, "F5")
    until(lambda: page.evaluate("document.fullscreenElement !== null"))
    press(page, "End")
    expect(notes.locator("#coming")).to_have_text("Next deck: Second")
    page.locator(".slides[inert] .lecture-panel img[src]").wait_for(
        state="attached"
    )  # before it is asked for

    press(page, "PageDown")
    expect_slide(page, "Second")
    assert page.url.endswith("/b.ipynb#/1") and page.title() == "Second"
    expect(page.locator("section.present mjx-container")).to_have_count(1)
    expect(notes.locator("#place")).to_have_text("Second, slide 1 of 3")
    press(notes, "PageDown")
    expect(notes.locator("#coming")).to_have_text("Next: The end of this deck")
    with changing(panel := page.locator("section.present .lecture-panel")):
        panel.get_by_role("slider").first.press("End")
    press(page, "PageDown", "PageDown")
    expect_slide(page, "Third")
    until(lambda: len(server.api("kernels")) == 2)  # the first deck is no longer a neighbour

    press(page, "PageUp")
    expect_slide(page, "End of Second")
    press(page, "PageUp")
    expect(panel).to_contain_text("margin violations: 0")  # as the lecturer left it
    press(page, "PageUp", "PageUp")
    expect_slide(page, "End of First")
    assert page.evaluate("document.fullscreenElement !== null")
    assert not watched.problems

    page.reload()
    expect_slide(page, "End of First")
    expect(notes.locator("#no-slides")).to_be_hidden()
    press(notes, "PageUp")
    expect(notes.locator("h2")).to_have_text("Summary")
    assert notes.get_by_role("timer").inner_text() > "00:00:05"  # the reload did not reset it
    assert not accessibility_faults(notes)
    page.close(run_before_unload=True)
    expect(notes.locator("#no-slides")).to_be_visible()


def test_the_blank_screen_the_list_of_keys_and_the_list_of_data_sets(server, page):
    def is_black():
        return page.evaluate("getComputedStyle(document.body, '::after').backgroundColor") == "rgb(0, 0, 0)"

    open_deck(page, deck_url(server, "a.ipynb") + "#/2")
    for key in ("b", "."):
        press(page, key)
        assert is_black()
        press(page, "PageDown")
        assert not is_black() and position(page) == "#/2"
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("A black screen")
    assert not accessibility_faults(page, "#help")
    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()

    data = page.locator("section.present").get_by_label("data")
    data.click()
    press(page, "ArrowDown", "Enter")
    chosen = data.input_value()
    assert chosen != "outlier"
    press(page, "ArrowLeft", "ArrowRight")
    assert position(page) == "#/2" and data.input_value() == chosen

    page.get_by_role("button", name="Reset").focus()
    press(page, "Shift+Tab", "ArrowDown")  # a lecturer without a mouse still needs the arrows here
    assert position(page) == "#/2" and data.input_value() != chosen


def test_the_keys_reach_every_line_of_a_long_slide_and_then_its_fragment(server, page):
    def lines_in_view():
        return page.evaluate("""[...document.querySelectorAll("section.present p")]
            .filter(p => p.checkVisibility({visibilityProperty: true}))
            .filter(p => p.getBoundingClientRect().top >= 0)
            .filter(p => p.getBoundingClientRect().bottom <= innerHeight)
            .map(p => p.textContent)""")

    open_deck(page, deck_url(server, "a.ipynb") + "#/5")
    for key in ("PageDown", "PageUp"):
        seen = set()
        while position(page).startswith("#/5"):
            seen.update(lines_in_view())
            press(page, key)
        assert seen == {*LONG.split("\n\n"), "The fragment."}
        while not position(page).startswith("#/5"):
            press(page, "PageUp" if key == "PageDown" else "PageDown")
    assert lines_in_view()[0] == "Line 1."


def test_an_answer_shows_only_after_the_lecturer_asked_for_it(server, page):
    open_deck(page, deck_url(server, "a.ipynb"))
    notes = open_notes(page)
    press(page, "End")
    while not position(page).startswith("#/4"):
        press(page, "PageUp")
    expect(page.get_by_text("Right.")).to_be_hidden()
    expect(notes.locator("#present")).to_contain_text(re.compile(r"The right option\s*D. It does not change"))
    press(page, "PageUp")
    expect(page.get_by_text("The margin shrinks.")).to_be_hidden()
    press(page, "PageDown")
    expect(page.get_by_text("The margin shrinks.")).to_be_visible()
    press(page, "PageDown", "PageDown", "PageDown", "PageUp")
    expect(page.get_by_text("Right.")).to_be_visible()


def test_the_handouts_do_not_depend_on_what_was_pressed(server, page):
    def printed(window):
        return PdfReader(BytesIO(window.pdf(prefer_css_page_size=True))).pages

    def texts(pages):
        return [" ".join(sheet.extract_text().split()) for sheet in pages]

    def pictures(pages):
        return [image.data for sheet in pages for image in sheet.images]

    open_deck(page, deck_url(server, "a.ipynb"))
    students = printed(page)
    assert len(students) == 6 and all(sheet.mediabox.width > sheet.mediabox.height for sheet in students)
    assert len(students[1].images) == 1
    assert "The margin shrinks." in texts(students)[2]
    assert re.search("Line 1.*Line 40.*The fragment", texts(students)[4])
    assert not re.search(r"Ask about|Right\.", " ".join(texts(students)))

    notes = open_notes(page)
    lecturers = printed(notes)
    assert re.search(r"Ask about.*losses were averaged.*Right\..*Line 40", " ".join(texts(lecturers)))
    assert len(pictures(lecturers)) == 1

    press(page, "PageDown")
    with changing(panel := page.locator("section.present .lecture-panel")):
        panel.get_by_role("slider").first.press("End")
    press(page, "PageDown", "PageDown", "PageDown", "Escape", "b")
    for before, after in ((students, printed(page)), (lecturers, printed(notes))):
        assert (texts(after), pictures(after)) == (texts(before), pictures(before))


def test_an_instructors_interact_is_as_legible_as_the_slide(server, page):
    code = """from IPython.display import Markdown, display
from ipywidgets import interact
interact(lambda strength_of_the_regularization: display(Markdown("Then $x^2$ grows.")),
         strength_of_the_regularization=(0, 10));"""
    server.write("own.ipynb", new_code_cell(code))
    open_deck(page, deck_url(server, "own.ipynb"))
    for shown in (page.get_by_text("Then"), page.locator(".live mjx-container")):
        assert shown.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 26
    assert page.locator(".widget-label").evaluate("e => e.scrollWidth <= e.clientWidth")
    expect(page.locator(".noUi-handle")).to_have_css("background-color", "rgb(31, 41, 51)")


def test_the_named_short_lecture_has_a_title_slide_whole_pages_and_an_end(server, page):
    folder = server.folder / "named"
    folder.mkdir()
    Image.new("RGB", (40, 16), "navy").save(folder / "logo.png")
    (folder / "course.toml").write_text(
        'title = "From $1 to <b>$2"\nauthor = "Statistics"\nlogo = "logo.png"'
    )
    question = "import lecture_lib\nlecture_lib.Prediction('What happens?', 'It grows', 'It shrinks')"
    same_slide = [new_code_cell(code, metadata={"slideshow": {}}) for code in (question, MARGIN)]
    answer = ANSWER.replace("The margin shrinks.", "The margin shrinks. " * 12)
    vote = [prose("## Vote", "slide", "core"), *same_slide, prose(answer, "fragment", "answer")]
    server.write("named/05_kernel_logistic_regression.ipynb", *vote)
    server.write("named/06_dual.ipynb", prose("# Later"))

    open_deck(page, deck_url(server, "named/05_kernel_logistic_regression.ipynb") + "&short=1")
    expect_slide(page, "From $1 to <b>$2 Statistics")
    assert page.locator(".cover img").evaluate("img => img.naturalWidth") == 40
    press(page, "End", "PageDown", "PageDown")
    assert position(page) == "#/2/1" and not page.locator(".last, #loading").count()
    expect(page.locator("footer .credit")).to_contain_text("Statistics")

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    printed_answer, credit = (
        page.locator(f".handout {part}").bounding_box() for part in (".answer", ".credit")
    )
    assert printed_answer["y"] + printed_answer["height"] <= credit["y"]
