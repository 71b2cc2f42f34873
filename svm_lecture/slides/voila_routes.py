"""The few routes of Voilà that a deck needs.

Voilà's own server extension is turned off, because it also serves the pictures in a user's folder to
anyone, with no login. Only the last route here acts for a user, and it requires the login.
"""

from typing import Any

from jupyter_server.base.handlers import FileFindHandler
from jupyterlab_server.themes_handler import ThemesHandler
from voila.paths import collect_static_paths
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.utils import get_data_dir, get_voila_labextensions_path


def voila_routes() -> list[tuple[str, type, dict[str, Any]]]:
    """Each route's pattern below the server's base URL, its handler, and the handler's arguments."""
    scripts = collect_static_paths(["voila", "nbconvert"], "lab")
    extensions = get_voila_labextensions_path()
    themes = {
        "themes_url": "/voila/api/themes",
        "path": f"{get_data_dir()}/themes",
        "labextensions_path": extensions,
    }
    return [
        ("voila/static/(.*)", FileFindHandler, {"path": scripts, "no_cache_paths": ["/"]}),
        ("voila/labextensions/(.*)", FileFindHandler, {"path": extensions, "no_cache_paths": ["/"]}),
        ("voila/api/themes/(.*)", ThemesHandler, themes),
        ("voila/api/shutdown/(.*)", VoilaShutdownKernelHandler, {}),
    ]
