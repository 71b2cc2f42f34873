"""The table of how the panels feel."""

import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from warnings import catch_warnings

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from lecture_lib import SoftMarginSVM
from tests.browser.driving import Served, Watched, launch, run_all, scroll_to_panel, serving
from tests.catalogue import all_panels

from .frames import measure, seconds
from .kernel import Kernel
from .rows import print_table

FIRST_PANELS = {"01": "regularization.margin_and_slack", "05": "kernel_logistic.two_routes"}
INTERACT = """
import sys; sys.path.append({root!r})
from IPython.display import Image, display
from ipywidgets import SelectionSlider, interact
from benchmarks.frames import on_a_new_figure
other = make()
name, control = next(iter(other.controls.items()))
slider = SelectionSlider(options=control.positions, value=control.value)
interact(lambda v: display(Image(on_a_new_figure(other, **{{name: v}}))), v=slider);
"""
# From the key's own time stamp until a new image in this output has loaded.
STOPWATCH = """area => { window.lap = new Promise(done => addEventListener("keydown", key =>
    area.addEventListener("load", () => done(performance.now() - key.timeStamp), {capture: true, once: true}),
    {capture: true, once: true})) }"""


def showing(name: str) -> str:
    module, function = name.split(".")
    return f"from lecture_lib.panels.{module} import {function} as make\npanel = make()\npanel"


def frame_rows() -> list[tuple[str, ...]]:
    print("| Panel | New figure, ms | Frame, ms | Ratio | With slow part, ms | Drag, ms | 95th / median |")
    print("| --- |" + " ---: |" * 6)
    timings = {}
    for name, make in all_panels().items():
        if t := measure(make):
            timings[name] = t
            drag, spread = f"{t.drag * 1e3:.0f}" if t.drag else "", f"{t.spread:.1f}" if t.spread else ""
            times = f"{t.baseline * 1e3:.0f} | {t.frame * 1e3:.1f} | {t.baseline / t.frame:.1f}"
            print(f"| `{name}` | {times} | {t.complete * 1e3:.0f} | {drag} | {spread} |", flush=True)
    ratios = [t.baseline / t.frame for t in timings.values()]
    median_ms = np.median([t.frame for t in timings.values()]) * 1e3
    spread = max(t.spread or 0 for t in timings.values())
    return [
        (
            "A frame, median panel",
            "a new figure",
            "20 times",
            f"{np.median(ratios):.1f} times ({median_ms:.0f} ms)",
        ),
        ("A frame, worst panel", "a new figure", "10 times", f"{min(ratios):.1f} times"),
        ("95th-percentile frame, worst slider", "its median", "at most 2.5 times", f"{spread:.1f} times"),
    ]


def key_press_row(server: Served, browser: Any, number: str, name: str) -> tuple[str, ...]:
    server.write(f"keys{number}.ipynb", showing(name), INTERACT.format(root=str(Path(__file__).parents[1])))
    page = Watched(browser, viewport={"width": 1280, "height": 1400}).page
    run_all(page, server.url(f"lab/workspaces/{number}/tree/keys{number}.ipynb"))
    page.locator(".widget-interact img").wait_for()
    scroll_to_panel(page, "Reset")
    laps = []
    for key in (["ArrowRight"] * 4 + ["ArrowLeft"] * 4) * 3:
        for area in (page.locator(".lecture-panel"), page.locator(".widget-interact")):  # turn about
            area.get_by_role("slider").first.focus()
            area.evaluate(STOPWATCH)
            page.wait_for_timeout(400)
            page.keyboard.press(key)
            laps.append(page.evaluate("window.lap"))
            page.wait_for_timeout(400)
    medians = np.median(laps[0::2]), np.median(laps[1::2])
    page.context.close()
    result = f"{medians[1] / medians[0]:.1f} times ({medians[0]:.0f} ms against {medians[1]:.0f})"
    return f"Key press to picture, {number}", "`interact`", "5 times", result


def kernel_rows(server: Served) -> list[tuple[str, ...]]:
    address = urlsplit(server.printed_url)
    token = {"Authorization": address.query.replace("=", " ")}
    kernel = Kernel(f"http://{address.netloc}/api", server.api("kernels", "POST")["id"], token)
    kernel.run(showing(FIRST_PANELS["01"]))
    memory = {}
    for move in range(1, 1001):
        kernel.move(move % 30)
        if move in (10, 1000):
            memory[move] = int(kernel.run("import psutil; print(psutil.Process().memory_info().rss)"))
    growth = f"{memory[1000] / memory[10] - 1:+.1%} ({memory[1000] / 1e6:.0f} MB)"
    return [("Memory after 1,000 moves", "after 10", "within 10%", growth)]


def fitting_row() -> tuple[str, ...]:
    X, y = make_moons(200, noise=0.35, random_state=0)
    problems = [
        {"C": C, "kernel": k, "gamma": 1.0} for k in ("linear", "rbf") for C in np.logspace(-3, 6, 19)
    ]
    models = [SoftMarginSVM(**problem) for problem in problems]
    ours = sum(seconds(model.fit, X, y) for model in models)
    with catch_warnings(action="ignore"):
        theirs = sum(seconds(SVC(**problem, max_iter=3_000_000).fit, X, y) for problem in problems)
    result = f"{theirs / ours:.0f} times; largest gap {max(model.duality_gap_ for model in models):.0e}"
    return "Fitting at 19 values of C, linear and RBF", "`SVC`", "10 times, gaps at most 1e-6", result


def main() -> None:
    rows = [*frame_rows(), fitting_row()]
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as server:
        rows += kernel_rows(server)
        with sync_playwright() as playwright:
            browser = launch(playwright)
            rows += [key_press_row(server, browser, number, name) for number, name in FIRST_PANELS.items()]
    print_table(rows)
