"""The waits on a computer with the course: Run All, the start of a deck, and the commands."""

import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.decks import deck_url
from tests.browser.driving import Served, Watched, launch, run_all, serving

from .frames import seconds
from .rows import Row, print_table, ratio_row

REPEATS = 3
LESSON = "01"
FLOOR = "floor.ipynb"
ONE_LINE = "import matplotlib.pyplot as plt\nplt.plot([0, 1]);"


def all_cells(page: Any, server: Served, name: str) -> float:
    """From the kernel's first request to its last reply."""
    requests: list[float] = []
    replies: list[float] = []

    def watch(socket: Any) -> None:
        for event, kind, times in (
            ("framesent", b'"msg_type":"execute_request"', requests),
            ("framereceived", b'"msg_type": "execute_reply"', replies),
        ):
            socket.on(event, _noting(kind, times))

    page.on("websocket", watch)
    run_all(page, server.url(f"lab/workspaces/{uuid.uuid4().hex}/tree/{name}"))  # with no other open tab
    while not replies or len(replies) < len(requests):
        page.wait_for_timeout(100)
    return replies[-1] - requests[0]


def _noting(kind: bytes, times: list[float]) -> Callable[[bytes | str], None]:
    def note(message: bytes | str) -> None:
        if isinstance(message, bytes) and kind in message:
            times.append(time.perf_counter())

    return note


def deck(page: Any, server: Served, name: str) -> float:
    """From the link to the first slide."""
    start = time.perf_counter()
    page.goto(deck_url(server, name))
    page.locator("section.present").wait_for(timeout=300_000)
    page.locator("#loading").wait_for(state="detached", timeout=300_000)
    return time.perf_counter() - start


def browser_rows(server: Served, browser: Any) -> list[Row]:
    def timed(wait: Callable[[Any, Served, str], float], name: str) -> float:
        page = Watched(browser).page
        elapsed = wait(page, server, name)
        page.context.close()
        for kernel in server.api("kernels"):
            server.api(f"kernels/{kernel['id']}", "DELETE")
        return elapsed

    server.write(FLOOR, ONE_LINE)
    rows = []
    for measure, wait in ((f"Run All in {LESSON}", all_cells), (f"The start of deck {LESSON}", deck)):
        names = find(LESSON, ORIGINALS).name, FLOOR
        times = [[timed(wait, name) for name in names] for _ in range(REPEATS)]
        rows.append(ratio_row(measure, "a notebook that draws one line", None, *np.median(times, axis=0)))
    return rows


def command_rows(scratch: Path) -> list[Row]:
    course = shutil.copytree(ORIGINALS, scratch / "course")
    process = psutil.Process()
    available = process.cpu_affinity()

    def timed(command: str, cores: int) -> float:
        words = [
            sys.executable,
            "-m",
            "svm_lecture.cli",
            command,
            scratch / f"{command}{cores}",
            "--dir",
            course,
        ]
        process.cpu_affinity(available[:cores])  # the command inherits this
        try:
            return seconds(subprocess.check_output, words)
        finally:
            process.cpu_affinity(available)

    export = timed("export", 2)
    return [
        ratio_row("Exporting the whole course, on two cores", "one core", 0.5, export, timed("export", 1)),
        ratio_row("`quizzes` for the whole course", "the export", None, timed("quizzes", 2), export),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        with serving(Path(scratch)) as server, sync_playwright() as playwright, launch(playwright) as browser:
            rows = browser_rows(server, browser)
        rows += command_rows(Path(scratch))
    print_table(rows)
