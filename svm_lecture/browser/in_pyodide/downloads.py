"""Downloading a package of the live site at the moment when Python, in the browser, first imports it.

A package is only unpacked. Pyodide's `loadPackage` would also compile all of its shared libraries, and
Python compiles only those that it imports.
"""

import importlib
import inspect
import site
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from urllib.parse import urljoin

from .archives import unpack

Entry = dict[str, Any]  # of the lock file, which `packages.py` writes

OURS = ("lecture_lib", "svm_lecture")
FONT_TOOLS = (
    "fontTools"  # Matplotlib needs it only to save a vector file, so it does not come with Matplotlib
)


def download(address: str) -> Any:
    """An ArrayBuffer with the file at this address, which is relative to the folder of Pyodide."""
    import pyodide_js
    from js import XMLHttpRequest
    from pyodide.ffi import JsException

    request = XMLHttpRequest.new()
    request.open("GET", urljoin(pyodide_js.lockfileBaseUrl, address), False)  # an import cannot be awaited
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        raise _not_downloaded(address) from None
    if request.status != 200:
        raise _not_downloaded(address)
    return request.response


def in_order_of_need(names: Iterable[str], entries: dict[str, Entry]) -> list[str]:
    """These packages and all that they depend on. Each comes after its dependencies."""
    seen: set[str] = set()
    ordered: list[str] = []

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for other in entries[name]["depends"]:
                visit(other)
            ordered.append(name)

    for name in names:
        visit(name)
    return ordered


class PackageFinder:
    """The last finder of `sys.meta_path`. It also sees the imports of `df.to_excel` or of a course's module.

    `on_download` gets the name of a package and the bytes that it needs, before their download.
    """

    def __init__(
        self,
        on_download: Callable[[str, int], None] = lambda name, size: None,
        on_failure: Callable[[], None] = lambda: None,
    ) -> None:
        import pyodide_js

        self._on_download = on_download
        self._on_failure = on_failure
        self._entries: dict[str, Entry] = pyodide_js.lockfile.packages.to_py()
        self._providers = {
            module: name for name, entry in self._entries.items() for module in entry["modules"]
        }
        loaded = set(pyodide_js.loadedPackages.object_keys())
        self._installed = {name for name, entry in self._entries.items() if entry["name"] in loaded}

    def activate(self) -> None:
        # threadpoolctl looks for the threads of BLAS with an outdated call of Pyodide.
        warnings.filterwarnings("ignore", module="threadpoolctl")
        sys.meta_path.append(self)

    def install(self, name: str, content: Any) -> None:
        """`content` is an ArrayBuffer with the package's archive."""
        entry = self._entries[name]
        folder = "/usr/lib" if entry["install_dir"] == "dynlib" else site.getsitepackages()[0]
        if not unpack(content, entry["file_name"], folder):
            raise _not_downloaded(entry["file_name"])
        self._installed.add(name)
        importlib.invalidate_caches()

    def find_spec(self, module: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        provider = self._providers.get(module)
        if provider is None or provider in self._installed or _is_optional(module):
            return None
        missing = [
            name for name in in_order_of_need([provider], self._entries) if name not in self._installed
        ]
        self._on_download(module if path else provider, sum(self._entries[name]["bytes"] for name in missing))
        try:
            for name in missing:
                self.install(name, download(self._entries[name]["file_name"]))
        except ConnectionError:
            self._on_failure()  # a page then ends Python: an interrupted import can leave a package unusable
            raise
        return PathFinder.find_spec(module, path)


def _is_optional(module: str) -> bool:
    """A package comes with its dependencies. It can do without whatever else it imports while it loads.

    For example, scikit-learn tries to import pandas.
    """
    if module == FONT_TOOLS or "." in module:
        return False
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    if not frame or not frame.f_code.co_filename.startswith(site.getsitepackages()[0]):
        return False
    return not frame.f_globals["__name__"].startswith(OURS)


def _not_downloaded(address: str) -> ConnectionError:
    return ConnectionError(f"{address} could not be downloaded. Check your connection, and try again.")
