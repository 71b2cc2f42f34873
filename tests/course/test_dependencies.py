import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions, requires
from pathlib import Path

from lecture_lib.course.notebooks import PACKAGE
from svm_lecture.browser.packages import INSTALLED
from svm_lecture.files import COMMAND, library_files, package_files

ROOT = Path(__file__).parents[2]


def normalized(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_packages(files):
    for path in files.values():
        if path.suffix != ".py":
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = set(map(normalized, project["dependencies"] + extras["hub"] + extras["live"]))
    distributions = packages_distributions()
    for package in (
        set(imported_packages(package_files(PACKAGE) | package_files(COMMAND)))
        - sys.stdlib_module_names
        - {"lecture_lib", "svm_lecture", "js", "pyodide", "pyodide_js"}
    ):
        assert declared & set(map(normalized, distributions.get(package, [package]))), package


def test_each_package_that_the_live_site_copies_is_installed_with_any_ipython():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(normalized, project["dependencies"] + project["optional-dependencies"]["live"]))
    indirect = {
        normalized(each) for name in ("anywidget", "ipywidgets", "openpyxl") for each in requires(name)
    }
    assert set(INSTALLED) <= declared | indirect


def test_the_extra_library_has_what_the_notebooks_import():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = set(map(normalized, project["optional-dependencies"]["library"]))
    distributions = packages_distributions()
    imported = set(imported_packages(library_files()))
    imported -= {*sys.stdlib_module_names, "lecture_lib"}
    assert declared == {normalized(name) for package in imported for name in distributions[package]}
