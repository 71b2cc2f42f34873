"""Every lesson runs and responds in the browser, from a folder of files under a sub-path."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from selenium.webdriver import Keys

from lecture_lib.course.notebooks import ORIGINALS, listed
from tests.browser.decks import press
from tests.browser.driving import (
    Watched,
    accessibility_faults,
    changing,
    drag,
    find_dot,
    scroll_to_panel,
    until,
)
from tests.browser.live_site import (
    CELLS,
    add_cell,
    export_live,
    hosting,
    live_address,
    printed,
    pyodide_folder,
    run_cells,
)
from tests.browser.test_panels import numbers, type_value
from tests.live_site.hosts import readable_folder, served_by
from tests.live_site.pages import STARTING, open_topics, scroll_to, submit, wait_until_live
from tests.platforms.test_other_browsers import firefox, select

LESSONS = [path for path in listed(ORIGINALS) if path.stem not in ("10_glossary", "12_review")]  # no panel


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = shutil.copytree(ORIGINALS, tmp_path_factory.mktemp("live") / "course")
    with readable_folder() as folder:
        with hosting(pyodide_folder()) as distribution:
            export_live(course, folder / "ml" / "week9", distribution.address)
        yield folder


@pytest.fixture(scope="module")
def site(folder):
    with served_by("nginx", folder) as host:
        yield f"{host}/ml/week9"


@pytest.fixture(scope="module")
def reader(browser):
    """One browser for all lessons, which keeps Python's bytecode as a student's browser does."""
    watched = Watched(browser)
    yield watched
    watched.context.close()


@pytest.fixture
def returning(reader, site):
    yield reader
    reader.page.goto(f"{site}/index.html")
    reader.page.evaluate("localStorage.clear()")
    reader.problems.clear()


def upload_in_page(page):
    rows = "".join(f"{k % 9},{k * k % 11},{'ab'[k % 2]}\n" for k in range(80))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    content = f"長度,weight,kind\n{rows}".encode("big5")
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": content})
    summary = page.locator(".cell", has_text="c = 5").first
    expect(scroll_to(summary)).to_contain_text("a cell above it has failed", timeout=60_000)
    page.get_by_label("encoding=").fill("big5")
    page.keyboard.press("Enter")
    expect(scroll_to(summary)).to_contain_text("Features: 長度, weight", timeout=60_000)
    report = page.locator(".cell", has_text="print(report(")
    expect(scroll_to(report)).to_contain_text("mine.csv", timeout=120_000)
    page.evaluate("() => { print = () => {} }")
    page.keyboard.press("Control+p")
    until(lambda: not page.locator(".outputs.outdated:has(*)").count(), 120)
    assert "malignant" not in "".join(
        page.locator(".upload ~ .cell > .outputs, .upload ~ * .outputs").all_inner_texts()
    )


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_page_prints_the_same_results_and_every_panel_responds(lesson, site, returning):
    page = returning.page
    page.goto(f"{site}/{lesson.stem}.html")
    cells = page.locator(".cell:not(.task, .keeps-outputs, .upload)")
    results = page.locator(".outputs > pre")
    saved = results.all_text_contents()
    results.evaluate_all("all => all.forEach(each => each.dataset.saved = true)")
    open_topics(page)
    page.get_by_text("The imports and the setup").click()
    submit(cells.first)  # now every cell below it runs again
    for cell in cells.all():
        expect(scroll_to(cell).locator("[data-saved]")).to_have_count(0, timeout=STARTING)
        for panel in cell.locator("figure.panel").all():
            wait_until_live(panel)
    assert results.all_text_contents() == saved
    assert not page.locator(".lecture-error, .outputs > .rest").count()

    panel = scroll_to(page.locator("figure.panel:has([type=range])").first)
    with changing(panel):
        panel.get_by_role("slider").first.press("End")
        panel.get_by_role("slider").first.press("ArrowLeft")
    if lesson.name.startswith("09"):
        upload_in_page(page)
    assert not returning.problems


def test_the_progress_of_release_4a57e10_opens_whole(site, watched, page):
    stored = (Path(__file__).parents[1] / "released" / "4a57e10" / "my-progress.json").read_text("utf-8")
    page.goto(f"{site}/index.html")
    page.evaluate("text => localStorage.setItem('svm-lecture progress /ml/week9/', text)", stored)
    page.reload()
    summary = page.locator("[data-lesson='01_regularization'] .done")
    expect(summary).to_contain_text("answered 3 of 5 questions. You have 1 to review. Press Check again in 2")
    page.locator("#continue a").click()
    expect(page.get_by_text("Your first prediction was “It will become wider.”")).to_be_attached()
    hinge, edited, objective, slope = page.get_by_role("textbox", name="Python code").all()[:4]
    expect(hinge).to_have_value("def hinge(ys):\n    return np.clip(1 - ys, 0, None)")
    expect(edited).to_have_value(re.compile(r"2\.0, 0\.25"))
    expect(objective).to_have_value(re.compile(r"# 分數\n    return \.\.\.$"))
    expect(slope).to_have_value(re.compile(r"return 1\.0 \* \(ys < 1\)$"))
    # That release counted this task as solved, because other code had passed it earlier.
    expect(scroll_to(page.locator(".task").nth(2))).to_contain_text("The sign is wrong", timeout=STARTING)
    page.goto(f"{site}/index.html")
    expect(summary).to_contain_text("You have solved 1 of")
    assert not watched.problems


def test_a_finger_drags_a_point_on_a_phone(site, browser):
    watched = Watched(browser, viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    page = watched.page
    page.goto(f"{site}/01_regularization.html")
    panel = page.locator("figure.panel", has_text="Slack variables and the hinge loss")
    upper = scroll_to(panel.locator(".lecture-part").first)
    until(lambda: upper.locator("img").evaluate("img => img.naturalWidth"))
    x, y = find_dot(upper)
    touch = watched.context.new_cdp_session(page)
    for kind, dx in (("touchStart", 0), ("touchMove", 20), ("touchMove", 40), ("touchEnd", None)):
        points = [] if dx is None else [{"x": x + dx, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(upper.locator("img")).to_have_attribute("src", re.compile("^data:"), timeout=STARTING)
    until(lambda: find_dot(upper) == pytest.approx([x + 40, y], abs=5))
    assert not accessibility_faults(page, "figure.panel, .task, .sections") and not watched.problems
    watched.context.close()


def test_one_python_runs_the_votes_of_two_decks(site, watched, page):
    workers = []
    page.on("worker", workers.append)
    page.goto(f"{site}/index.html")
    page.get_by_role("link", name="Slides of the short lecture").click()
    vote = page.locator("section.present:has(.lecture-option) .lecture-panel")
    for heading in ("The soft-margin SVM as regularization", "The hinge loss and the logistic loss"):
        page.locator("#loading").wait_for(state="detached")
        until(lambda: press(page, "PageDown") or vote.count())
        assert heading in page.title()
        before = numbers(wait_until_live(vote)).inner_text()
        drag(page, find_dot(vote), (60, 40))
        expect(numbers(vote)).not_to_have_text(before, use_inner_text=True)
        vote.locator(".lecture-cursor").press("p")  # here it selects a point
        expect(page.locator("#print")).to_be_hidden()
        press(page, "End", "PageDown")
    assert len(workers) == 1 and not watched.problems


def visible_dot(panel):
    """The place of a point, after its picture has scrolled clear of the bar."""
    panel.locator("img").evaluate("img => img.scrollIntoView({block: 'center'})")
    panel.page.wait_for_timeout(1000)
    return find_dot(panel)


def use_regularization(page, tmp_path):
    panel = scroll_to_panel(page, "Slack variables and the hinge loss")
    with changing(panel):
        panel.get_by_role("slider").first.press("Home")
    type_value(panel, "C", "10")
    expect(numbers(panel)).to_contain_text("margin width 2/‖w‖: 0.716")
    before = numbers(panel).inner_text()
    with changing(panel):
        drag(page, visible_dot(panel), (-50, 90))
    until(lambda: numbers(panel).inner_text() != before)
    panel.get_by_role("button", name="remove").click()
    with changing(panel):
        page.mouse.click(*visible_dot(panel))
    with changing(panel):
        panel.get_by_role("button", name="Reset").click()

    quiz = add_cell(page, "practice.far_point")
    quiz.locator(".lecture-option summary").first.click()
    expect(quiz.locator(".lecture-option[open]")).to_have_count(1)
    expect(add_cell(page, "practice.class_weights.check(lambda *_: 0.0)")).to_contain_text("expected:")
    solved = "exec(practice.class_weights.solution().data.strip('`').removeprefix('python'))"
    feedback = add_cell(page, f"{solved}\npractice.class_weights.check(weighted_objective)")
    expect(feedback).to_contain_text("Your function is correct", timeout=30_000)


def use_smo(page, tmp_path):
    panel = add_cell(page, "from lecture_lib.panels import smo\nsmo.two_at_a_time()").locator(
        ".lecture-panel"
    )
    panel.get_by_role("slider", name="step").press("End")
    expect(numbers(panel)).to_contain_text("37 of 37")
    with changing(panel):
        drag(page, visible_dot(panel), (120, 20))
    expect(numbers(panel)).not_to_contain_text("of 37")
    panel.get_by_role("slider", name="step").press("Home")
    panel.get_by_role("button", name="Play").click()
    expect(numbers(panel)).to_contain_text("step: 3 of", timeout=30_000)


def use_own_data(page, tmp_path):
    rows = [["長度", "weight", "kind"], *([k, k % 7, "ab"[k % 2]] for k in range(30))]
    (tmp_path / "mine.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), encoding="big5")
    book = Workbook()
    for row in rows[:25]:
        book.active.append(row)
    book.save(tmp_path / "mine.xlsx")
    for name, shape in (("mine.csv", "(30, 2)"), ("mine.xlsx", "(24, 2)")):
        button = add_cell(page, "upload")
        with page.expect_file_chooser() as chooser:
            button.get_by_role("button", name="Upload").click()
        chooser.value.set_files(tmp_path / name)
        expect(button).to_contain_text(name, timeout=30_000)
        button.get_by_label("encoding=").fill("big5")
        button.get_by_label("encoding=").press("Enter")
        expect(button).to_contain_text("Features: 長度, weight", timeout=30_000)
        expect(add_cell(page, "print(upload.table.X.shape)")).to_contain_text(shape, timeout=30_000)
    frame = add_cell(page, "print(type(data.columns('mean radius')).__name__)")  # this loads pandas
    expect(frame).to_contain_text("DataFrame", timeout=90_000)


USES = {"01": [use_regularization, use_smo], "09": [use_own_data]}


@pytest.mark.parametrize(
    "lesson", [path for path in LESSONS if path.name[:2] in USES], ids=lambda path: path.stem
)
def test_a_live_notebook_prints_the_same_results_and_responds(lesson, site, watched, page, tmp_path):
    page.goto(f"{site}/{lesson.stem}.html")
    page.get_by_role("link", name="Open the live notebook").first.click()
    live = run_cells(page)
    saved = [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == "code"]
    assert [printed(cell) for cell in live] == [printed(cell) for cell in saved]

    has_pandas = add_cell(page, "import sys\nprint('pandas:', 'pandas' in sys.modules)")
    expect(has_pandas).to_contain_text("pandas: False", timeout=30_000)

    panel = page.locator(".lecture-panel:has([type=range]):visible").first
    scroll_to_panel(page, "Reset")
    with changing(panel):
        panel.get_by_role("slider").first.press("End")
        panel.get_by_role("slider").first.press("ArrowLeft")
    for use in USES[lesson.name[:2]]:
        use(page, tmp_path)
    assert not watched.problems


def test_a_link_opens_the_other_notebook_live(site, page):
    page.goto(live_address(site, "00_start_here.ipynb"))
    with page.expect_popup() as other:
        page.locator(".jp-RenderedMarkdown a[href*='06_dual']").first.click()
    expect(other.value.locator("h1").first).to_contain_text("dual", timeout=60_000)
    expect(other.value.locator("#course-bar")).to_contain_text("Your work is saved only in this browser.")


def test_the_site_stays_under_150_MB_and_under_70_MB_without_python(folder):
    def size(part):
        return sum(path.stat().st_size for path in part.rglob("*") if path.is_file())

    assert size(folder) < 150e6
    assert size(folder) - size(folder / "ml" / "week9" / "live") < 70e6


def test_opened_from_disk_the_live_link_asks_for_a_server(folder, page):
    page.goto((folder / "ml" / "week9" / "01_regularization.html").as_uri())
    page.get_by_role("link", name="Open the live notebook").first.click()
    expect(page.get_by_role("heading")).to_have_text("The live notebooks need a web server")
    page.get_by_role("link", name="The lesson pages work").click()
    expect(page.get_by_role("link", name="as regularization").first).to_be_visible()


def test_firefox_prints_the_same_results_and_moves_a_slider(site):
    def status():
        return "".join(element.text for element in select(browser, "#course-status"))

    def readout():
        return select(browser, ".lecture-numbers")[0].get_attribute("textContent")

    with firefox() as browser:
        browser.set_window_size(1280, 900)
        browser.get(f"{site}/{LESSONS[1].stem}.html")
        until(lambda: select(browser, ".lecture-panel [type=range]"))[0].send_keys(Keys.END)
        until(lambda: select(browser, ".lecture-panel img[src^='data:']"), 300)

        browser.get(live_address(site, LESSONS[1].name))
        until(lambda: "after you run the cells" in status(), 300)
        select(browser, "#course-run")[0].click()
        until(lambda: status() == "Python is ready.", 300)
        live = [cell for cell in browser.execute_script(f"return {CELLS}") if cell["cell_type"] == "code"]
        saved = [cell for cell in nbformat.read(LESSONS[1], as_version=4).cells if cell.cell_type == "code"]
        assert [printed(cell) for cell in live] == [printed(cell) for cell in saved]
        before = readout()
        select(browser, ".lecture-panel [type=range]")[0].send_keys(Keys.END)
        until(lambda: readout() != before)
