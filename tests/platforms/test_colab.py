"""A notebook that is downloaded alone from a site, in an environment that has only Colab's packages.

This is not Colab itself. Notebook 6.5 stands in for its front end, because both use ipywidgets 7.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from lecture_lib.course.notebooks import LESSONS, ORIGINALS
from lecture_lib.mime import WIDGET
from tests.browser.driving import changing, drag, find_dot, free_port, until
from tests.browser.live_site import hosting
from tests.platforms.environments import environment, run, variables_for_another_python

OWN = "week 9.ipynb"
CELLS = [
    "print(open('data/my values.csv').read())",
    "from lecture_lib.panels.regularization import margin_and_slack\nmargin_and_slack()",
    "from lecture_lib import upload_button\nupload = upload_button()\nupload",
    "print('rows:', upload.table and len(upload.table.y))",
    "from lecture_lib.practice.start_here import narrower_margin\nnarrower_margin",
]
# What anywidget calls in the module google.colab.output.
AS_IN_COLAB = """
import sys, types
output = sys.modules["google.colab.output"] = types.SimpleNamespace(_widgets=types.SimpleNamespace())
output.enable_custom_widget_manager = lambda: setattr(output._widgets, "_installed_url", "manager.js")
"""
EXECUTE = """
import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], 4)
nbclient.execute(notebook, allow_errors=True, coalesce_streams=True)
nbformat.write(notebook, sys.argv[1])
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("colab")
    yield root
    shutil.rmtree(root)


@pytest.fixture(scope="module")
def python(root):
    return environment(root / "env", "-r", Path(__file__).with_name("colab.txt"))


def export(root, settings):
    course = root / "course"
    (course / "data").mkdir(parents=True, exist_ok=True)
    (course / "data" / "my values.csv").write_text("3,4")
    (course / "course.toml").write_text(f'files = ["data"]\n{settings}')
    nbformat.write(new_notebook(cells=list(map(new_code_cell, CELLS))), course / OWN)
    run(sys.executable, "-m", "svm_lecture.cli", "export", root / "host" / "ml", OWN, cwd=course)
    return root / "host" / "ml"


def executed(python, folder, name):
    run(python, "-c", EXECUTE, name, cwd=folder)
    return [cell for cell in nbformat.read(folder / name, 4).cells if cell.cell_type == "code"]


def outputs(cells, kind):
    return [output for cell in cells for output in cell.outputs if output.output_type == kind]


def packages(python):
    return {
        (each["name"], each["version"])
        for each in json.loads(run(python, "-m", "pip", "list", "--format=json"))
    }


@pytest.fixture(scope="module")
def first_runs(root, python):
    """The cells of a notebook from a site with no address, and then of one from a site with an address."""
    student = root / "student"
    student.mkdir()
    before = packages(python)
    shutil.copy(export(root, "") / "notebooks" / OWN, student)
    without_address = executed(python, student, OWN)
    with hosting(root / "host") as host:
        site = export(root, f'address = "{host.address}/ml"\nrepository = "owner/ml"')
        shutil.copy(site / "notebooks" / OWN, student)
        with_address = executed(python, student, OWN)
    return without_address, with_address, before


def test_with_no_address_the_first_cell_says_what_to_do(first_runs):
    (error,) = first_runs[0][0].outputs
    assert "Download course.zip" in error.evalue


def test_the_first_cell_gets_the_library_and_the_files_and_upgrades_nothing(first_runs, python):
    _, cells, before = first_runs
    assert not outputs(cells, "error") and cells[1].outputs[0].text == "3,4\n"
    after = packages(python)
    assert before <= after and {name for name, _ in after - before} == {"svm-lecture", "latex2mathml"}


def test_a_file_that_cannot_be_downloaded_does_not_stop_the_notebook(root, python, first_runs, tmp_path):
    notebook = nbformat.read(root / "host" / "ml" / "notebooks" / OWN, 4)
    nbformat.write(new_notebook(cells=notebook.cells[:1]), tmp_path / OWN)
    (cell,) = executed(python, tmp_path, OWN)  # the site is no longer served
    assert "my values.csv could not be downloaded" in cell.outputs[0].text and not outputs([cell], "error")


def test_the_page_links_to_colab(root, first_runs):
    page = (root / "host" / "ml" / "week 9.html").read_text(encoding="utf-8")
    assert "https://colab.research.google.com/github/owner/ml/blob/main/notebooks/week%209.ipynb" in page
    assert "get_the_course" not in page


@pytest.mark.parametrize("name", [name for name in LESSONS if "glossary" not in name])
def test_a_lesson_prints_the_same_results(name, python, first_runs, tmp_path):
    shutil.copy(ORIGINALS / name, tmp_path)
    saved = [cell for cell in nbformat.read(ORIGINALS / name, 4).cells if cell.cell_type == "code"]
    cells = executed(python, tmp_path, name)
    assert not outputs(cells, "error")
    assert outputs(cells, "stream") == outputs(saved, "stream")


def test_each_widget_names_the_widget_manager_of_colab(python, first_runs, tmp_path):
    nbformat.write(new_notebook(cells=list(map(new_code_cell, [AS_IN_COLAB, *CELLS[1:3]]))), tmp_path / OWN)
    shown = outputs(executed(python, tmp_path, OWN), "display_data")
    manager = {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    assert [output.metadata[WIDGET] for output in shown if WIDGET in output.data] == [manager] * 2


@pytest.fixture
def notebook_6(root, python, first_runs, tmp_path):
    """The address of the student's notebook."""
    shutil.copy(root / "host" / "ml" / "notebooks" / OWN, root / "student")
    variables = variables_for_another_python()
    variables |= {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "RUNTIME", "DATA")}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={free_port()}"]
    command = [python, "-m", "notebook", *options]
    with subprocess.Popen(command, cwd=root / "student", env=variables) as process:
        try:
            (file,) = until(lambda: list((tmp_path / "RUNTIME").glob("nbserver-*.json")), 60)
            server = json.loads(until(file.read_text))
            yield f"{server['url']}notebooks/{OWN}?token={server['token']}"
        finally:
            process.terminate()


def test_a_panel_and_an_upload_in_notebook_6(notebook_6, page, tmp_path):
    page.on("filechooser", lambda _: None)
    page.goto(notebook_6)
    page.wait_for_function("!!window.Jupyter?.notebook?.kernel?.comm_manager.targets['jupyter.widget']")
    page.wait_for_function(
        "Jupyter.notebook.kernel.is_connected() && Jupyter.notebook.kernel.info_reply.status"
    )
    page.evaluate("Jupyter.notebook.execute_all_cells()")
    panel = page.locator(".lecture-panel")
    expect(page.get_by_text("No file is uploaded")).to_be_visible(timeout=60_000)
    with changing(panel):
        panel.get_by_role("slider").first.press("End")
    panel.locator("img").scroll_into_view_if_needed()
    with changing(panel):
        drag(page, find_dot(panel), (40, 40))

    (tmp_path / "mine.csv").write_text(
        "a,b,class\n" + "".join(f"{k / 7},{k * k},{k % 2}\n" for k in range(12))
    )
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    expect(page.get_by_text("Now run the cells below")).to_be_visible(timeout=60_000)
    page.evaluate("Jupyter.notebook.execute_cells([4])")
    expect(page.get_by_text("rows: 12")).to_be_visible(timeout=60_000)
    page.set_viewport_size({"width": 1280, "height": 2200})
    page.wait_for_timeout(1500)
