"""Live cells in an optional topic, and the upload button of a page on disk."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.own_site import export_without_pyodide, hosting_with_python
from tests.live_site.pages import open_topics, scroll_to, submit

EXERCISE = "def twice(x):\n    return 2 * x\n\nexercise = Exercise(twice, lambda _: [(3,)], ['Add x.'])"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("parts")
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell("from lecture_lib import Exercise, upload_button\nx = 1"),
        new_code_cell("upload = upload_button()\nupload"),
        new_code_cell("x = 2\nprint('set', x)"),
        new_markdown_cell("## A proof (optional)"),
        new_code_cell("print('folded', x)"),
        new_code_cell(EXERCISE),
        new_code_cell("def double(x):\n    return ...\n\n\ndouble = exercise.use(double)"),
    ]
    export_without_pyodide(root / "course", root / "site", cells)
    return root / "site"


def test_a_folded_cell_runs_only_when_it_is_opened_or_printed(site, watched, page):
    with hosting_with_python(site) as host:
        page.goto(f"{host.address}/mine.html")
        setting, folded = page.locator("[data-cell='2']"), page.locator("[data-cell='3'] .outputs")
        expect(submit(setting, "x = 3\nprint('set', x)")).to_have_text("set 3")
        page.wait_for_timeout(500)
        expect(folded).to_be_hidden()
        expect(folded).to_have_text("folded 2")

        page.evaluate("() => { print = () => (window.printed = document.querySelector('main').innerText) }")
        page.locator("#print").click()
        assert "folded 3" in page.wait_for_function("window.printed").json_value()
        page.evaluate("dispatchEvent(new Event('afterprint'))")

        page.reload()
        submit(setting, "x = 4")
        open_topics(page)
        expect(scroll_to(folded)).to_have_text("folded 4")
        expect(submit(page.locator(".task"), "def double(x):\n    return x + x")).to_contain_text("correct")
        expect(page.locator("[data-tally]")).to_have_text("1/1")
    assert not watched.problems


def test_from_disk_one_sentence_stands_in_place_of_the_upload_button(site, watched, page):
    page.goto((site / "mine.html").as_uri())
    expect(page.locator(".upload")).to_contain_text("opened from your disk cannot read your table")
    expect(page.locator(".upload").get_by_role("button")).to_have_count(0)
    assert not watched.problems
