"""The library's modules depend on each other in one direction, and only through public names."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import lecture_lib
from tests.catalogue import all_panels

ROOT = Path(lecture_lib.__file__).parent
BUILDS_ON = {
    "solvers": set(),
    "models": {"solvers"},
    "data": {"solvers"},
    "tables": {"data"},
    "evaluation": {"solvers", "data"},
    "live": {"data"},
    "marks": {"solvers", "live"},
    "feedback": set(),
    "learner": set(),
    "panels": {"solvers", "models", "data", "live", "marks", "learner"},
    "practice": {"solvers", "models", "data", "live", "marks", "feedback", "learner", "panels"},
    "own_code": {"feedback", "learner"},
    "course": set(),
}
FILES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in BUILDS_ON
    for path in [*(ROOT / folder).rglob("*.py"), *ROOT.glob(f"{folder}.py")]
}


def imports(module):
    """(module, name) for each name that this module imports from the library."""
    package = ".".join(FILES[module].relative_to(ROOT.parent).parent.parts)
    stub = FILES[module].with_suffix(".pyi")  # it has the imports that a package makes on first use
    path = stub if stub.exists() else FILES[module]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield (submodule if submodule in FILES or source == "lecture_lib" else source), alias.name


def test_each_package_imports_only_those_that_it_builds_on():
    for module in FILES:
        package = module.split(".")[1]
        used = {source.split(".")[1] for source, _ in imports(module)}
        assert used <= BUILDS_ON[package] | {
            package,
            "arrays",
            "authorship",
            "cache",
            "mime",
            "snapshots",
            "style",
            "wording",
        }, module


def test_the_library_never_imports_the_command():
    for path in ROOT.rglob("*.py"):
        assert not re.search(
            r"^\s*(from|import) svm_lecture", path.read_text(encoding="utf-8"), re.MULTILINE
        ), path


def test_no_modules_import_each_other():
    graph = {module: {source for source, _ in imports(module)} for module in FILES}
    assert set(TopologicalSorter(graph).static_order()) >= set(FILES)  # a cycle raises


def test_no_module_imports_a_private_name():
    assert not [(module, name) for module in FILES for _, name in imports(module) if name.startswith("_")]


def test_editors_see_every_public_name():
    seen = {
        (alias.asname, node.module)
        for node in ast.walk(ast.parse((ROOT / "__init__.pyi").read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.level
        for alias in node.names
    }
    homes = {name: getattr(lecture_lib, name).__module__ for name in lecture_lib.__all__}
    assert seen == {(name, home.removeprefix("lecture_lib.")) for name, home in homes.items()}


def test_each_panel_is_in_the_file_of_its_name():
    for name, make in all_panels().items():
        assert make.__module__ == f"lecture_lib.panels.{name}"
