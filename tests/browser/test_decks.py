"""Every slide of every deck, and what an instructor does to a deck."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from lecture_lib.course.notebooks import ORIGINALS, find, listed
from svm_lecture.cells import has_tag
from tests.browser.decks import SLIDES, deck_url, position, prose
from tests.browser.driving import (
    Watched,
    accessibility_faults,
    changing,
    drag,
    find_dot,
    open_deck,
    overflow,
    serving,
    until,
)
from tests.browser.test_panels import MARGIN

ORANGE = (221, 119, 0)


def move_main_control(panel):
    slider = panel.get_by_role("slider").first
    if slider.count():
        at_start = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemin")
        slider.press("End" if at_start else "Home")
    elif panel.locator(".lecture-choice button").count():
        panel.locator(".lecture-choice button").last.click()
    elif (menus := panel.locator("select")).count() > 1:
        menus.last.select_option(index=6)
    else:
        drag(panel.page, find_dot(panel) or find_dot(panel, ORANGE), (-40, 30))


@pytest.mark.parametrize("path", listed(ORIGINALS), ids=lambda path: path.stem)
def test_every_slide(server, watched, page, path):
    open_deck(page, deck_url(server, path.name))
    slide, faults = page.locator("section.present"), []
    assert slide.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 24
    assert not page.locator(".failed, mjx-merror, mjx-mtext[style*=red]").count()
    until(lambda: not page.locator(".still").count())
    count = page.locator(SLIDES).count()
    for number in range(1, count + 1):
        assert position(page).split("/")[1] == str(number)
        faults += [(number, "overflows before its answer")] * (overflow(page) > 0)
        steps = ".fragment, .lecture-right, .lecture-solution, .answer details:not([open])"
        for _ in range(slide.locator(steps).count()):
            page.keyboard.press("PageDown")
        text = slide.inner_text()
        if re.search(r"\$|\\[a-z]{2,}|\*\*", "".join(slide.locator(".prose:visible").all_inner_texts())):
            faults.append((number, "untypeset", text))
        for option in slide.locator(".lecture-no").all():
            option.evaluate("e => e.open = true")
            faults += [(number, "an explanation overflows")] * (overflow(page) > 0)
        for panel in slide.locator(".lecture-panel").all():
            assert slide.locator("aside.notes").count()
            with changing(panel):
                move_main_control(panel)
        if overflow(page) > 0:
            faults.append((number, f"overflows by {overflow(page)}", text[:40]))
        if slide.locator(".lecture-panel, .lecture-quiz, .lecture-problem, .code, table, h1").count():
            faults += [(number, fault) for fault in accessibility_faults(page, "section.present, footer")]
        if number < count:
            page.keyboard.press("PageDown")
    page.set_viewport_size({"width": 1024, "height": 768})
    until(lambda: slide.bounding_box()["width"] == pytest.approx(1024))
    for number in range(1, count + 1):
        page.evaluate(f"location.hash = '#/{number}/9'")
        page.wait_for_function(f"document.querySelector('.slide-number').textContent.startsWith('{number} ')")
        faults += [(number, "overflows at 1024 × 768")] * (overflow(page) > 0)
    assert not faults and not watched.problems
    page.close(run_before_unload=True)


def test_a_busy_browser_still_gets_every_panel(server, watched, page):
    """The widget manager polls every 100 ms, and gives up if one such wait lasts for over two seconds."""
    page.add_init_script("""const wait = setTimeout;
        window.setTimeout = (action, ms, ...rest) => wait(action, ms === 100 ? 5000 : ms, ...rest)""")
    server.write("busy.ipynb", MARGIN)
    open_deck(page, deck_url(server, "busy.ipynb"))
    expect(page.locator(".lecture-numbers")).to_contain_text("violations", timeout=30_000)
    assert not watched.problems


def test_a_short_deck_has_the_core_slides_and_leads_to_the_next_short_deck(tmp_path, watched, page):
    def core_slides(number):
        return sum(has_tag(cell, "core") for cell in nbformat.read(find(number, ORIGINALS), 4).cells)

    slides = page.locator(f"{SLIDES}:not(.last)")
    with serving(tmp_path, "present", "03", "--short") as server:
        open_deck(page, server.printed_url)
        expect(slides).to_have_count(core_slides("03"))
        assert page.locator(".lecture-panel").count() >= 2

        answer = page.locator(f"{SLIDES} .answer details > p").first
        for _ in range(
            answer.evaluate("e => [...e.closest('.slides').children].indexOf(e.closest('section'))")
        ):
            expect(answer).to_be_hidden()
            page.keyboard.press("PageDown")
        vote = page.locator("section.present")
        expect(vote.locator(".lecture-option")).to_have_count(3)
        expect(vote.locator(".lecture-panel")).to_be_visible()
        expect(answer).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(answer).to_be_visible()

        page.keyboard.press("End")
        page.keyboard.press("PageDown")
        page.wait_for_url(re.compile("/04_"), wait_until="commit")
        page.locator("#loading").wait_for(state="detached")
        expect(slides).to_have_count(core_slides("04"))
        assert not watched.problems


def test_keys_notes_touch_reload_and_the_end(server, browser):
    server.write(
        "a_talk.ipynb",
        prose("# Talk\nPredict."),
        prose("The answer.", "fragment"),
        MARGIN,
        prose("Ask about $C$.", "notes"),
        "import lecture_lib as l\nl.Quiz('Which?', l.Wrong('3', 'It is odd.'), l.Right('4', 'It is even.'))",
    )
    server.write("b_talk.ipynb", prose("# Second talk"))
    watched = Watched(browser, viewport={"width": 1920, "height": 1080}, has_touch=True)
    page, press = watched.page, watched.page.keyboard.press
    open_deck(page, deck_url(server, "a_talk.ipynb"))
    assert "token" not in page.url and "lecture_lib" not in page.locator(".slides").text_content()

    expect(page.get_by_text("The answer.")).to_be_hidden()
    press("Space")
    expect(page.get_by_text("The answer.")).to_be_visible()
    press("ArrowRight")
    panel = page.locator(".lecture-panel")
    until(
        lambda: panel.locator("img").evaluate("img => img.naturalWidth >= img.getBoundingClientRect().width")
    )

    with changing(panel):
        drag(page, find_dot(panel), (-60, 120))
    with changing(panel):
        x, y = find_dot(panel)
        touch = watched.context.new_cdp_session(page)
        for kind, dx in (("touchStart", 0), ("touchMove", 100), ("touchMove", 200), ("touchEnd", None)):
            points = [] if dx is None else [{"x": x + dx, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    until(lambda: find_dot(panel) == pytest.approx([x + 200, y], abs=6))
    with changing(panel):
        panel.get_by_role("slider").first.press("ArrowRight")
    with changing(panel):
        panel.get_by_role("application").press("Shift+ArrowRight")
    assert position(page) == "#/2"

    kernels = len(server.api("kernels"))
    with page.expect_popup() as popup:
        press("s")
    expect(popup.value.get_by_text("Ask about")).to_be_visible()
    expect(page.get_by_text("Ask about")).to_be_hidden()
    assert len(server.api("kernels")) <= kernels

    press("PageDown")  # from the focused slider
    expect(page.get_by_text("Right.")).to_be_hidden()
    page.locator(".lecture-option summary").first.click()
    expect(page.get_by_text("It is odd.")).to_be_visible()
    popup.value.keyboard.press("ArrowRight")
    expect(page.get_by_text("Right.")).to_be_visible()

    page.reload()
    page.locator("section.present").wait_for()
    page.locator("#loading").wait_for(state="detached")
    assert position(page) == "#/3/1"
    press("Escape")
    expect(page.get_by_text("Predict.")).to_be_visible()
    press("ArrowRight")
    press("Escape")
    press("PageDown")
    expect(page.locator("section.present h1")).to_have_text("Second talk", timeout=60_000)
    assert not watched.problems
    page.locator("#loading").wait_for(state="detached")
    watched.context.close()
    until(lambda: not server.api("kernels"), 90)


def test_an_instructors_own_notebook_with_interact_a_failure_and_a_dying_kernel(server, page):
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("import os\nfrom ipywidgets import Button, interact"),
        *(
            new_code_cell(f"interact(lambda k: print('times {n} is', {n} * k), k=(0, 10));")
            for n in range(1, 6)
        ),
        new_markdown_cell("## Broken"),
        new_code_cell("raise KeyError('<b>lost</b>')"),
        new_code_cell("input()"),
        new_markdown_cell("## After"),
        new_code_cell("b = Button(description='Crash')\nb.on_click(lambda _: os._exit(1))\nb"),
    ]
    for cell in cells:
        cell.metadata["slideshow"] = {}
    server.write("own notebook.ipynb", *cells)
    open_deck(page, deck_url(server, "own%20notebook.ipynb"))
    expect(page.get_by_text("times 2 is 10")).to_be_visible()
    page.get_by_role("slider").nth(1).press("ArrowRight")
    expect(page.get_by_text("times 2 is 12")).to_be_visible(timeout=20_000)
    page.keyboard.press("PageDown")
    expect(page.get_by_text("KeyError: '<b>lost</b>'")).to_be_visible()
    page.keyboard.press("PageDown")
    page.get_by_text("Crash").click()
    expect(page.get_by_text("The kernel has stopped")).to_be_visible(timeout=20_000)
    page.keyboard.press("r")
    expect(page.locator("#dead")).to_be_hidden(timeout=60_000)
    assert position(page) == "#/3"
    page.keyboard.press("Home")
    page.get_by_role("slider").nth(1).press("ArrowLeft")
    expect(page.get_by_text("times 2 is 8")).to_be_visible(timeout=20_000)


def test_playing_a_run_uploading_a_file_and_a_passed_exercise(server, watched, page):
    server.write(
        "tools.ipynb",
        "from lecture_lib.panels import smo\nsmo.two_at_a_time()",
        "from lecture_lib import upload_button\nupload_button()",
        "import numpy as np\nfrom lecture_lib.practice.regularization import squared_hinge as e\n"
        "exec(e.solution().data.strip('`').removeprefix('python'))\ne.check(squared_gradient)",
    )
    open_deck(page, deck_url(server, "tools.ipynb"))
    slide = page.locator("section.present")
    numbers = slide.locator(".lecture-numbers")
    expect(numbers).to_contain_text("8 of", timeout=30_000)
    slide.get_by_text("− 1", exact=True).click()
    expect(numbers).to_contain_text("7 of")
    slide.get_by_role("button", name="Play").click()
    expect(numbers).to_contain_text(re.compile(r"1\d of"), timeout=30_000)
    slide.get_by_role("slider", name="step").press("Home")
    expect(numbers).to_contain_text(re.compile(r"\b0 of"))

    page.keyboard.press("PageDown")
    with page.expect_file_chooser() as chooser:
        slide.locator(".widget-upload").click()
    table = b"<i>$a$</i>;b;ok\r\n1,5;2;no\r\n2,5;1;yes\r\n3,5;0;yes\r\n"
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": table})
    expect(slide).to_contain_text("Features: <i>$a$</i>, b", timeout=30_000)

    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("The panel below uses it")
    with changing(slide.locator(".lecture-panel")):
        move_main_control(slide.locator(".lecture-panel"))
    assert not watched.problems
