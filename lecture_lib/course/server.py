"""One Jupyter server on loopback, which serves both JupyterLab and the decks."""

import secrets
import signal
import webbrowser
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from .notebooks import Refusal


class Server(ServerApp):
    def init_signal(self) -> None:
        """Stop at the first Ctrl-C, without Jupyter's question."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._signal_stop)

    def exit(self, exit_status: int | str | None = 0) -> None:
        if exit_status and not self.port_retries and hasattr(self, "web_app"):
            raise Refusal(f"Port {self.port} is in use or not allowed. Choose another, or leave --port out.")
        super().exit(exit_status)


def serve(root: Path, notebook: Path, slides: bool, port: int | None, browser: bool) -> None:
    if port is not None and not 0 <= port < 65536:
        raise Refusal(f"--port must be between 0 and 65535, not {port}.")
    path = quote(notebook.relative_to(root).as_posix())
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
    config.MappingKernelManager.transport_encryption = "auto"
    # Nothing may need the network.
    config.LabApp.update(extension_manager="readonly", log_level="ERROR")
    page = {"buildAvailable": False, "disabledExtensions": ["@jupyterlab/apputils-extension:announcements"]}
    config.ServerApp.tornado_settings = {"page_config_data": page}
    server = Server.instance(config=config)
    server.initialize([])
    view = "deck" if slides else "lab/tree"
    url = f"http://127.0.0.1:{server.port}{server.base_url}{view}/{path}?token={token}"

    def announce() -> None:
        print(f"Open this address. Ctrl-C here stops it.\n{url}", flush=True)
        if browser:
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server.io_loop.add_callback(announce)
    server.start()
