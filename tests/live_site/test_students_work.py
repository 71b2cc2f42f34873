"""An instructor's own course in the browser, and what happens to the work that a student does in it."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driving import Watched, accessibility_faults, until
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

NAME = "week 9.ipynb"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
STORED = "async path => JSON.stringify(await jupyterapp.serviceManager.contents.get(path, {content: true}))"
SAVE_ELSEWHERE = """async path => {
    const { contents } = jupyterapp.serviceManager;
    const { content } = await contents.get(path, {content: true});
    content.cells[0].source = "From another tab";
    await contents.save(path, {type: "notebook", format: "json", content});
}"""
NO_PYTHON = "export const loadPyodide = () => new Promise(() => {});"


def publish(root, heading):
    cells = [
        new_markdown_cell(f"# {heading}"),
        new_markdown_cell("This SECRET is on the midterm.", metadata={"slideshow": {"slide_type": "notes"}}),
        new_code_cell("import helpers\nprint(helpers.total('data/my values.csv'))"),
    ]
    nbformat.write(new_notebook(cells=cells), root / "course" / NAME)
    export_live(root / "course", root / "host" / "first", pyodide_folder(), NAME)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("own")
    (root / "course" / "data").mkdir(parents=True)
    (root / "course" / "course.toml").write_text('files = ["data", "helpers.py"]')
    (root / "course" / "data" / "my values.csv").write_text("value\n3\n4\n")
    (root / "course" / "helpers.py").write_text(
        "import pandas\n\ndef total(path):\n    return pandas.read_csv(path).value.sum()\n"
    )
    publish(root, "The first version")
    shutil.copytree(root / "host" / "first", root / "host" / "second")
    yield root
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def host(root):
    with hosting(root / "host") as host:
        yield host.address


def sources(page):
    expect(page.get_by_role("button", name="Download my notebook")).to_be_enabled(timeout=60_000)
    return "\n".join("".join(cell["source"]) for cell in page.evaluate(CELLS))


def test_the_listed_files_and_what_they_import_are_there_with_no_service_worker(browser, host):
    watched = Watched(browser, user_agent=IPAD)
    page = watched.page
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # as on a host without HTTPS
    page.goto(live_address(f"{host}/second", NAME))
    assert [printed(cell) for cell in run_cells(page)] == ["7\n"]
    # By this value, Pyodide recognizes an iPad that calls itself a Mac.
    expect(add_cell(page, "import js; js.navigator.maxTouchPoints > 1")).to_contain_text(
        "True", timeout=30_000
    )
    watched.context.close()


def test_no_speaker_note_is_published(root):
    texts = [path for path in (root / "host").rglob("*") if path.suffix in (".ipynb", ".html", ".json")]
    assert not [path for path in texts if b"This SECRET" in path.read_bytes()]


def test_the_bar_is_accessible_and_its_advice_ends_an_endless_loop(host, page):
    page.goto(live_address(f"{host}/second", NAME))
    run_cells(page)
    add_cell(page, "while True: pass")
    expect(page.locator("#course-status")).to_have_text("The cells are running.")
    page.locator("#course-bar").get_by_text("Help").click()
    expect(page.get_by_text("Kernel ▸ Restart Kernel")).to_be_visible()
    assert not accessibility_faults(page, "#course-bar")

    page.get_by_role("menuitem", name="Kernel").click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Restart Kernel…").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator("#course-status")).to_contain_text("after you run the cells", timeout=180_000)
    assert "while True" in sources(page)
    expect(add_cell(page, "print(6 * 7)")).to_contain_text("42", timeout=30_000)


def new_tab(context, host):
    page = context.new_page()
    page.goto(live_address(f"{host}/second", NAME))
    sources(page)
    return page


@pytest.fixture
def context(watched):
    """A browser in which Python never starts, which saves time."""
    watched.context.add_init_script("delete Navigator.prototype.serviceWorker")  # it would bypass the route
    watched.context.route(
        "**/pyodide-for-kernel*", lambda route: route.fulfill(body=NO_PYTHON, content_type="text/javascript")
    )
    return watched.context


def write(page, text):
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+End")
    page.keyboard.type(text)


def take_over(page):
    page.get_by_role("button", name="Work in this tab").dblclick()
    expect(page.locator("#course-other-tab")).to_be_hidden(timeout=20_000)


@pytest.mark.parametrize("has_locks", [True, False], ids=["HTTPS", "HTTP"])
def test_a_second_tab_says_that_the_notebook_is_open_and_can_continue_the_work(context, host, has_locks):
    if not has_locks:
        context.add_init_script("delete Navigator.prototype.locks")
    first = new_tab(context, host)
    second = new_tab(context, host)
    expect(second.get_by_role("dialog")).to_contain_text("open in another tab")
    for key in ("Escape", "Escape", " ", "Enter", "Control+s"):
        second.keyboard.press(key)
    expect(second.get_by_role("dialog")).to_be_visible()
    assert not accessibility_faults(second, "#course-other-tab")

    write(first, " # one")
    take_over(second)
    expect(first.get_by_role("dialog")).to_contain_text("open in another tab")
    write(second, " two")
    take_over(first)
    assert "# one two" in sources(first)
    first.reload()
    assert "# one two" in sources(first)
    expect(first.get_by_role("dialog")).to_be_hidden()


def test_a_run_saves_at_once_and_never_over_the_work_of_a_tab_that_was_not_noticed(context, host):
    page = new_tab(context, host)
    page.evaluate("jupyterapp.commands.execute('docmanager:toggle-autosave')")
    write(page, " # one")
    page.keyboard.press("Control+Enter")
    until(lambda: "# one" in page.evaluate(STORED, NAME), seconds=2)

    page.evaluate(SAVE_ELSEWHERE, NAME)
    write(page, " two")
    page.keyboard.press("Control+s")
    expect(page.get_by_role("dialog")).to_contain_text("kept as “week 9 (my copy 1).ipynb”")
    assert "# one two" in page.evaluate(STORED, "week 9 (my copy 1).ipynb")
    take_over(page)
    assert "From another tab" in sources(page)


def test_work_survives_a_reload_and_a_new_export_and_stays_in_its_course(root, host, page):
    page.goto(live_address(f"{host}/first", NAME))
    sources(page)
    page.locator(".jp-CodeCell .cm-content").click()
    page.keyboard.type("  # my own work")
    until(lambda: "my own work" in page.evaluate(STORED, NAME))  # the student does not press Save
    page.reload()
    assert "my own work" in sources(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").click()
    assert download.value.suggested_filename == NAME
    assert "my own work" in json.dumps(nbformat.read(download.value.path(), as_version=4))
    expect(page.locator("#course-news")).to_be_hidden()

    page.goto(live_address(f"{host}/second", NAME))
    assert "my own work" not in sources(page)

    page.goto("about:blank")
    publish(root, "The corrected version")
    page.goto(live_address(f"{host}/first", NAME))
    assert "my own work" in sources(page)
    expect(page.locator("#course-news")).to_contain_text("The instructor has changed this notebook")
    page.get_by_role("button", name="Get a fresh copy").click()
    expect(page.locator("#course-news")).to_contain_text("week 9 (my copy 1).ipynb", timeout=180_000)
    assert "The corrected version" in sources(page) and "my own work" not in sources(page)
    assert [printed(cell) for cell in run_cells(page)] == ["7\n"]
    page.goto(live_address(f"{host}/first", "week 9 (my copy 1).ipynb"))
    assert "my own work" in sources(page)


def test_a_renamed_notebook_survives_a_reload(context, host):
    page = new_tab(context, host)
    before = sources(page)
    page.locator("#jp-title h1").click()
    page.locator(".jp-Dialog input").fill("my own.ipynb")
    page.locator(".jp-Dialog .jp-mod-accept").click()
    until(lambda: page.evaluate("location.search") == "?path=my%20own.ipynb")
    page.reload()
    assert sources(page) == before
    expect(page.locator("#jp-title h1")).to_have_text("my own")


def test_a_saved_output_is_one_text_because_jupyterlite_joins_lines_with_commas(root):
    cells = json.loads((root / "host" / "second" / "live" / "files" / NAME).read_bytes())["cells"]
    assert cells[-1]["outputs"][0]["text"] == "7\n"
