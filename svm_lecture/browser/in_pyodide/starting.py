"""Starting the Python of a lesson page. `templates/worker.js` calls this."""

import gc
import importlib
import sys
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .archives import unzip
from .downloads import PackageFinder


def start_lesson(
    archives: Iterable[tuple[str, Any]],
    bytecode_folder: str,
    on_download: Callable[[str, int], None],
    on_failure: Callable[[], None],
) -> Callable[[str], str]:
    """Install the packages that the worker has downloaded, and return the `Lesson`."""
    gc.disable()  # the imports make many objects and almost no garbage
    finder = PackageFinder(on_download, on_failure)
    for name, content in archives:
        finder.install(name, content)
    finder.activate()
    _keep_bytecode_in(bytecode_folder)

    from .page import Lesson

    lesson = Lesson()
    gc.freeze()
    gc.enable()
    return lesson


def _keep_bytecode_in(folder: str) -> None:
    """Python keeps no bytecode for a module in a zip file, so the standard library is unpacked too."""
    for zipped in [entry for entry in sys.path if entry.endswith(".zip")]:
        unzip(Path(zipped), sysconfig.get_path("stdlib"))
        sys.path.remove(zipped)
    importlib.invalidate_caches()
    sys.pycache_prefix = folder
    sys.dont_write_bytecode = False
