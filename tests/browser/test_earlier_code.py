"""What a student solves in one page goes with them: into later pages, and into what they download."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from lecture_lib.own_code.tasks import TASKS
from tests.browser.own_site import export_without_pyodide, hosting_with_python
from tests.live_site.pages import submit

SOLVED = "def hinge(ys):\n    print('my hinge runs')\n    return np.clip(1 - ys, 0, None)"
CHECK = "\n\n\nhinge = practice.hinge.use(hinge)"
FIRST = [
    new_code_cell("import numpy as np\nfrom lecture_lib.practice import regularization as practice"),
    new_markdown_cell(f"### {TASKS['hinge'].heading}"),
    new_code_cell(f"def hinge(ys):\n    return ...{CHECK}"),
]
LATER = [
    new_code_cell("import numpy as np\nfrom lecture_lib import code_on_one_page, earlier_functions, whose"),
    new_code_cell("hinge, theta = earlier_functions('hinge', 'theta')"),
    new_code_cell("print(whose(hinge, 'loss'), hinge(np.zeros(1)))"),
    new_code_cell("code_on_one_page('hinge')"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("earlier")
    export_without_pyodide(root / "course", root / "site", LATER, **{"01_regularization": FIRST})
    return root / "site"


@pytest.fixture
def host(site, watched, page):
    with hosting_with_python(site) as host:
        page.goto(f"{host.address}/mine.html")
        yield host
        assert not watched.problems


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).first.click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_a_later_page_follows_the_task_in_another_tab_and_after_a_reload(host, page):
    printed = page.locator("[data-cell='2'] .outputs")
    expect(printed).to_have_text("the worked loss [1.]")
    assert not [path for path, _ in host.requests if "prism" in path]  # this page has no editor yet
    first = page.context.new_page()
    first.goto(page.get_by_role("link", name="Task 1 of lesson 01").evaluate("link => link.href"))
    expect(first.locator(":target")).to_contain_text("Task 1")
    expect(submit(first.locator(".task"), SOLVED)).to_contain_text("correct")

    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"), times=1)
    page.reload()  # this time Python never starts
    expect(page.locator("[data-cell='1'] .outputs")).to_contain_text("has not yet checked your code")
    page.reload()
    expect(printed).to_have_text("my hinge runs\nyour loss [1.]", timeout=30_000)  # Python starts first
    expect(page.locator("[data-cell='1'] .outputs")).to_contain_text("your own solution of hinge")
    expect(page.locator("[data-cell='1'] .outputs")).to_contain_text("is not on this site")
    expect(page.get_by_text("All of this code is yours")).to_be_visible()
    assert SOLVED in downloaded(page, "Download this code")

    expect(submit(first.locator(".task"), SOLVED.replace("1 -", "2 -"))).to_contain_text("worked solution")
    expect(printed).to_have_text("the worked loss [1.]")
    expect(page.locator("[data-cell='1'] .outputs")).to_contain_text("does not pass its check")


def test_the_contents_page_says_that_a_restored_solution_must_be_checked_once(host, page):
    page.goto(f"{host.address}/01_regularization.html")
    expect(submit(page.locator(".task"), SOLVED)).to_contain_text("correct")
    page.goto(f"{host.address}/index.html")
    summary = page.locator("main [data-lesson='01_regularization'] .done")
    expect(summary).to_have_text("You have solved 1 of 1 programming task.")
    saved = page.evaluate("Object.values(localStorage)[0]").encode()
    page.evaluate("localStorage.clear()")
    page.reload()
    page.locator("input[type=file]").set_input_files({"name": "p.json", "mimeType": "", "buffer": saved})
    expect(page.locator("#restored")).to_contain_text("where to press Check")
    expect(summary).to_contain_text("Press Check once in 1 task")


@pytest.mark.parametrize("pasted", ["", "\nhinge=practice.hinge.use( hinge )  # the check\n"])
def test_the_downloaded_notebook_has_the_students_code_and_its_check(host, page, pasted):
    page.goto(f"{host.address}/01_regularization.html")
    published = nbformat.reads(downloaded(page, "Download the notebook"), 4)
    page.locator(".task").get_by_role("textbox").fill(SOLVED + pasted)
    own = nbformat.reads(downloaded(page, "Download the notebook"), 4)
    nbformat.validate(own)
    assert own.cells[:-1] == published.cells[:-1]
    assert own.cells[-1].source == SOLVED + CHECK and not own.cells[-1].outputs
