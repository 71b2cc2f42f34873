"""Preparing the kernel of a live notebook, which runs in the browser under Pyodide."""

import json
import os
from importlib import import_module
from pathlib import Path
from urllib.parse import quote

from IPython import get_ipython

from .downloads import PackageFinder, download

SLOW_IMPORTS = ("lecture_lib.live.jupyter.display", "lecture_lib.solvers.fits")


def prepare_kernel() -> None:
    get_ipython().events.register("pre_run_cell", _copy_course_files)
    import_library()  # now, because the page shows the stills until the kernel has started
    PackageFinder().activate()


def import_library() -> None:
    """This fails if a package could not be downloaded, which Pyodide itself only logs."""
    for module in SLOW_IMPORTS:
        import_module(module)


def _copy_course_files(_cell: object) -> None:
    """Without HTTPS, or in some private windows, the kernel cannot see JupyterLite's files. Copy them.

    The browser then allows no service worker, through which JupyterLite shares its files.
    """
    names = json.loads(os.environ.pop("COURSE_FILES", "[]"))  # only the first cell finds any
    if Path.cwd().is_relative_to("/drive"):
        return
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(download(f"../../files/{quote(name)}").to_bytes())
