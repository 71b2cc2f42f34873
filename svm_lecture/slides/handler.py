"""A Jupyter server extension that shows a notebook as live slides.

Voilà's front end draws the widgets and the mathematics, all from loopback. The page around it is
ours, because Voilà's bundled reveal.js needs the network and cannot be scripted. It takes over
Voilà's address, so that Voilà's command in JupyterLab opens a deck.
"""

import asyncio
import hashlib
import json
import posixpath
from contextlib import aclosing, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from jupyter_server.utils import ApiPath, url_escape, url_path_join
from nbclient.exceptions import DeadKernelError
from tornado import web
from tornado.iostream import StreamClosedError
from voila.configuration import VoilaConfiguration
from voila.utils import get_page_config

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import TITLE, read_course
from lecture_lib.course.notebooks import notebooks_around

from ..attachments import embedded
from ..cells import slide_type
from ..logo import logo_file
from ..rendering import title_of
from .arranging import arrange
from .markup import PAGE, SLIDES, TEMPLATES, Credit
from .running import retire, run_cells
from .short_lecture import closes_short_lecture
from .voila_routes import voila_routes

ROUTE = "voila/render"
PATIENCE = 30  # seconds for which a kernel waits for its page to connect, or to connect again
# These extensions fail to load outside JupyterLab.
LAB_ONLY = [
    "@jupyter-notebook/lab-extension",
    "jupyterlab-jupytext",
    "@jupyter/nbgrader",
    "@jupyterlite/pyodide-kernel-extension",
]
_watchers: set[asyncio.Task[None]] = set()  # the event loop holds its tasks only weakly


class DeckHandler(JupyterHandler):
    @web.authenticated
    async def head(self, path: str) -> None:
        """The page asks this before it shows a deck that it loaded earlier."""
        self.set_header("Cache-Control", "no-store")
        self.set_header("Deck-Version", self._version(await self._read(path), path))

    @web.authenticated
    async def get(self, path: str) -> None:
        if not path.endswith(".ipynb"):  # a link from a slide to some other file
            return self.redirect(url_path_join(self.base_url, "files", url_escape(path)))
        notebook = await self._read(path)
        folder, name = posixpath.split(path)
        title = title_of(notebook, name)
        version = self._version(notebook, path)
        config = get_page_config(
            self.base_url, self.settings, self.log, VoilaConfiguration(extension_denylist=LAB_ONLY)
        )
        config |= {"fullMathjaxUrl": None, "mathjaxConfig": None}  # which means the MathJax that it bundles
        self.set_header("Cache-Control", "no-store")
        _ = self.xsrf_token  # the page needs this cookie to shut its kernel down
        self.write(PAGE.opening(title, TEMPLATES.stylesheet("deck.css"), config["fullStaticUrl"]))
        await self.flush()

        kernel_id = await self._start_kernel(notebook, folder)
        patience = 0.0
        try:
            _ = SLIDES.template  # compile it while the kernel starts
            with suppress(StreamClosedError):  # the tab was closed meanwhile
                problem = await self._run(notebook, kernel_id)
                await self._say("Drawing the slides…")
                course_folder = Path(self.contents_manager.root_dir, folder)
                earlier, later = notebooks_around(course_folder, name)
                closes = self._short and closes_short_lecture(name, next(iter(later), None))
                deck = {
                    "title": title,
                    "version": version,
                    "kernelId": kernel_id,
                    "problem": problem,
                    "lab": url_path_join(self.base_url, "lab/tree", url_escape(path)),
                    "preceding": await self._first_readable(folder, earlier),
                    "following": None if closes else await self._first_readable(folder, later),
                    "closesLecture": closes,
                }
                config |= {"kernelId": kernel_id, "jupyterLabTheme": "light"}
                self.write(PAGE.closing(self._slides(notebook, path), deck, _credit(course_folder), config))
                await self.flush()
                patience = 0 if problem else PATIENCE
        finally:
            watcher = asyncio.create_task(retire(self.kernel_manager, kernel_id, patience))
            _watchers.add(watcher)
            watcher.add_done_callback(_watchers.discard)

    async def _say(self, status: str) -> None:
        self.write(f"<p>{status}</p>")
        await self.flush()

    async def _run(self, notebook: Any, kernel_id: str) -> str | None:
        """Run the cells. If the kernel dies, return the message for the lecturer."""
        try:
            async with aclosing(run_cells(notebook, self.kernel_manager.get_kernel(kernel_id))) as run:
                async for status in run:
                    await self._say(status)
        except DeadKernelError as error:
            return str(error)
        return None

    def _slides(self, notebook: Any, path: str) -> str:
        folder = Path(self.contents_manager.root_dir, path).parent
        try:
            notebook.cells = arrange(notebook.cells, self._short, self._headings(path))
            return SLIDES.from_notebook_node(notebook, {"metadata": {"path": str(folder)}})[0]
        except Refusal as error:
            return PAGE.failure(str(error))
        except Exception as error:  # the page has begun, so it is too late for the server's own error page
            return PAGE.failure(f"{type(error).__name__}: {error}"[:600])

    def _headings(self, path: str) -> list[str]:
        file = Path(self.contents_manager.root_dir, path)
        return read_course(file.parent).short.get(file.name, []) if self._short else []

    def _version(self, notebook: Any, path: str) -> str:
        """It changes with an edit, but not when the notebook is only run and saved."""
        parts: list[Any] = [
            [cell.source, slide_type(cell), cell.metadata.get("tags")] for cell in notebook.cells
        ]
        with suppress(Refusal):  # the deck itself reports a mistake in the settings
            parts.append(self._headings(path))
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    @property
    def _short(self) -> bool:
        return self.get_query_argument("short", "") == "1"

    async def _read(self, path: str) -> Any:
        model = await ensure_async(self.contents_manager.get(path, type="notebook"))
        return nbformat.from_dict(model["content"])

    async def _start_kernel(self, notebook: Any, folder: str) -> str:
        name = notebook.metadata.get("kernelspec", {}).get("name")
        known = await ensure_async(self.kernel_spec_manager.find_kernel_specs())
        kernel_id = await self.kernel_manager.start_kernel(
            kernel_name=name if name in known else "python3",
            path=ApiPath(folder),
            stderr=DEVNULL,  # a kernel that is stopped inside a cell would print a traceback of its own
        )
        self.kernel_manager.get_kernel(kernel_id).stop_restarter()  # a new one would know no widgets
        return kernel_id

    async def _first_readable(self, folder: str, names: list[str]) -> dict[str, str] | None:
        for name in names:
            with suppress(web.HTTPError):
                path = posixpath.join(folder, name)
                notebook = await self._read(path)
                address = url_path_join(self.base_url, ROUTE, url_escape(path))
                query = "?short=1" if self._short else ""
                return {"address": address + query, "title": title_of(notebook, name)}
        return None


def _credit(folder: Path) -> Credit | None:
    """None unless the settings name the course, because the notebook may belong to any other course."""
    try:
        course = read_course(folder)
        logo = logo_file(course)
    except Refusal:  # settings that are being edited must not stop a deck
        return None
    if course.title == TITLE and not course.author and not logo:
        return None
    return Credit(course.title, course.author, embedded(logo) if logo else "")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    scripts = {"path": str(Path(__file__).with_name("scripts")), "no_cache_paths": ["/"]}
    routes = [
        (f"{ROUTE}/(.*)", DeckHandler, {}),
        ("lecture/scripts/(.*)", FileFindHandler, scripts),
        *voila_routes(),
    ]
    server.web_app.add_handlers(
        ".*$", [(url_path_join(server.base_url, pattern), *handling) for pattern, *handling in routes]
    )
