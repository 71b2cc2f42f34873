"""The live site in Chromium: its pages against its notebooks, and its Python against native Python."""

import inspect
import json
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright

from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.driving import Watched, launch
from tests.browser.live_site import (
    CELLS,
    FINISHED,
    add_cell,
    export_live,
    hosting,
    live_address,
    printed,
    pyodide_folder,
    run_cells,
    start_cells,
)
from tests.catalogue import exported

from . import frames
from .pages import VISITS, Route, Visit, new_reader, to_panel
from .rows import Row, print_table, ratio_row

SLOW_IMPORTS = "import lecture_lib.live.jupyter.display, lecture_lib.models.svm"
TIME_FRAMES = """
import json, pkgutil
from importlib import import_module
from lecture_lib import panels
times = {}
for name, make in exported(panels).items():
    panel = make() if not name.startswith("own_data") else None  # those need a student's results
    sliders = [key for key, control in panel.controls.items() if isinstance(control, Slider)] if panel else []
    if sliders:
        moves = [{sliders[0]: value} for value in panel.painter.positions(sliders[0], 7)]
        times[name] = float(np.median(sweep(panel, moves)))
        panel.painter.release()
print(json.dumps(times))
"""


def build(root: Path) -> None:
    shutil.copytree(ORIGINALS, root / "course")
    nbformat.write(new_notebook(cells=[new_code_cell("1")]), root / "course" / "bare.ipynb")
    export_live(root / "course", root / "host", pyodide_folder(), "01", "09", "bare.ipynb")


def in_the_notebook(page: Any, site: str) -> None:
    page.goto(live_address(site, "01_regularization.ipynb"))
    start_cells(page)
    has_panel = "cell => cell.outputArea?.node.querySelector('.lecture-panel')"  # it may be outside the view
    condition = f"() => jupyterapp.shell.currentWidget.content.widgets.some({has_panel})"
    page.wait_for_function(condition, polling=100, timeout=300_000)


def start_rows(playwright: Any, folder: Path) -> list[Row]:
    def first_visit(route: Route) -> Visit:
        with new_reader(playwright, folder) as visit:
            return visit(route)

    routes = partial(to_panel, lesson="01"), in_the_notebook
    visits = [[first_visit(route) for route in routes] for _ in range(VISITS)]
    page, notebook = (Visit(*medians) for medians in np.median(visits, axis=0))
    measure = "From the link to the first live panel of the page"
    sizes = f"{notebook.download:.0f} MB against {page.download:.0f}"
    return [
        ratio_row(measure, "the live notebook", 0.35, page.seconds, notebook.seconds),
        ("A first visit to the live notebook downloads", "the page", "", sizes),
    ]


def natively(cells: list[Any]) -> float:
    """Run the cells, and return the seconds. The slow imports come first, and do not count."""
    notebook = new_notebook(cells=[new_code_cell(SLOW_IMPORTS), *cells])
    ends = []
    NotebookClient(notebook, on_cell_executed=lambda **_: ends.append(time.perf_counter())).execute()
    return ends[-1] - ends[0]


def ready_page(browser: Any, address: str) -> Any:
    page = Watched(browser).page
    page.goto(address)
    page.get_by_text("Python is ready.").wait_for(timeout=300_000)
    return page


def frame_rows(browser: Any, site: str) -> list[Row]:
    cell = new_code_cell(inspect.getsource(frames) + inspect.getsource(exported) + TIME_FRAMES)
    natively([cell])
    native = json.loads(printed(cell))
    page = ready_page(browser, live_address(site, "bare.ipynb"))
    replace = "source => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(source)"
    page.evaluate(replace, cell.source)
    run_cells(page)
    live = json.loads(printed(page.evaluate(CELLS)[0]))
    page.context.close()
    slowest = max(live, key=live.get)
    medians = [np.median(list(times.values())) for times in (live, native)]
    return [
        ratio_row("A frame, median panel", "native Python", 4, *medians),
        ratio_row(
            f"A frame, slowest panel (`{slowest}`)", "native Python", 4, live[slowest], native[slowest]
        ),
    ]


def own_data_row(browser: Any, site: str) -> Row:
    path = find("09", ORIGINALS)
    native = natively(nbformat.read(path, as_version=4).cells)
    page = ready_page(browser, live_address(site, path.name))
    add_cell(page, f"{SLOW_IMPORTS}; print('imported')").get_by_text("imported").wait_for(timeout=300_000)
    start = time.perf_counter()
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.wait_for_function(FINISHED, timeout=600_000, polling=200)
    return ratio_row("All cells of 09", "native Python", 4, time.perf_counter() - start, native)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "host")
        build(Path(scratch))
        rows = start_rows(playwright, folder)
        with hosting(folder) as host, launch(playwright) as browser:
            rows += [*frame_rows(browser, host.address), own_data_row(browser, host.address)]
    print_table(rows)
