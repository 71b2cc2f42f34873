"""A deck when its server or its kernel fails."""

import signal
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.decks import SLIDES, deck_url, expect_slide, open_notes, position, press, prose
from tests.browser.driving import changing, open_deck, serving
from tests.browser.test_panels import MARGIN


def command_after(code):
    return sys.executable, "-c", f"{code}; from svm_lecture import cli; cli.main()"


def move_slider(page):
    with changing(panel := page.locator("section.present .lecture-panel")):
        panel.get_by_role("slider").first.press("End")


def test_the_slides_outlast_the_server_and_recover_in_their_place(tmp_path, page):
    with serving(tmp_path) as server:
        server.write("a.ipynb", prose("# First"), prose("## Middle"), MARGIN)
        server.write("b.ipynb", MARGIN)
        open_deck(page, deck_url(server, "a.ipynb"))
        notes = open_notes(page)
        press(page, "PageDown")
        page.locator(".slides[inert] img[src]").first.wait_for(state="attached")
    message = page.locator("#dead")
    expect(message).to_contain_text("Run the same command again", timeout=20_000)
    expect(notes.locator("#news")).to_contain_text("Run the same command again")
    press(page, "PageDown")
    expect(page.locator("section.present img")).to_be_visible()
    slide = page.locator("section.present").bounding_box()
    assert slide["y"] >= -1 and slide["y"] + slide["height"] <= message.bounding_box()["y"] + 1

    with serving(tmp_path, port=urlsplit(server.printed_url).port):
        expect(message).to_be_hidden(timeout=90_000)
        assert position(page) == "#/3"
        move_slider(page)
        press(page, "PageDown", "PageDown")
        expect_slide(page, "Slack variables")
        move_slider(page)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot suspend a process by a signal")
def test_a_kernel_outlasts_a_sleeping_server(tmp_path, page):
    impatient = "from svm_lecture.slides import handler; handler.PATIENCE = 10"
    with serving(tmp_path, command=command_after(impatient)) as server:
        server.write("a.ipynb", MARGIN)
        open_deck(page, deck_url(server, "a.ipynb"))
        kernels = [kernel["id"] for kernel in server.api("kernels")]
        server.process.send_signal(signal.SIGSTOP)
        try:
            page.wait_for_timeout(13_000)
        finally:
            server.process.send_signal(signal.SIGCONT)
        page.wait_for_timeout(2000)
        move_slider(page)
        assert [kernel["id"] for kernel in server.api("kernels")] == kernels
        expect(page.locator("#dead")).to_be_hidden()


@pytest.mark.parametrize("moment", ["Starting Python", "Running cell 2"])
def test_the_command_ends_by_itself_while_a_deck_is_loading(tmp_path, page, capfd, moment):
    no_last_resort = "from lecture_lib.course.server import app; app.SECONDS_TO_STOP = 999"
    with serving(tmp_path, command=command_after(no_last_resort)) as server:
        server.write("a.ipynb", "import time; time.sleep(1)", "time.sleep(50)", "time.sleep(50)")
        page.goto(deck_url(server, "a.ipynb"), wait_until="commit")
        page.wait_for_function(
            "text => document.querySelector('#loading p:last-child')?.textContent.includes(text)", arg=moment
        )
        server.process.terminate()
        server.process.wait(30)
        expect(page.get_by_text("command again")).to_be_visible(timeout=30_000)
    assert "Traceback" not in capfd.readouterr().err

    server.write("a.ipynb", prose("# Back again"))
    with serving(tmp_path, port=urlsplit(server.printed_url).port):
        expect_slide(page, "Back again")


def test_a_kernel_that_dies_while_loading_leaves_the_whole_deck_with_stills(server, page):
    name = find("01", ORIGINALS).name
    open_deck(page, deck_url(server, name))
    count = page.locator(SLIDES).count()
    panels = page.locator(f"{SLIDES} img").count()

    notebook = nbformat.read(server.folder / name, 4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code[5].source = "import os; os._exit(1)"
    nbformat.write(notebook, server.folder / "dying.ipynb")
    open_deck(page, deck_url(server, "dying.ipynb") + f"#/{count - 2}")
    expect(page.locator("#dead")).to_contain_text("The kernel died in code cell 6")
    assert position(page) == f"#/{count - 2}"
    assert page.locator(SLIDES).count() == count
    assert (
        page.locator(f"{SLIDES} img").evaluate_all("all => all.filter(img => img.naturalWidth).length")
        == panels
    )
    assert page.locator("mjx-container").count() > 50


def test_slides_that_cannot_be_drawn_say_why(server, page):
    (server.folder / "broken").mkdir()
    (server.folder / "broken" / "course.toml").write_text('[short]\n"talk.ipynb" = ["A lost heading"]')
    server.write("broken/talk.ipynb", prose("# The talk"))
    open_deck(page, deck_url(server, "broken/talk.ipynb") + "&short=1")
    expect_slide(page, "could not be drawn")
    expect_slide(page, "A lost heading")


def test_the_loading_screen_waits_for_every_picture(server, page):
    page.add_init_script("""new MutationObserver(() => {
        if (!document.querySelector(".slides") || document.querySelector("#loading")) return;
        window.widths ??= [...document.querySelectorAll(".lecture-panel img")].map(img => img.naturalWidth);
    }).observe(document, {childList: true, subtree: true})""")
    server.write("three.ipynb", MARGIN, MARGIN, MARGIN)
    open_deck(page, deck_url(server, "three.ipynb"))
    assert [width > 0 for width in page.evaluate("widths")] == [True] * 3


def test_a_panel_is_drawn_although_the_browser_is_busy_while_it_loads(tmp_path, page):
    page.add_init_script("""
        const createObjectURL = URL.createObjectURL;  // anywidget calls this to load a widget's module
        URL.createObjectURL = (blob) => {
            for (const end = performance.now() + 2500; performance.now() < end; );
            return createObjectURL(blob);
        };
    """)
    with serving(tmp_path) as server:
        server.write("a.ipynb", MARGIN)
        open_deck(page, deck_url(server, "a.ipynb"))
        expect(page.locator(".still")).to_have_count(0, timeout=30_000)
        move_slider(page)
