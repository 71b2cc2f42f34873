"""Driving the product as a person would. The benchmark uses this too."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from axe_playwright_python.sync_playwright import Axe

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def launch(playwright):
    """Chromium or Chrome from the PATH, or else Playwright's own. It can reach loopback only."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return playwright.chromium.launch(
        executable_path=next(filter(None, map(shutil.which, names)), None), args=QUIET + OFFLINE
    )


class Watched:
    """A page that records its errors, and its attempts to leave this machine."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options)
        self.context.set_default_timeout(60_000)
        self.problems = []
        self.context.on("request", self._note_if_outside)
        self.page = self.context.new_page()
        self.page.on("pageerror", self._note_error)
        self.page.on(
            "console", lambda m: m.type == "error" and self.problems.append(f"{m.text} {m.location}")
        )

    def _note_error(self, error):
        if "[anywidget] Failed to initialize model" not in str(
            error
        ):  # it only means that the browser was slow
            self.problems.append(str(error))

    def _note_if_outside(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.problems.append(f"outside request: {request.url}")


@dataclass
class Served:
    folder: Path
    printed_url: str
    process: subprocess.Popen

    def url(self, path):
        return urlsplit(self.printed_url)._replace(path=f"/{path}").geturl()

    def api(self, path, method="GET"):
        token = urlsplit(self.printed_url).query.removeprefix("token=")
        request = Request(self.url(f"api/{path}"), headers={"Authorization": f"token {token}"}, method=method)
        return json.loads(build_opener(ProxyHandler({})).open(request, timeout=30).read() or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")

    def write(self, name, *cells):
        """A notebook with a slide for each cell. A string is code."""
        cells = [nbformat.v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        for cell in cells:
            cell.metadata.setdefault("slideshow", {"slide_type": "slide"})
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.folder / name
        )


@contextmanager
def serving(scratch, *words, command=(sys.executable, "-m", "svm_lecture.cli"), port=0):
    """Run the command with its own folder and Jupyter settings, and stop it afterwards."""
    folder = scratch / "svm-lecture"
    settings = {f"JUPYTER_{kind}_DIR": str(scratch / kind.lower()) for kind in ("CONFIG", "RUNTIME", "DATA")}
    words = [*(words or ["lab"]), "--no-browser", "--port", str(port), "--dir", str(folder)]
    with subprocess.Popen(
        [*command, *words], stdout=subprocess.PIPE, text=True, cwd=scratch, env=os.environ | settings
    ) as process:
        try:
            url = next(line for line in process.stdout if line.startswith("http")).strip()
            yield Served(folder, url, process)
        finally:
            process.terminate()
            process.wait(60)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return result


def open_notebook(page, url):
    """Open a notebook in JupyterLab or Notebook 7, and wait for its kernel."""
    page.goto(url)
    page.get_by_text("(ipykernel) | Idle").or_(page.locator(".jp-NotebookKernelStatus-fade")).wait_for()


def run_all(page, url):
    """Open a notebook, and choose Run All Cells."""
    open_notebook(page, url)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()


def scroll_to_panel(page, title):
    """JupyterLab renders only the cells near the view, so page down until the panel is there."""
    panel = page.locator(".lecture-panel:visible", has_text=title).first
    outer = page.locator(".jp-WindowedPanel-outer:visible")

    def found():
        if panel.locator("img").count():
            return True
        outer.evaluate(
            "e => e.scrollTop = e.scrollTop + e.clientHeight + 2 > e.scrollHeight ? 0 : e.scrollTop + 400"
        )
        page.wait_for_timeout(100)
        return False

    until(found, 60)
    page.wait_for_timeout(500)
    panel.evaluate("e => e.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(500)
    return panel


def picture(panel):
    """A digest of the pixels that the panel shows."""
    return panel.locator("img").evaluate("""async img => {
        await img.decode().catch(() => {});
        const c = new OffscreenCanvas(220, 84).getContext("2d");
        c.drawImage(img, 0, 0, 220, 84);
        return c.getImageData(0, 0, 220, 84).data.reduce((h, v) => (h * 31 + v) | 0, 0);
    }""")


@contextmanager
def changing(panel):
    """What is done inside must bring a different picture, and no error."""
    until(lambda: panel.locator("img").evaluate("img => img.naturalWidth"))
    before = picture(panel)
    yield
    until(lambda: picture(panel) != before)
    assert not panel.locator(".lecture-error").count()


FIND_DOT = """(img, rgb) => {
    const [w, h] = [1100, 420], c = new OffscreenCanvas(w, h).getContext("2d");
    c.drawImage(img, 0, 0, w, h);
    const d = c.getImageData(0, 0, w, h).data, r = img.getBoundingClientRect();
    const is = (x, y) => rgb.every((v, k) => Math.abs(d[4 * (y * w + x) + k] - v) < 25);
    for (let x = 2; x < w - 2; x++) for (let y = 2; y < h - 2; y++)
        if (is(x - 2, y) && is(x + 2, y) && is(x, y - 2) && is(x, y + 2))
            return [r.left + (x + 1) / w * r.width, r.top + y / h * r.height];
}"""


def find_dot(panel, rgb=(0, 114, 178)):
    """Where on the screen the leftmost point of this colour is, found from the pixels alone."""
    return panel.locator("img").evaluate(FIND_DOT, list(rgb))


def drag(page, start, by):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + by[0], start[1] + by[1], steps=12)
    page.mouse.up()


def open_deck(page, url):
    page.goto(url)
    page.locator(".slides > section.present").wait_for()
    page.locator("#loading").wait_for(state="detached")


def overflow(page):
    """How far, in the slide's own pixels, anything sticks out of the present slide or of the window."""
    return page.locator("section.present").evaluate("""slide => {
        const r = slide.getBoundingClientRect();
        const wide = [...slide.querySelectorAll("pre, mjx-math, table")];
        return Math.round(Math.max(
            slide.scrollHeight - slide.clientHeight, slide.scrollWidth - slide.clientWidth,
            ...wide.map(e => e.getBoundingClientRect().right - r.right),
            -r.left, -r.top, r.right - innerWidth, r.bottom - innerHeight));
    }""")


def accessibility_faults(page, selector="html"):
    """What axe-core finds against WCAG 2.2, levels A and AA."""
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    results = Axe().run(page, selector, {"runOnly": tags, "resultTypes": ["violations"]}).response
    assert results["passes"]
    return [
        (rule["id"], node["html"][:120], node["failureSummary"][-160:])
        for rule in results["violations"]
        for node in rule["nodes"]
    ]
