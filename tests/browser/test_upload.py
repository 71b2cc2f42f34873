"""The upload button in the real JupyterLab."""

import json
import re

import pytest
from playwright.sync_api import expect

from lecture_lib.tables.file_button import MAX_UPLOAD_BYTES
from tests.browser.driving import accessibility_faults, run_all, until
from tests.tables.results import RESULTS
from tests.tables.writing import CLEAN, FILES

BUTTON = "from lecture_lib import upload_button\nupload = upload_button()\nupload"
ARRAYS = "if table := upload.table:\n    print([table.X.tolist(), table.y.tolist()])"
PATIENCE = 60_000  # milliseconds
LOSSY_CONNECTION = """
window.largestMessage = 1e6;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    if ((data.byteLength ?? data.length) < largestMessage) send.call(this, data);
};"""


class Notebook:
    """The button, and below it a cell that uses the upload."""

    def __init__(self, page):
        self.page = page
        self.widget = page.locator(".lecture-upload")
        self.button = self.widget.get_by_role("button", name="Upload a file")
        self.cell = page.locator(".jp-CodeCell").nth(1)
        self.prompt = self.cell.locator(".jp-InputPrompt")

    def choose(self, file):
        with self.page.expect_file_chooser() as chooser:
            self.button.click()
        chooser.value.set_files(file)

    def type(self, name, value):
        box = self.widget.get_by_label(f"{name}=")
        box.fill(str(value))
        box.press("Enter")

    def forget(self):
        self.widget.get_by_role("button", name="Forget the file").click()
        self.says("No file is uploaded")

    def says(self, pattern):
        expect(self.widget.locator("pre")).to_contain_text(re.compile(pattern), timeout=PATIENCE)

    def runs(self):
        expect(self.prompt).to_have_text(re.compile(r"\d"), timeout=PATIENCE)
        return int(self.prompt.inner_text().strip("[]: "))

    def cell_gives(self, text):
        runs = self.runs()
        self.cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        expect(self.prompt).to_have_text(f"[{runs + 1}]:", timeout=PATIENCE)
        expect(self.cell.locator(".jp-OutputArea")).to_contain_text(text, timeout=PATIENCE)


@pytest.fixture
def open_notebook(server, page, request):
    def open_notebook(cell=ARRAYS):
        name = request.node.name
        page.on("filechooser", lambda _: None)  # Playwright can miss a chooser that opens just after it asks
        server.write(f"{name}.ipynb", BUTTON, cell)
        page.set_viewport_size({"width": 1280, "height": 1000})
        run_all(page, server.url(f"lab/workspaces/{name}/tree/{name}.ipynb"))
        notebook = Notebook(page)
        notebook.says("No file is uploaded")
        notebook.runs()  # until then, JupyterLab may still move the focus
        return notebook

    yield open_notebook
    server.stop_kernels()


def padded(path, size):
    """The clean file, with lines of spaces up to exactly this size."""
    path.write_bytes((CLEAN.encode() + (b" " * 999 + b"\n") * (size // 1000))[:size])
    return path


def as_printed(X, y):
    return json.dumps([[list(map(float, row)) for row in X], y])


def test_a_file_that_is_too_large_is_refused_and_the_button_goes_on_working(open_notebook, watched, tmp_path):
    notebook = open_notebook()
    notebook.choose(FILES / "plus_minus.csv")
    notebook.says("plus_minus.csv: 12 rows")

    notebook.choose(padded(tmp_path / "big.csv", 14_000_000))
    notebook.says(r"big.csv: The file has 14 MB, and the button takes at most 10 MB.*load_table\(")
    notebook.cell_gives("big.csv: The file has 14 MB")
    assert not accessibility_faults(notebook.page, ".lecture-upload")

    notebook.choose(padded(tmp_path / "big.csv", MAX_UPLOAD_BYTES + 1))
    notebook.says("big.csv: The file has 10.1 MB")
    notebook.choose(padded(tmp_path / "big.csv", MAX_UPLOAD_BYTES))
    notebook.says("big.csv: 6 rows, 2 features")
    notebook.cell_gives("[[[4.5, 1.25], [5.0, 0.0]")
    assert not watched.problems


def test_every_sample_file_gives_its_result(open_notebook, watched):
    notebook = open_notebook()
    for result in RESULTS:
        notebook.choose(FILES / result.file)
        notebook.says(f"{result.file}: ")
        for name, value in result.options.items():
            notebook.type(name, value)
        notebook.says(result.says)
        notebook.cell_gives(re.compile(result.says) if result.X is None else as_printed(result.X, result.y))
        notebook.forget()
    assert not watched.problems


def test_a_test_file_follows_an_uploaded_training_file(open_notebook):
    notebook = open_notebook(
        "test = upload.table_like(globals().get('train'))\n"
        "train = globals().get('train') or test\n"
        "print(test, test and test.X.tolist())"
    )
    notebook.choose(FILES / "train_colours.csv")
    notebook.says("train_colours.csv: 10 rows")
    notebook.cell_gives("train_colours.csv: 10 rows")
    notebook.choose(FILES / "test_colours.csv")
    notebook.says("test_colours.csv: 10 rows")
    notebook.cell_gives(re.compile(r"'white' in colour.*\[\[0.0, 1.0, 1.0\], \[0.0, 0.0, 1.0\]", re.DOTALL))


def test_the_keyboard_is_enough(open_notebook):
    notebook = open_notebook()
    page = notebook.page
    notebook.button.focus()
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Enter")
    chooser.value.set_files(FILES / "grades.csv")
    expect(notebook.widget.get_by_role("status")).to_contain_text("has 4 classes", timeout=PATIENCE)

    for _ in ("forget", "label", "positive"):
        page.keyboard.press("Tab")
    page.keyboard.type("positive=[1, 2, 3]\n")
    notebook.says("12 rows, 2 features")
    page.keyboard.press("Tab")
    page.keyboard.type("sex\n")
    notebook.says("12 rows, 1 feature")
    assert not accessibility_faults(page, ".lecture-upload")

    for _ in ("positive", "label", "forget"):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    notebook.says("No file is uploaded")
    page.keyboard.press("Shift+Tab")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(FILES / "grades.csv")
    notebook.says("has 4 classes")


def test_a_file_that_gets_no_answer_is_reported_and_no_other_data_stands_in(open_notebook, page, tmp_path):
    page.add_init_script(LOSSY_CONNECTION)
    notebook = open_notebook()
    notebook.choose(FILES / "plus_minus.csv")
    notebook.says("plus_minus.csv: 12 rows")
    notebook.choose(padded(tmp_path / "big.csv", 2_000_000))
    notebook.says(r"big.csv has not arrived yet.\s.*load_table")
    notebook.cell_gives("big.csv has not arrived")

    page.evaluate("largestMessage = 0")
    page.clock.install()
    notebook.choose(FILES / "plus_minus.csv")
    alert = notebook.widget.get_by_role("alert")
    until(lambda: page.clock.fast_forward(11_000) or "Python has not answered" in alert.text_content())
    page.evaluate("largestMessage = 1e6")
    notebook.choose(FILES / "plus_minus.csv")
    notebook.says("plus_minus.csv: 12 rows")
    expect(alert).to_be_empty()
