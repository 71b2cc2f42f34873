"""The Python packages of the live site, in one lock file, so that a plain `import` finds each of them."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from IPython.core.inputtransformer2 import TransformerManager
from packaging.utils import canonicalize_name

from lecture_lib.course.faults import Refusal
from lecture_lib.course.notebooks import PACKAGE
from lecture_lib.data.cancer import COPY_FOR_THE_BROWSER, cancer_file

from ..files import COMMAND, Files, library_files, package_files
from .in_pyodide.downloads import Entry, in_order_of_need
from .runtime import LOCK, Runtime
from .scipy_parts import split_scipy

# Pure-Python packages that we take from the running environment, and what each needs.
INSTALLED = {
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "comm": [],
    "et-xmlfile": [],
    "ipython-pygments-lexers": ["pygments"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "latex2mathml": [],
    "openpyxl": ["et-xmlfile"],
    "psygnal": [],
    "webencodings": [],
}
KERNEL = [
    "micropip",
    "piplite",
    "ipykernel",
    "comm",
    "pyodide-kernel",
    "jedi",
    "ipython",
    "ipython-pygments-lexers",
]
LIBRARY = "svm-lecture"
LIBRARY_NEEDS = ["ipython", "ipython-pygments-lexers", "latex2mathml", "matplotlib", "scipy", "threadpoolctl"]
# Python downloads these, and those of INSTALLED, when it imports them.
SOMETIMES_NEEDED = ["pandas", "scikit-learn"]
NOT_FOR_PICTURES = ("fonttools", "pytz")
REST_OF_SCIPY = "scipy-rest"
STARTUP = "svm_lecture_startup.py"
IN_PYODIDE = re.compile(r"svm_lecture/(browser/in_pyodide/|(browser/)?__init__\.py)")
NOT_FOR_THE_BROWSER = re.compile(r"(^|/)(\.|__pycache__|[a-z]+extension/|direct_url)|\.(so|pyd|map)$")


def imported_names(sources: Iterable[str]) -> set[str]:
    """The top-level modules that these cells or files import."""
    names = set()
    for source in sources:
        try:
            tree = ast.parse(TransformerManager().transform_cell(source))
        except SyntaxError:  # a cell may be wrong on purpose
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                names |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module.partition(".")[0])
    return names - sys.stdlib_module_names


def write_packages(
    runtime: Runtime, kernel_wheels: Path, imports: set[str], folder: Path
) -> dict[str, Entry]:
    """Write Pyodide with what the course needs, and return the entries of its lock file."""
    folder.mkdir(parents=True)
    ours = _our_entries(kernel_wheels, folder)
    entries = {name: _for_our_finder(entry) for name, entry in (runtime.lock["packages"] | ours).items()}
    providers = [name for name, entry in entries.items() if imports.intersection(entry["modules"])]
    needed = with_dependencies([*ours, *KERNEL, *SOMETIMES_NEEDED, *providers], entries)
    runtime.copy(needed - ours.keys(), folder)
    written = {name: entries[name] for name in sorted(needed)}
    _shorten_first_download(written, folder)
    for entry in written.values():
        entry["bytes"] = (folder / entry["file_name"]).stat().st_size
    (folder / LOCK).write_text(json.dumps(runtime.lock | {"packages": written}), encoding="utf-8")
    return written


def with_dependencies(names: list[str], entries: dict[str, Entry]) -> set[str]:
    try:
        return set(in_order_of_need(names, entries))
    except KeyError as error:
        message = f"This Pyodide distribution lacks the package {error.args[0]}. Use the full distribution."
        raise Refusal(message) from None


def _for_our_finder(entry: Entry) -> Entry:
    """Without `imports`, Pyodide leaves the imports of a cell to `in_pyodide/downloads.py`."""
    depends = [canonicalize_name(name) for name in entry["depends"]]
    return entry | {"imports": [], "modules": entry["imports"], "depends": depends}


def _shorten_first_download(entries: dict[str, Entry], folder: Path) -> None:
    """The library starts without most of SciPy, and without two dependencies of Matplotlib."""
    matplotlib = entries["matplotlib"]
    matplotlib["depends"] = [name for name in matplotlib["depends"] if name not in NOT_FOR_PICTURES]

    scipy = entries["scipy"]
    wheel = folder / scipy["file_name"]
    parts = split_scipy(wheel)
    wheel.unlink()
    for name, entry in entries.items():
        if "scipy" in entry["depends"] and name != LIBRARY:
            entry["depends"].append(REST_OF_SCIPY)
    first = _write(folder, "scipy", scipy["version"], parts.with_linalg, scipy["depends"])
    rest = _write(folder, REST_OF_SCIPY, scipy["version"], parts.rest, ["scipy"])
    entries["scipy"] = _for_our_finder(first)
    entries[REST_OF_SCIPY] = _for_our_finder(rest | {"imports": parts.modules_of_rest})


def _our_entries(kernel_wheels: Path, folder: Path) -> dict[str, Entry]:
    entries = {}
    for name in ("piplite", "ipykernel", "pyodide-kernel"):
        (wheel,) = kernel_wheels.glob(f"{name.replace('-', '_')}-*.whl")
        version = wheel.name.split("-")[1]
        entries[name] = _write(folder, name, version, wheel.read_bytes(), [])
    for name, needs in INSTALLED.items():
        installed = distribution(name)
        files = {file.as_posix(): Path(file.locate()) for file in installed.files or []}
        entries[name] = _write(folder, name, installed.version, _zipped(files), needs)
    version = distribution(LIBRARY).version
    # Of the command, the browser needs only in_pyodide/, and the __init__.py of the two packages above it.
    in_pyodide = {name: path for name, path in package_files(COMMAND).items() if IN_PYODIDE.match(name)}
    library = library_files() | in_pyodide | {STARTUP: Path(__file__).with_name("in_pyodide") / "startup.py"}
    library[COPY_FOR_THE_BROWSER.relative_to(PACKAGE.parent).as_posix()] = cancer_file()
    entries[LIBRARY] = _write(folder, LIBRARY, version, _zipped(library), LIBRARY_NEEDS)
    entries[LIBRARY]["imports"] = [PACKAGE.name, COMMAND.name]
    return entries


def _zipped(files: Files) -> bytes:
    """Compiled modules are left out. psygnal, the only package here that has any, also has their sources."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name, path in sorted(files.items()):
            if not NOT_FOR_THE_BROWSER.search(name):
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return content.getvalue()


def _write(folder: Path, name: str, version: str, content: bytes, needs: list[str]) -> Entry:
    checksum = hashlib.sha256(content).hexdigest()
    file_name = f"{name}-{checksum[:12]}.zip"  # a new name, so that no browser keeps an earlier export's file
    (folder / file_name).write_bytes(content)
    return {
        "name": name,
        "version": version,
        "file_name": file_name,
        "sha256": checksum,
        "depends": needs,
        "imports": [name.replace("-", "_")],
        "install_dir": "site",
        "package_type": "package",
    }
