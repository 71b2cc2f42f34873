"""The static site, opened from disk."""

import os
import re
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from lecture_lib.course.notebooks import ORIGINALS, listed
from tests.browser.driving import accessibility_faults, until
from tests.browser.test_panels import type_value

# Set WHOLE_SITE to export all of them, which takes a few minutes more.
CHOSEN = [p for p in listed(ORIGINALS) if os.environ.get("WHOLE_SITE") or p.name[:2] in ("01", "09")]
FIRST_SLIDER = "figure.panel:has(input)"
# Each number in these lines, and whether it is on the screen in one piece.
NUMBERS = r"""lines => lines.flatMap(line => [...line.textContent.matchAll(/[-+]?\d[\d.]*%?/g)].map(match => {
    const range = new Range();
    range.setStart(line.firstChild, match.index);
    range.setEnd(line.firstChild, match.index + match[0].length);
    const [first, ...others] = range.getClientRects();
    return [match[0], !first || (!others.length && first.right <= line.getBoundingClientRect().right + 1)];
}))"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    out = tmp_path_factory.mktemp("export") / "the site"
    subprocess.run([sys.executable, "-m", "svm_lecture.cli", "export", out, *CHOSEN], check=True)
    return out


def typeset(page):
    page.wait_for_function("window.MathJax?.Hub")
    page.evaluate("new Promise(done => MathJax.Hub.Register.StartupHook('End', done))")


def test_a_reader_moves_a_slider_and_answers_a_quiz(site, watched, page):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="as regularization").click()
    typeset(page)
    panel = page.locator(FIRST_SLIDER).first
    before = panel.locator("img").screenshot()
    panel.get_by_role("slider").first.press("End")
    expect(panel.get_by_role("textbox").first).to_have_value("1,000")
    expect(panel.locator(".lecture-numbers")).to_contain_text("violations: 0")
    until(lambda: panel.locator("img").screenshot() != before)
    type_value(panel, "C", "0.11")
    expect(panel).to_contain_text("This picture is for C = 0.1, the nearest value that was drawn in advance.")

    page.get_by_text("It is on the wrong side, close").click()
    expect(page.get_by_text("is measured from the margin boundary")).to_be_visible()
    page.get_by_text("It is on the correct side, inside").click()
    expect(page.get_by_text("Right.").first).to_be_visible()
    assert not watched.problems


def test_answers_are_folded_and_notebook_instructions_are_left_out(site, page):
    page.goto((site / "01_regularization.html").as_uri())
    page.locator(".topic > summary", has_text="Derivation").click()
    for title, answer in [
        ("Answer: the steps of gradient descent", "The objective decreases overall, but many steps"),
        ("Worked answer", "The first solution is optimal for"),
        ("Worked solution", "return np.maximum(1 - ys, 0)"),
    ]:
        expect(page.get_by_text(answer)).to_be_hidden()
        page.get_by_text(title).first.click()
        expect(page.get_by_text(answer)).to_be_visible()
    text = page.locator("main").text_content()
    assert "Run All Cells" not in text and "For the presenter" not in text


def test_no_page_mentions_a_control_that_it_lacks(site):
    for path in CHOSEN:
        page = BeautifulSoup((site / f"{path.stem}.html").read_text(encoding="utf-8"), "html.parser")
        text = page.main.get_text()
        assert not re.search(r"Run All|Reset|button below|<Upload|<Progress|<Panel|[.:] Drag ", text), (
            path.name
        )


def test_the_contents_show_each_lessons_question_and_picture(site, watched, page):
    page.goto((site / "index.html").as_uri())
    lesson = page.locator(".contents li", has_text="as regularization")
    expect(lesson).to_contain_text("How much should one outlier be able to change a classifier?")
    until(lambda: lesson.locator("img").evaluate("img => img.naturalWidth") == 1100)
    assert not watched.problems


def test_the_downloads_work_from_disk(site, page):
    page.goto((site / "01_regularization.html").as_uri())
    with page.expect_download() as saved:
        page.get_by_text("Download the notebook").first.click()
    assert saved.value.suggested_filename == "01_regularization.ipynb"
    notebook = nbformat.read(saved.value.path(), 4)
    assert notebook == nbformat.read(site / "notebooks" / "01_regularization.ipynb", 4)
    assert "For the presenter" not in str(notebook) and "Still:" in str(notebook)

    page.get_by_text("How to run it").first.click()
    with page.expect_download() as saved:
        page.get_by_text("Download the whole course").click()
    assert "course/HOW-TO-RUN.txt" in ZipFile(saved.value.path()).namelist()


def test_a_printed_page_keeps_the_settings_of_its_panels(site, page):
    page.goto((site / "01_regularization.html").as_uri())
    page.emulate_media(media="print")
    panel = page.locator(FIRST_SLIDER).first
    assert "Here data = clouds." in panel.inner_text() and "drawn in advance" not in panel.inner_text()
    expect(panel.get_by_role("textbox").first).to_be_visible()
    expect(panel.get_by_role("textbox").first).to_have_value("0.1")


def test_a_print_without_backgrounds_shows_which_button_is_chosen(site, page):
    page.goto((site / "01_regularization.html").as_uri())
    page.locator(".lecture-controls").first.evaluate(
        """controls => controls.innerHTML = ["true", "false"]
            .map(pressed => `<button aria-pressed="${pressed}">A choice</button>`).join("")"""
    )
    page.emulate_media(media="print")
    chosen, other = page.get_by_role("button", name="A choice").all()
    expect(chosen).to_have_css("color", other.evaluate("button => getComputedStyle(button).color"))
    expect(chosen).to_have_accessible_name("✓ A choice")
    expect(other).to_have_accessible_name("A choice")


def test_a_task_is_one_titled_frame_without_the_line_that_checks_it(site, page):
    page.goto((site / "01_regularization.html").as_uri())
    frame = page.locator(".task-frame").first
    expect(frame).to_contain_text(re.compile(r"^\s*Task 1: the hinge loss.*Suppose that.*Hint 1", re.DOTALL))
    expect(frame.locator(".code")).to_have_text("def hinge(ys): return ...")


def test_on_a_phone_printed_text_wraps_and_no_number_is_cut(site, page):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((site / "09_your_own_data.html").as_uri())
    expect(page.locator(".printed .item", has_text="not significant").first).to_be_visible()
    numbers = page.locator(".printed > span").evaluate_all(NUMBERS)
    assert len(numbers) > 300
    assert not [number for number, is_whole in numbers if not is_whole]
    header = page.locator(".printed > span", has_text="tablets temperature")
    assert header.bounding_box()["height"] < 20  # the table has shrunk, so its rows did not wrap


def test_a_phone_stacks_the_plots_and_says_what_scrolls(site, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((site / "01_regularization.html").as_uri())
    typeset(page)
    parts = page.locator(FIRST_SLIDER).first.locator(".lecture-part")
    upper, lower = (part.bounding_box() for part in parts.all())
    assert upper["y"] + upper["height"] <= lower["y"] + 1
    assert parts.first.locator("img").bounding_box()["width"] > 600  # so a label is over 10 px high

    wide = page.locator("figure.panel:has(.enlarge)").first
    wide.get_by_role("button", name="Enlarge the picture").click()
    assert wide.locator("img").first.bounding_box()["width"] == pytest.approx(760, abs=1)
    wide.get_by_role("button", name="Show the whole picture").click()
    assert wide.locator(".lecture-part").first.bounding_box()["width"] < 375

    hints = page.locator(".MathJax_Display").evaluate_all(
        """all => all.filter(e => e.scrollWidth > e.clientWidth + 2)
            .map(e => getComputedStyle(e, '::after').content)"""
    )
    assert hints and all("Scroll sideways" in hint for hint in hints)


def test_every_page_on_a_phone(site, watched, page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto((site / f"{CHOSEN[0].stem}.html").as_uri())
    for path in CHOSEN:
        assert page.url.endswith(f"{path.stem}.html")
        typeset(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path.name
        assert not page.locator("img:not([alt]), img[alt='A figure'], .merror, .failed").count()
        assert "$" not in "".join(page.locator(".prose").all_inner_texts()), path.name
        for slider in page.get_by_role("slider").all():
            assert int(slider.get_attribute("max")) + 1 >= 25, path.name
        for link in page.locator("a[href]").evaluate_all("links => links.map(a => a.getAttribute('href'))"):
            assert (site / link.split("#")[0]).exists(), link
        if path != CHOSEN[-1]:
            page.locator("a[rel=next]").first.click()
    assert not watched.problems


@pytest.mark.parametrize("width", [375, 1280])
def test_every_page_is_accessible(site, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    for name in ("index.html", "index-review.html", "index-search.html"):
        page.goto((site / name).as_uri() + "?q=margin")
        assert not accessibility_faults(page), name
    for path in CHOSEN:
        page.goto((site / f"{path.stem}.html").as_uri())
        typeset(page)
        page.locator("details").evaluate_all("folds => folds.forEach(each => each.open = true)")
        page.wait_for_timeout(500)
        assert not accessibility_faults(page), path.name
