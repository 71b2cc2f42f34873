"""How long a reader waits for Python in a lesson page, against the least that any such page must wait."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.driving import Watched, launch
from tests.browser.live_site import export_live, hosting, pyodide_folder

from .rows import Row, print_table, ratio_row

Route = Callable[[Any, str], None]  # what the reader does in a page, on the site at an address

VISITS = 3
LESSONS = ("01", "03", "07")
READING_MILLISECONDS = 3000  # before the reader goes on to the next lesson
FLOOR_PAGE = """<!doctype html><title>Floor</title><img alt=""><script>
new Worker("floor.js", {type: "module"}).onmessage = ({data}) => (document.images[0].src = data);
</script>"""
FLOOR_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const pyodide = await loadPyodide({ packages: ["matplotlib"] });
postMessage(pyodide.runPython(`
import base64, io
from matplotlib.figure import Figure
figure, file = Figure(), io.BytesIO()
figure.subplots().plot([0, 1])
figure.savefig(file, format="png")
"data:image/png;base64," + base64.b64encode(file.getvalue()).decode()`));
"""


class Visit(NamedTuple):
    seconds: float
    download: float  # in MB
    memory: float  # in MB


def build(root: Path) -> Path:
    folder = root / "host"
    export_live(shutil.copytree(ORIGINALS, root / "course"), folder, pyodide_folder(), *LESSONS)
    (folder / "pyodide").symlink_to(pyodide_folder().resolve())
    (folder / "floor.html").write_text(FLOOR_PAGE)
    (folder / "floor.js").write_text(FLOOR_WORKER)
    return folder


def floor(page: Any, site: str) -> None:
    page.goto(f"{site}/floor.html")
    page.locator("img[src^='data:']").wait_for(timeout=300_000)


def to_panel(page: Any, site: str, lesson: str, place: float = 0.0) -> None:
    """The reader at once moves a slider. `place` is 0 for the first panel, and 0.5 for the middle one."""
    page.goto(f"{site}/{find(lesson, ORIGINALS).stem}.html")
    panels = page.locator("figure.panel:has([type=range]):visible")
    panels.first.wait_for()
    panel = panels.nth(int(place * panels.count()))
    panel.get_by_role("slider").first.press("End")
    panel.locator("img[src^='data:']").first.wait_for(timeout=300_000)


@contextmanager
def new_reader(playwright: Any, folder: Path) -> Iterator[Callable[[Route], Visit]]:
    """A browser with an empty cache, and a function that measures a visit in it."""
    with hosting(folder) as host, launch(playwright) as browser:
        page = Watched(browser).page

        def visit(route: Route) -> Visit:
            host.requests.clear()
            start = time.perf_counter()
            route(page, host.address)
            seconds = time.perf_counter() - start
            sent = [folder / unquote(urlsplit(path).path)[1:] for path, code in host.requests if code == 200]
            download = sum(path.stat().st_size for path in set(sent) if path.is_file())
            page.wait_for_timeout(READING_MILLISECONDS)
            return Visit(seconds, download / 1e6, _memory_of_page(browser) / 1e6)

        yield visit


def _memory_of_page(browser: Any) -> int:
    """What only the page's process uses, with its worker."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    return max(process.memory_full_info().uss for process in renderers)


def one_round(playwright: Any, folder: Path) -> dict[str, Visit]:
    routes: dict[str, Route] = {"floor": floor}
    routes |= {lesson: partial(to_panel, lesson=lesson) for lesson in LESSONS}
    routes["middle"] = partial(to_panel, lesson="07", place=0.5)
    visits = {}
    for name, route in routes.items():
        with new_reader(playwright, folder) as visit:
            visits[name] = visit(route)
            if name == "01":
                visits["next"] = visit(routes["03"])
    return visits


def rows_of(visits: dict[str, Visit]) -> list[Row]:
    least = visits["floor"]

    def wait(measure: str, name: str, aim: float) -> Row:
        return ratio_row(measure, "the floor", aim, visits[name].seconds, least.seconds)

    download = max(visits[lesson].download for lesson in LESSONS)
    memory = max(visits[name].memory for name in (*LESSONS, "middle"))
    return [
        *(wait(f"From the link to the first live panel of {lesson}", lesson, 1.5) for lesson in LESSONS),
        wait("The same for the middle panel of 07", "middle", 1.5),
        wait("The first panel of 03, after a visit to 01", "next", 1),
        ("The largest download of a first visit", "the floor", "30 MB", _sizes(download, least.download)),
        ("The largest memory of the page", "the floor", "", _sizes(memory, least.memory)),
    ]


def _sizes(megabytes: float, reference: float) -> str:
    return f"{megabytes:.0f} MB against {reference:.0f}"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = build(Path(scratch))
        rounds = [one_round(playwright, folder) for _ in range(VISITS)]
    medians = {name: Visit(*np.median([each[name] for each in rounds], axis=0)) for name in rounds[0]}
    print_table(rows_of(medians))
