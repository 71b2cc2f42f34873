"""A student types the answers of a problem: in a page, in a notebook and on a slide."""

import json
import os
import re
import subprocess
import sys
import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.decks import deck_url, position, press
from tests.browser.driving import accessibility_faults, open_deck, run_all
from tests.browser.live_site import hosting
from tests.live_site.pages import restore

THIRDS = """from lecture_lib import Answer, Problem, Version, latex

def draw(rng):
    x = rng.integers(10, 99)
    answers = Answer("$x/3$", x / 3, {"You multiplied.": 3 * x}), Answer("$-x$", -x)
    return Version(f"Let x be {x}.", *answers, solution=f"The third is ${latex(x / 3)}$.")

thirds = Problem("Thirds", draw)
thirds"""
NO_VERDICT = [
    "",
    "x",
    "1,375",
    "1 1/2",
    "1, 2",
    "1/0",
    "1/2/3",
    "2²",
    "1½",
    "50%",
    "1e999",
    "--2",
    "1.2.3",
    "0x2",
]
VERDICTS = {
    (0.375, "right"): [
        "3/8",
        " 3 / 8 ",
        "0,375",
        ".375",
        "+0.375",
        "-3/-8",
        "3.75e-1",
        "０．３７５",
        "(3)/(8)",
    ],
    (-2, "right"): ["−2", "- 2", "–2,0", "(-2)", "-(4/2)", "-2."],
    (0, "right"): ["0", "-0", "0/5", "0,000"],
    (1 / 3, "right"): ["0.333", "0.33333333", "2/6"],
    (0.0625, "right"): ["0.062", "0.063"],
    (0.268941, "right"): ["0.269", "0.2689"],
    (1375, "right"): ["1 375"],
    (1 / 3, "undecided"): ["0.33", "0.334"],
    (0, "undecided"): ["0.001", *NO_VERDICT],
    (0.268941, "undecided"): ["0.27", "0.268"],
    (0.268941, "wrong"): ["0.3", "0.26", "0.273", "-0.269", "1/4"],
    (0, "wrong"): ["0.01", "1"],
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("problems")
    cells = map(new_code_cell, [THIRDS, "thirds", "thirds.for_review('Notebook 7')"])
    nbformat.write(new_notebook(cells=[new_markdown_cell("# One"), *cells]), root / "one.ipynb")
    words = ["export", root / "site", "one.ipynb", "--dir", root]
    subprocess.run([sys.executable, "-m", "svm_lecture.cli", *words], check=True)
    return root


@pytest.fixture(scope="module")
def site(root):
    with hosting(root / "site") as host:
        yield host.address


def problem_at(page, address, number=0):
    page.goto(address)
    return page.locator("lecture-problem").nth(number)


def x_of(problem):
    problem.get_by_role("button", name="Check").wait_for()
    return int(re.search(r"\d+", problem.locator(".lecture-statement").inner_text())[0])


def answer(problem, *texts):
    x = x_of(problem)
    for box, text in zip(problem.locator("input").all(), texts or (f"{x}/3", f"-{x}"), strict=True):
        box.clear()
        box.press_sequentially(text)
    problem.page.keyboard.press("Enter")
    return problem.locator(".lecture-result")


def renew(problem):
    problem.get_by_role("button", name="New numbers").dispatch_event("click")
    return x_of(problem)


def test_typed_numbers_from_disk(root, watched, page):
    problem = problem_at(page, (root / "site" / "one.html").as_uri())
    expect(answer(problem)).to_have_text("You have solved this problem.")
    cases = [(text, value, kind) for (value, kind), texts in VERDICTS.items() for text in texts]
    wrongly_judged = """cases => import("verdicts.js").then(({ judge }) =>
        cases.filter(([text, value, kind]) => judge(text, { value, mistakes: [] }, 0.0005).kind !== kind))"""
    assert page.evaluate(wrongly_judged, cases) == []
    assert not watched.problems


def test_a_missed_problem_returns_with_new_numbers_and_moves_with_the_file(site, watched, page):
    page.set_viewport_size({"width": 390, "height": 700})
    contents = page.context.new_page()
    contents.goto(f"{site}/index.html")
    done = contents.locator(".done")
    problem = problem_at(page, f"{site}/one.html")
    x = x_of(problem)
    answer(problem, "1 2", "")
    expect(done).to_be_empty()
    answer(problem, f"{3 * x}", f"-{x}")
    expect(problem.locator(".lecture-verdict")).to_have_text(["No. You multiplied.", "Right."])
    assert not accessibility_faults(page)
    expect(done).to_have_text("You have solved 0 of 2 problems. You have 1 to review.")
    page.reload()
    assert x_of(problem) == x
    answer(problem)
    expect(done).to_have_text("You have solved 1 of 2 problems. You have 1 to review.")
    with contents.expect_download() as download:
        contents.get_by_role("button", name="Download my progress").click()
    saved = download.value.path().read_bytes()

    page.evaluate("localStorage.clear()")
    without_problems = {key: value for key, value in json.loads(saved).items() if key != "attempts"}
    for content in saved, saved, json.dumps(without_problems).encode():
        expect(restore(contents, content)).to_contain_text("was added")
    assert len(page.evaluate("JSON.parse(Object.values(localStorage)[0]).attempts")) == 2

    problem = problem_at(page, f"{site}/index-review.html")
    expect(page.locator("lecture-problem")).to_have_count(1)
    assert x_of(problem) != x
    answer(problem)
    expect(done).to_have_text("You have solved 1 of 2 problems.")
    assert not watched.problems


def test_a_solution_seen_in_another_tab_or_a_print_spoils_only_that_version(site, page):
    problem = problem_at(page, f"{site}/one.html")
    x = x_of(problem)
    other = problem_at(page.context.new_page(), f"{site}/one.html", 1)
    assert x_of(other) == x
    other.get_by_text("Solution", exact=True).click()
    expect(answer(problem)).to_contain_text("does not count")
    later = [renew(problem) for _ in range(13)]
    assert len(set(later)) == 11 and x not in later

    page.evaluate("""() => { window.print = () => {
        window.printed = document.querySelector("main").innerText;
        dispatchEvent(new Event("afterprint"));
    } }""")
    page.get_by_role("button", name="Print with the answers").click()
    assert "The third is" in page.evaluate("printed")
    expect(answer(problem)).to_contain_text("does not count")
    renew(problem)
    expect(answer(problem)).to_have_text("You have solved this problem.")


def test_a_problem_for_review_names_its_lesson_after_the_answer(site, page):
    problem = problem_at(page, f"{site}/one.html", 2)
    answer(problem, "x", "")
    assert "Notebook 7" not in problem.inner_text() and "Thirds" not in problem.inner_text()
    expect(answer(problem, "1", "1")).to_have_text("Topic: Thirds (Notebook 7).")


def test_a_stored_copy_of_the_contents_gives_way_to_a_new_export(root, site, page):
    answer(problem_at(page, f"{site}/one.html"))
    index = root / "site" / "index.html"
    published = index.read_text(encoding="utf-8")
    earlier = published.replace('"problems": [', '"problems": [{"id": "removed", "lesson": "one"}, ')
    index.write_text(earlier, encoding="utf-8")
    os.utime(index, (0, time.time() - 1e7))  # a browser trusts its copy of an old file for days
    page.goto(f"{site}/index.html")
    expect(page.locator(".done")).to_have_text("You have solved 1 of 3 problems.")
    page.goto(f"{site}/one.html")
    index.write_text(published, encoding="utf-8")
    page.get_by_role("link", name="Contents").first.click()
    expect(page.locator(".done")).to_have_text("You have solved 1 of 2 problems.")


def test_a_notebook_and_its_slides(server, page):
    server.write("thirds.ipynb", THIRDS, "thirds")
    run_all(page, server.url("lab/workspaces/thirds/tree/thirds.ipynb"))
    first, second = (page.locator("lecture-problem").nth(number) for number in (0, 1))
    assert x_of(first) == x_of(second)
    first.get_by_text("Solution", exact=True).click()
    expect(answer(second)).to_contain_text("does not count")
    renew(second)
    expect(answer(second)).to_have_text("You have solved this problem.")

    open_deck(page, deck_url(server, "thirds.ipynb"))
    problem = page.locator("section.present lecture-problem")
    answer(problem, "1 . b", "f")
    expect(problem.locator("input").first).to_have_value("1 . b")
    assert position(page) == "#/1"
    for _ in range(2):
        press(page, "PageDown")
        expect(problem.get_by_text("The third is")).to_be_visible()
        renew(problem)
        expect(problem.get_by_text("The third is")).to_be_hidden()
    assert position(page) == "#/1"
