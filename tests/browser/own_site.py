"""A live site whose Python is an ordinary process on this machine. `tests/live_site/` uses real Pyodide."""

import json
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import nbformat
from nbformat.v4 import new_notebook

from svm_lecture.cli import parse
from tests.browser.editor_package import put_editor_into
from tests.browser.live_site import Files, hosting
from tests.in_pyodide.native import NativeLesson

WORKER = """
const address = String(Math.random());
let queue = Promise.resolve();
onmessage = ({ data: { id, message } }) => {
  queue = queue.then(async () => {
    const reply = await fetch(address, { method: "POST", body: JSON.stringify(message) });
    postMessage({ id, result: await reply.json() });
  });
};"""


def export_without_pyodide(course, out, cells, **earlier):
    """It publishes one lesson as mine.html, after the lessons in `earlier`."""
    course.mkdir(exist_ok=True)
    lessons = {f"{name}.ipynb": cells for name, cells in (earlier | {"mine": cells}).items()}
    for name, lesson in lessons.items():
        nbformat.write(new_notebook(cells=lesson), course / name)
    settings = {"worker": "worker.js", "packages": [], "files": [], "bytes": 5e7}
    live = SimpleNamespace(python_settings=lambda: settings, build=lambda *_: None)
    cache = course.parent / "cache"
    put_editor_into(cache)
    with (
        patch("svm_lecture.site.export._live_site", return_value=live),
        patch("pooch.os_cache", cache.joinpath),
    ):
        command = parse(["export", str(out), *lessons, "--dir", str(course), "--live"])
        command.run(command)
    (out / "worker.js").write_text(WORKER)


@contextmanager
def hosting_with_python(folder):
    """Each worker gets a process of its own. Set the host's `folder` to publish another export."""
    lessons = {}

    class Handler(Files):
        def translate_path(self, path):
            self.directory = self.server.folder
            return super().translate_path(path)

        def end_headers(self):
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def send_head(self):
            del self.headers["If-Modified-Since"]
            return super().send_head()

        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if message[0] == "start":
                lessons[self.path] = NativeLesson()
            reply = None if message[0] == "start" else lessons[self.path](*message)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    with hosting(folder, Handler) as host:
        host.folder = folder
        try:
            yield host
        finally:
            while lessons:  # a tab may start one more meanwhile
                lessons.popitem()[1].close()
