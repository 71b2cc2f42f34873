"""One Jupyter server on loopback, which serves both JupyterLab and the decks."""

import asyncio
import logging
import os
import secrets
import signal
import warnings
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from threading import Thread, Timer
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import FileFindHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import filefind
from traitlets.config import Config

from ..faults import Refusal
from .own_files import prepare_own_files

# The extras "live" and "dev" install these. The first fails outside JupyterLite, and the second prints errors
# outside nbgrader's own folder.
FOREIGN_EXTENSIONS = ("@jupyterlite/pyodide-kernel-extension", "@jupyter/nbgrader")
NBGRADER_PARTS = ("formgrader", "validate_assignment", "assignment_list", "course_list")
SECONDS_TO_STOP = 6  # Jupyter kills a kernel that is still running after five


class Server(ServerApp):
    def init_signal(self) -> None:
        """Stop at the first Ctrl-C, without Jupyter's question."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop_in_time)

    def _stop_in_time(self, *_: object) -> None:
        logging.disable()  # a request that is cut off would print a traceback
        last_resort = Timer(SECONDS_TO_STOP, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        self.stop(from_signal=True)

    def start(self) -> None:
        """Afterwards, cancel the unfinished requests. Each can own a thread, for which Python would wait."""
        super().start()
        loop = self.io_loop.asyncio_loop  # type: ignore[attr-defined]
        while tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            loop.run_until_complete(asyncio.gather(*tasks, return_exceptions=True))

    def exit(self, exit_status: int | str | None = 0) -> None:
        if exit_status and not self.port_retries and hasattr(self, "web_app"):
            raise Refusal(f"Port {self.port} is in use or not allowed. Choose another, or leave --port out.")
        super().exit(exit_status)


class StaticFiles(FileFindHandler):
    """Jupyter's handler of static files, without its cache of paths.

    That cache ignores the folder, and the fonts of JupyterLab and of Notebook 7 have the same file names.
    With it, the one that a student opens second is refused its fonts, and its formulas are unreadable.
    """

    @classmethod
    def get_absolute_path(cls, roots: Sequence[str], path: str) -> str:
        try:
            return os.path.abspath(filefind(path, roots))
        except OSError:
            return ""  # Jupyter answers 404


def course_config() -> Config:
    """What makes a Jupyter server the course's: the decks, their button, and no use of the network."""
    config = Config()
    config.ServerApp.jpserver_extensions = {
        "svm_lecture.slides.handler": True,
        "voila.server_extension": False,
    }
    config.ServerApp.tornado_settings = {
        "page_config_data": {"buildAvailable": False},
        "static_handler_class": StaticFiles,
    }
    config.MappingKernelManager.transport_encryption = "auto"
    config.LabApp.extension_manager = "readonly"
    config.LabApp.app_settings_dir = str(Path(__file__).with_name("lab_settings"))
    return config


def leave_out_foreign_extensions(config: Config) -> None:
    """Only for our own server. A hub's administrator may have installed nbgrader on purpose."""

    def without_them(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
        kept = [each for each in page["federated_extensions"] if each["name"] not in FOREIGN_EXTENSIONS]
        return page | {"federated_extensions": kept}

    config.ServerApp.tornado_settings["page_config_hook"] = without_them
    for part in NBGRADER_PARTS:
        config.ServerApp.jpserver_extensions[f"nbgrader.server_extensions.{part}"] = False


def serve(
    root: Path, notebook: Path | None, slides: bool, port: int | None, browser: bool, short: bool = False
) -> None:
    if port is not None and not 0 <= port < 65536:
        raise Refusal(f"--port must be between 0 and 65535, not {port}.")
    path = quote(notebook.relative_to(root).as_posix()) if notebook else ""
    token = secrets.token_hex(24)
    config = Config()
    config.ServerApp.update(
        ip="127.0.0.1",
        port=8888 if port is None else port,
        port_retries=50 if port is None else 0,
        root_dir=str(root),
        default_url="/lab",
        allow_root=True,
        open_browser=False,
        log_level="ERROR",
    )
    config.IdentityProvider.token = token
    config.LabApp.log_level = "ERROR"
    config.merge(course_config())
    leave_out_foreign_extensions(config)
    prepare_own_files(config)
    server = Server.instance(config=config)
    server.no_browser_open_file = True  # nothing uses it, and a full disk has no room for it
    import voila  # noqa: F401  (it switches on Jupyter's warnings about itself)

    warnings.simplefilter("ignore", DeprecationWarning)
    server.initialize([])
    view = "voila/render" if slides else "lab/tree"
    url = f"http://127.0.0.1:{server.port}{server.base_url}{view}/{path}?token={token}"
    if short:
        url += "&short=1"

    def announce() -> None:
        print(f"Open this address. Ctrl-C here stops it.\n{url}", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server.io_loop.add_callback(announce)
    server.start()
