"""The live site in Chromium: its pages against its notebooks, and its Python against native Python."""

import inspect
import json
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import sync_playwright

from lecture_lib.course.notebooks import ORIGINALS, find
from svm_lecture.browser.in_pyodide.kernel import SLOW_IMPORTS
from tests.browser.driving import Watched, launch
from tests.browser.live_site import (
    CELLS,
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

Row = tuple[str, str, str, str]

VISITS = 3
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


def in_the_page(page: Any, site: str) -> None:
    page.goto(f"{site}/01_regularization.html")
    panel = page.locator("figure.panel:has([type=range])").first
    panel.get_by_role("slider").first.press("End")
    panel.locator("img[src^='data:']").wait_for(timeout=300_000)


def in_the_notebook(page: Any, site: str) -> None:
    page.goto(live_address(site, "01_regularization.ipynb"))
    start_cells(page)
    has_panel = "cell => cell.outputArea?.node.querySelector('.lecture-panel')"  # it may be outside the view
    condition = f"() => jupyterapp.shell.currentWidget.content.widgets.some({has_panel})"
    page.wait_for_function(condition, polling=100, timeout=300_000)


def first_visit(browser: Any, folder: Path, route: Callable[[Any, str], None]) -> tuple[float, float]:
    """The seconds and the megabytes from the link to the first live panel, with an empty cache."""
    page = Watched(browser).page
    with hosting(folder) as host:
        start = time.perf_counter()
        route(page, host.address)
        elapsed = time.perf_counter() - start
        page.context.close()
    paths = {folder / unquote(urlsplit(path).path)[1:] for path, _ in host.requests}
    return elapsed, sum(path.stat().st_size for path in paths if path.is_file()) / 1e6


def start_rows(browser: Any, folder: Path) -> list[Row]:
    visits = [
        [first_visit(browser, folder, route) for route in (in_the_page, in_the_notebook)]
        for _ in range(VISITS)
    ]
    seconds, megabytes = np.median(visits, axis=0).T
    return [
        ratio_row("From the link to the first live panel of the page", "the live notebook", 0.65, *seconds),
        (
            "A first visit to 01 downloads",
            "the live notebook",
            "",
            "{:.0f} MB against {:.0f}".format(*megabytes),
        ),
    ]


def natively(cells: list[Any]) -> float:
    """Run the cells, and return the seconds. As on the live site, the slow imports come first."""
    notebook = new_notebook(cells=[new_code_cell(f"import {', '.join(SLOW_IMPORTS)}"), *cells])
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
    start = time.perf_counter()
    run_cells(page)
    return ratio_row("All cells of 09", "native Python", 4, time.perf_counter() - start, native)


def ratio_row(measure: str, against: str, aim: float, seconds: float, reference: float) -> Row:
    result = f"{seconds / reference:.2g} times ({seconds:.3g} s against {reference:.3g})"
    return measure, against, f"at most {aim} times", result


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "host")
        build(Path(scratch))
        browser = launch(playwright)
        rows = start_rows(browser, folder)
        with hosting(folder) as host:
            rows += [*frame_rows(browser, host.address), own_data_row(browser, host.address)]
    print("\n| Measure | Against | Aim | Measured |\n| --- | --- | --- | --- |")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))
