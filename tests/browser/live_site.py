"""Hosting an export on loopback, and driving its live notebooks. The benchmark uses this too."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.editor_package import put_editor_into
from tests.conftest import missing

CELLS = "jupyterapp.shell.currentWidget.content.model.toJSON().cells"
FINISHED = """() => {
    const cells = jupyterapp.shell.currentWidget.content.widgets.filter(cell => cell.model.type === "code");
    return cells.every(cell => cell.model.executionState !== "running");
}"""
ADD_CELL = """async source => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = notebook.widgets.length - 1;
    notebook.deselectAll();
    await jupyterapp.commands.execute("notebook:insert-cell-below");
    notebook.activeCell.model.sharedModel.setSource(source);
    jupyterapp.commands.execute("notebook:run-cell");
}"""


def pyodide_folder():
    return Path(os.environ.get("PYODIDE_FOLDER") or missing("Set PYODIDE_FOLDER to a Pyodide distribution."))


class Files(SimpleHTTPRequestHandler):
    """Only files, with no special headers, as on GitHub Pages."""

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.path, int(code)))

    def log_error(self, *details):
        pass


@contextmanager
def hosting(folder, handler=Files):
    """A web server for this folder. It has an `address`, and a list of the `requests` that it answered."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.requests = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def live_address(site, name):
    return f"{site}/live/notebooks/index.html?path={name}"


def start_cells(page):
    page.get_by_role("button", name="Run all cells", exact=True).click(timeout=120_000)
    page.wait_for_function(f"() => !({FINISHED})()", timeout=300_000)


def run_cells(page):
    """Press the bar's button, and return the notebook's code cells once they have run."""
    start_cells(page)
    page.wait_for_function(FINISHED, timeout=600_000, polling=200)
    return [cell for cell in page.evaluate(CELLS) if cell["cell_type"] == "code"]


def printed(cell):
    """What a cell printed, returned or raised, as text."""
    texts = []
    for output in cell["outputs"]:
        data = output.get("data", {})
        if output["output_type"] == "error":
            texts.append(f"{output['ename']}: {output['evalue']}")
        else:
            texts.append("".join(output.get("text", data.get("text/plain", ""))))
    return "".join(texts)


def add_cell(page, source):
    """Run this code in a new last cell, and return a locator of its outputs."""
    page.evaluate(ADD_CELL, source)
    return page.locator(".jp-Cell.jp-mod-active .jp-Cell-outputArea")


def export_live(course, out, pyodide, *notebooks):
    """Run the command as an instructor does, with a cache of its own beside the course."""
    words = ["export", out, *notebooks, "--dir", course, "--live", "--pyodide", pyodide]
    put_editor_into(course.parent / "cache")
    environment = os.environ | {"XDG_CACHE_HOME": str(course.parent / "cache")}
    subprocess.run([sys.executable, "-m", "svm_lecture.cli", *words], check=True, env=environment)
