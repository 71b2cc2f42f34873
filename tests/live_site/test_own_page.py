"""An instructor's own lesson as a live page, and what can go wrong there."""

import json
import re
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, until
from tests.browser.live_site import Files, export_live, hosting, live_address, pyodide_folder, run_cells
from tests.live_site.hosts import readable_folder, served_by
from tests.live_site.pages import STARTING, restore, scroll_to, submit, wait_until_live

TASK = "def double(x):\n    return ..."
SOLVED = TASK.replace("...", "x + x")
CELLS = {
    "imports": "import helpers\nfrom lecture_lib import Exercise, Panel, Slider",
    "exercise": "def twice(x):\n    return 2 * x\n\nexercise = Exercise(twice, lambda _: [(3,)], ['Add x.'])",
    "task": f"{TASK}\n\n\ndouble = exercise.use(double)",
    "uses": "print(double.__name__, helpers.total('data/my values.csv'))",
    "panel": "Panel('Doubling', lambda _: lambda k, m: {'result': double(k) + m},\n"
    "      k=Slider(1, 0, 4, step=1), m=Slider(0, 0, 9, step=1))",
    "interact": "from ipywidgets import interact\nprint('before')\ninteract(lambda n: n, n=3);",
    "missing": "import psutil\nprint('only on a computer')",
    "plot": "import matplotlib.pyplot as plt\nplt.plot([1, double(2)]);",
}
INDIRECT_IMPORTS = """from sklearn.datasets import load_breast_cancer
table = load_breast_cancer(as_frame=True).frame
table.head(3).to_excel("mine.xlsx")
table.shape"""
WITHOUT_SCIKIT_LEARN = """import os, js, lecture_lib, numpy
X, y = lecture_lib.dataset("moons")
lecture_lib.train_svm(X, y, 1, "rbf")
is_new = os.path.getmtime(numpy.__cached__) > js.performance.timeOrigin / 1000
print(len(lecture_lib.breast_cancer().y), "compiled now" if is_new else "compiled earlier")"""
SAVED_BYTECODE = """async () => {
    const result = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    const database = await result(indexedDB.open("/svm-lecture-bytecode"));
    return result(database.transaction("FILE_DATA").objectStore("FILE_DATA").getAllKeys());
}"""
WITH_SCIKIT_LEARN = """import sys, lecture_lib
print("before")
X, y = lecture_lib.dataset("separable")
print(lecture_lib.SoftMarginSVM().fit(X, y).score(X, y), "pandas" in sys.modules)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    course = tmp_path_factory.mktemp("own") / "course"
    (course / "data").mkdir(parents=True)
    (course / "course.toml").write_text('files = ["data", "helpers.py"]')
    (course / "data" / "my values.csv").write_text("3\n4\n")
    (course / "helpers.py").write_text("def total(path):\n    return sum(map(int, open(path)))\n")
    cells = [new_markdown_cell("# Mine"), *(new_code_cell(code, id=name) for name, code in CELLS.items())]
    nbformat.write(new_notebook(cells=cells), course / "week 9.ipynb")
    with readable_folder() as folder:
        export_live(course, folder / "ml", pyodide_folder(), "week 9.ipynb")
        yield folder


def cell(page, name):
    return scroll_to(page.locator(f"[data-cell='{list(CELLS).index(name)}']"))


@contextmanager
def host_without(folder, missing):
    """It does not find the files whose names begin with one of the texts in the list `missing`."""

    class Incomplete(Files):
        def translate_path(self, path):
            return "" if path.rpartition("/")[2].startswith(tuple(missing)) else super().translate_path(path)

    with hosting(folder, Incomplete) as host:
        yield host


def test_a_task_drives_what_follows_and_survives_an_endless_loop_and_a_reload(folder, watched, page):
    with served_by("apache2", folder) as host:
        page.goto(f"{host}/ml/week 9.html")
        assert "return 2 * x" not in page.locator("main").inner_text()
        expect(submit(cell(page, "task"), TASK.replace("...", "x + 1"))).to_contain_text("expected: 6")
        expect(submit(cell(page, "task"), TASK.replace("...", "(x"))).to_contain_text("SyntaxError")
        expect(cell(page, "uses")).to_contain_text("twice 7")
        expect(submit(cell(page, "task"), SOLVED)).to_contain_text("now uses your function")
        expect(cell(page, "uses")).to_contain_text("double 7")

        expect(cell(page, "interact")).to_contain_text(re.compile(r"before\n.*the live notebook", re.DOTALL))
        expect(cell(page, "missing")).to_contain_text(re.compile(r"computer\n.*the live notebook", re.DOTALL))
        expect(submit(cell(page, "plot")).locator("img")).to_be_visible()
        expect(submit(cell(page, "plot"), INDIRECT_IMPORTS)).to_have_text("(569, 31)")
        assert not accessibility_faults(page)
        for code, text in (
            ("input()", "does not work here"),
            ("exit()", "called exit"),
            ("len?", "Signature: len"),
        ):
            expect(submit(cell(page, "plot"), code)).to_contain_text(text)
        assert page.workers[0].evaluate("navigator.maxTouchPoints") == page.evaluate(
            "navigator.maxTouchPoints"
        )
        expect(submit(cell(page, "uses"), "1 / 0")).to_contain_text("line 1: 1 / 0")
        cell(page, "uses").get_by_role("button", name="Restore the original code").click()
        expect(cell(page, "uses").locator(".outputs")).to_contain_text("double 7")

        endless = TASK.replace("return ...", "while True: print(x)")
        cell(page, "task").get_by_role("textbox").fill(endless)
        page.keyboard.press("Shift+Enter")
        page.get_by_role("button", name="Stop").click()
        expect(page.locator("#python")).to_contain_text("your code is kept")
        page.reload()  # Python now starts by itself, with the last code that came to an end
        expect(cell(page, "task").get_by_role("textbox")).to_have_value(endless)
        expect(cell(page, "uses")).to_contain_text("double 7", timeout=STARTING)

        cell(page, "task").locator(".earlier summary").click()
        page.locator(".earlier pre:text-is('def double(x): return x + x') + p button").click()
        page.goto(f"{host}/ml/index.html")
        expect(page.locator(".done")).to_have_text("You have solved 1 of 1 programming task.")
    assert not watched.problems


def test_python_is_downloaded_only_when_needed_and_a_failed_download_is_named(folder, page):
    missing = ["scipy"]
    with host_without(folder, missing) as host:
        page.goto(f"{host.address}/ml/week 9.html")
        panel = cell(page, "panel").locator("figure")
        expect(panel).to_contain_text(re.compile(r"a download of \d\d MB"))
        assert not [path for path, _ in host.requests if "/live/" in path]

        panel.get_by_role("slider", name="k").press("End")
        expect(panel).to_contain_text("result: 8")
        panel.get_by_role("slider", name="m").press("End")
        expect(panel).to_contain_text("will show your change when Python is ready")
        expect(page.locator("#python")).to_contain_text("could not be downloaded", timeout=STARTING)
        missing.clear()
        page.get_by_role("button", name="Try again").click()
        panel.get_by_role("slider", name="m").focus()
        height = panel.bounding_box()["height"]
        expect(wait_until_live(panel)).to_contain_text("result: 17")
        expect(panel.get_by_role("slider", name="m")).to_be_focused()
        assert panel.bounding_box()["height"] == pytest.approx(height, abs=1)


def test_scikit_learn_loads_in_the_middle_of_a_cell_and_the_next_page_has_the_bytecode(folder, page):
    missing = ["scipy-rest"]
    with host_without(folder, missing) as host:
        page.goto(f"{host.address}/ml/week 9.html")
        expect(submit(cell(page, "uses"), WITHOUT_SCIKIT_LEARN)).to_have_text("569 compiled now")
        not_needed = "scipy-rest|scikit_learn|jedi|fonttools|charset_normalizer"
        assert not [path for path, _ in host.requests if re.search(not_needed, path)]

        cell(page, "uses").get_by_role("textbox", name="Python code").fill(WITH_SCIKIT_LEARN)
        cell(page, "uses").locator("button.run").click()
        expect(page.locator("#python")).to_contain_text("could not be downloaded", timeout=STARTING)
        missing.clear()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#python")).to_contain_text("is loading scikit-learn", timeout=STARTING)
        expect(cell(page, "uses").locator(".outputs")).to_have_text("before\n1.0 False", timeout=STARTING)

        submit(cell(page, "uses"), WITHOUT_SCIKIT_LEARN)
        until(lambda: any("/sklearn/base." in name for name in page.evaluate(SAVED_BYTECODE)), 120)
        page.reload()
        expect(submit(cell(page, "uses"))).to_have_text("569 compiled earlier")


def test_a_restored_file_loses_no_code_and_runs_none(folder, page):
    page.goto((folder / "ml" / "week 9.html").as_uri())
    editor = cell(page, "task").get_by_role("textbox")
    editor.fill("def double(x):")
    for key in ("End", "Enter", "Tab", "1"):
        editor.press(key)
    expect(editor).to_have_value("def double(x):\n        1")
    expect(page.locator("#python")).to_be_hidden()

    # This is version 1 of the format. Later releases must read it.
    names = ["function week%209 double", "source week%209 000000000000", "cell week%209 older 0"]
    record = {"names": names, "code": SOLVED, "ran": SOLVED, "passed": True}
    content = json.dumps({"format": "svm-lecture progress", "version": 1, "records": [record]}).encode()
    page.goto((folder / "ml" / "index.html").as_uri())
    expect(page.locator("#continue")).to_be_hidden()
    expect(restore(page, content)).to_contain_text("different code for 1 cell")
    assert '"ran' not in page.evaluate("Object.values(localStorage).join()")
    page.go_back()
    page.reload()
    expect(editor).to_have_value("def double(x):\n        1")
    expect(page.locator(".earlier pre")).to_have_text([SOLVED])


@pytest.mark.parametrize("package", ["scipy", "ipython-9"])
def test_the_live_notebook_names_a_failed_download(folder, page, package):
    with host_without(folder, [package]) as host:
        page.goto(live_address(f"{host.address}/ml", "week 9.ipynb"))
        expect(page.locator("#course-status")).to_contain_text("was not downloaded", timeout=STARTING)


@pytest.mark.parametrize("where", ["page", "notebook"])
def test_a_lock_file_from_an_earlier_export_is_not_taken_from_the_cache(folder, page, where):
    earlier = [True]

    class Caching(Files):
        def do_GET(self):
            if not (earlier and self.path.endswith("pyodide-lock.json")):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Cache-Control", "max-age=86400")
            self.end_headers()
            return self.wfile.write(b"{}")

    with hosting(folder, Caching) as host:
        page.goto(f"{host.address}/ml/index.html")
        fetch_lock = "fetch('live/static/pyodide/pyodide-lock.json').then(reply => reply.text())"
        page.evaluate(fetch_lock)
        earlier.clear()
        assert page.evaluate(fetch_lock) == "{}"
        if where == "page":
            page.goto(f"{host.address}/ml/week 9.html")
            cell(page, "task").locator("button.run").click()
        else:
            page.goto(live_address(f"{host.address}/ml", "week 9.ipynb"))
        # Only the present lock file names this package.
        until(lambda: any("/svm-lecture-" in path for path, _ in host.requests), STARTING / 1000)


def test_the_live_notebook_starts_on_nginx_and_shows_its_pictures_on_a_second_visit(folder, page):
    with served_by("nginx", folder) as host:
        page.goto(live_address(f"{host}/ml", "week 9.ipynb"))
        run_cells(page)
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        page.reload()
        panel = page.locator(".jp-CodeCell", has_text="Doubling")
        expect(panel.locator("img:visible")).to_have_count(1, timeout=60_000)
        expect(panel).not_to_contain_text("Loading widget")


def test_the_licences_of_pyodide_and_python_are_published(folder):
    text = (folder / "ml" / "live" / "LICENSES.txt").read_text()
    assert "Mozilla Public License Version 2.0" in text and "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert "Ronie Martinez" in text.partition("The licence of latex2mathml")[2]
