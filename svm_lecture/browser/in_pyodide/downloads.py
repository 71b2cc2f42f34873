"""Downloading a package of the live site at the moment when Python, in the browser, first imports it."""

import importlib
import sys
import sysconfig
import warnings
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from urllib.parse import urljoin

from packaging.utils import canonicalize_name  # Matplotlib brings this package


def prepare_python() -> None:
    """Call this after importing scikit-learn and IPython, which also try some optional imports."""
    # scikit-learn asks threadpoolctl for the threads of BLAS, and that uses an outdated call of Pyodide.
    warnings.filterwarnings("ignore", module="threadpoolctl")
    sys.meta_path.append(_PackageFinder())


def download(address: str) -> Any:
    """An ArrayBuffer with the file at this address, which is relative to the folder of Pyodide."""
    import pyodide_js
    from js import XMLHttpRequest
    from pyodide.ffi import JsException

    failure = ConnectionError(f"{address} could not be downloaded. Check your connection, and try again.")
    request = XMLHttpRequest.new()
    request.open("GET", urljoin(pyodide_js.lockfileBaseUrl, address), False)  # an import cannot be awaited
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        raise failure from None
    if request.status != 200:
        raise failure
    return request.response


class _PackageFinder:
    """Pyodide sees only the imports in a cell, and not those of `df.to_excel` or of a course's module."""

    def __init__(self) -> None:
        import pyodide_js

        self._pyodide = pyodide_js
        self._entries = pyodide_js.lockfile.packages.to_py()
        self._installed: set[str] = set(map(canonicalize_name, pyodide_js.loadedPackages.object_keys()))

    def find_spec(self, module: str, path: object, target: object = None) -> ModuleSpec | None:
        providers = [name for name, entry in self._entries.items() if module in entry["imports"]]
        if not providers:
            return None
        self._install(providers[0])
        importlib.invalidate_caches()
        return PathFinder.find_spec(module)

    def _install(self, name: str) -> None:
        if name in self._installed:
            return
        entry = self._entries[name]
        folder = "/usr/lib" if entry["install_dir"] == "dynlib" else sysconfig.get_path("purelib")
        kind = "tar" if entry["file_name"].endswith(".tar") else "zip"
        self._pyodide.unpackArchive(download(entry["file_name"]), kind, extractDir=folder)
        self._installed.add(name)
        for other in entry["depends"]:
            self._install(canonicalize_name(other))
