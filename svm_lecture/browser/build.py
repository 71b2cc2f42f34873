"""Building the folder that holds Python for the browser, and JupyterLite."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from ..edition.edition import Edition
from ..files import copy_files, files_in, write_with_checksum
from ..rendering import Templates
from .packages import KERNEL, LIBRARY, STARTUP, imported_names, with_dependencies, write_packages
from .runtime import VERSION, Runtime

KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = (KERNEL_EXTENSION, "@jupyter-widgets/jupyterlab-manager", "anywidget")
TEMPLATES = Templates(__file__)
START_FILES = ("pyodide.asm.wasm", "python_stdlib.zip")
APPS = ("notebooks", "tree", "edit")  # a notebook, the list of files, and the editor for a text file


class LiveSite:
    """The folder live/ of an export."""

    def __init__(self, folder: Path, edition: Edition, pyodide: str | None) -> None:
        """Get the packages now, so that a failed download does not come after minutes of other work."""
        self._folder = folder
        self._course = edition.course
        print("Getting Pyodide, which runs Python in the browser", flush=True)
        self._runtime = Runtime(pyodide)
        wheels = _extension(KERNEL_EXTENSION) / "static" / "pypi"
        imports = _imports_of(edition.course, edition.notebooks.values())
        self._pyodide = folder / "static" / "pyodide"
        self._packages = write_packages(self._runtime, wheels, imports, self._pyodide)
        for name in sorted(imports.difference(*(entry["modules"] for entry in self._packages.values()))):
            print(f"The course imports {name}, which Pyodide lacks. That import will fail on the live site.")
        self._worker = write_with_checksum(
            folder / "worker.js", TEMPLATES.plain("worker.js").render().encode()
        )
        loader = "pyodide-for-kernel.js"
        self._kernel_loader = write_with_checksum(
            self._pyodide / loader, TEMPLATES.plain(loader).render().encode()
        )
        licences = TEMPLATES.plain("licences.txt.j2").render(version=VERSION)
        (folder / "LICENSES.txt").write_text(licences, encoding="utf-8")

    def python_settings(self) -> dict[str, Any]:
        """What a page needs to start Python: see `PythonSettings` in `data.d.ts`."""
        packages = with_dependencies([LIBRARY], self._packages)
        names = [*START_FILES, *(self._packages[name]["file_name"] for name in packages)]
        files = self._course.file_names()
        paths = [*(self._pyodide / name for name in names), *(self._course.folder / name for name in files)]
        return {
            "worker": f"{self._folder.name}/{self._worker}",
            "packages": sorted(packages),
            "files": files,
            "bytes": sum(path.stat().st_size for path in paths),
        }

    def build(self, published: Path, scratch: Path) -> None:
        print("Building JupyterLite", flush=True)
        shutil.copytree(published, scratch / "files", ignore=shutil.ignore_patterns(SETTINGS))
        for path in (scratch / "files").glob("*.ipynb"):
            # nbformat writes a printed text as a list of lines, which JupyterLite would join with commas.
            path.write_text(json.dumps(nbformat.read(path, as_version=4)), encoding="utf-8")
        settings = {
            "jupyter-lite.json": {
                "jupyter-lite-schema-version": 0,
                "jupyter-config-data": self._page_settings(),
            },
            "jupyter_lite_config.json": {"LiteBuildConfig": _build_settings()},
            "overrides.json": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}},
        }
        for name, values in settings.items():
            (scratch / name).write_text(json.dumps(values), encoding="utf-8")
        command = [sys.executable, "-m", "jupyterlite_core", "build"]
        result = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
        if result.returncode:
            last_line = (result.stdout + result.stderr).strip().splitlines()[-1]
            raise Refusal(f"JupyterLite could not be built, so nothing was written. {last_line[:300]}")
        copy_files(files_in(scratch / "output"), self._folder)
        shutil.rmtree(scratch)
        self._add_bar()

    def _page_settings(self) -> dict[str, Any]:
        """JupyterLite names the browser's storage after the site's address, so two courses share nothing."""
        python = ".".join(self._runtime.lock["info"]["python"].split(".")[:2])
        environment = {
            "PYTHONSTARTUP": f"/lib/python{python}/site-packages/{STARTUP}",
            "COURSE_FILES": json.dumps(self._course.file_names()),
        }
        kernel = {
            "pyodideUrl": f"./static/pyodide/{self._kernel_loader}",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {
                "packages": [*KERNEL, "anywidget", LIBRARY],
                "env": environment,
                "convertNullToNone": True,  # widgets expect None where the page sent null
            },
        }
        return {
            "appUrl": "./tree",
            "exposeAppInBrowser": True,
            "litePluginSettings": {f"{KERNEL_EXTENSION}:kernel": kernel},
        }

    def _add_bar(self) -> None:
        icons = Path(str(files("jupyter_server") / "static" / "favicons"))  # JupyterLite asks for these
        copy_files(files_in(icons), self._folder / "static" / "favicons")
        page = self._folder / "notebooks" / "index.html"
        bar = TEMPLATES.plain("bar.html.j2").render()
        icon = '<link rel="icon" href="../static/favicons/favicon-notebook.ico">'
        html = page.read_text(encoding="utf-8").replace("</head>", f"{icon}</head>")
        page.write_text(html.replace("</body>", f"{bar}</body>"), encoding="utf-8")


def _build_settings() -> dict[str, Any]:
    return {
        "apps": APPS,
        "output_dir": "output",
        "federated_extensions": [str(_extension(name)) for name in EXTENSIONS],
        "ignore_sys_prefix": True,  # the other extensions of this environment need a server
        "ignore_contents": [],  # its default leaves out folders with names such as lib and build
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }


def _extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise Refusal(f"The JupyterLab extension {name} is not installed. Install svm-lecture[live] again.")


def _imports_of(course: Course, notebooks: Iterable[Any]) -> set[str]:
    """What the notebooks and the listed modules import, apart from those modules themselves."""
    modules = [name for name in course.file_names() if name.endswith(".py")]
    sources = [cell.source for notebook in notebooks for cell in notebook.cells if cell.cell_type == "code"]
    sources += [(course.folder / name).read_text(encoding="utf-8-sig", errors="replace") for name in modules]
    return imported_names(sources) - {
        part.removesuffix(".py") for name in modules for part in name.split("/")
    }
