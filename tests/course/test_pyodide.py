"""Downloading Pyodide from a made-up distribution on loopback: what is fetched, cached and refused."""

import hashlib
import json
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest

from lecture_lib.course.faults import Refusal
from svm_lecture.browser.packages import imported_names
from svm_lecture.browser.runtime import ABI, INTERPRETER, LOCK, Runtime
from svm_lecture.browser.scipy_parts import split_scipy
from tests.browser.live_site import hosting
from tests.course.exporting import export


@pytest.fixture
def distribution(tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache" / name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    folder = tmp_path / "pyodide"
    folder.mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        (folder / name).write_text("export default 1")
    (folder / "pyodide.asm.wasm").write_bytes(b"\0asm")
    ZipFile(folder / "python_stdlib.zip", "w").close()
    packages = {}
    for name in ("needed", "unused"):
        (folder / f"{name}.whl").write_text(name)
        packages[name] = {"file_name": f"{name}.whl", "sha256": hashlib.sha256(name.encode()).hexdigest()}
    (folder / LOCK).write_text(json.dumps({"info": {"abi_version": ABI}, "packages": packages}))
    return folder


@pytest.fixture
def copy(tmp_path):
    def copy(source):
        (tmp_path / "copy").mkdir(exist_ok=True)
        Runtime(str(source)).copy({"needed"}, tmp_path / "copy")
        return {path.name: path.read_bytes() for path in (tmp_path / "copy").iterdir()}

    return copy


def test_only_the_needed_files_are_downloaded_and_only_once(distribution, copy):
    with hosting(distribution) as host:
        assert set(copy(host.address)) == {
            *(name.replace(".mjs", ".js") for name in INTERPRETER),
            "needed.whl",
        }
        assert copy(host.address)["needed.whl"] == b"needed"
    assert sorted(path[1:] for path, _ in host.requests) == sorted([*INTERPRETER, LOCK, "needed.whl"])


@pytest.mark.parametrize("name", [LOCK, *INTERPRETER, "needed.whl"])
def test_a_damaged_file_is_refused_and_is_not_kept_in_the_cache(distribution, copy, name):
    whole = (distribution / name).read_bytes()
    (distribution / name).write_text("<html>Log in to use this network</html>")
    with hosting(distribution) as host:
        for source in (host.address, distribution):
            with pytest.raises(Refusal, match=f"{name} from .* is damaged"):
                copy(source)
        (distribution / name).write_bytes(whole)
        assert copy(host.address)["needed.whl"] == b"needed"


def test_a_missing_file_is_named(distribution, copy):
    (distribution / "needed.whl").unlink()
    with hosting(distribution) as host, pytest.raises(Refusal, match=r"needed.whl could not .*status 404"):
        copy(host.address)
    with pytest.raises(Refusal, match="not a complete Pyodide folder, because it has no needed.whl"):
        copy(distribution)


def test_another_release_is_refused(distribution, copy):
    (distribution / LOCK).write_text(json.dumps({"info": {"abi_version": "2024_0"}, "packages": {}}))
    with pytest.raises(Refusal, match="does not fit"):
        copy(distribution)


def test_a_failed_download_leaves_an_earlier_export_whole(distribution, tmp_path):
    def contents():
        return {path: path.read_bytes() for path in (tmp_path / "site").rglob("*") if path.is_file()}

    notebook = tmp_path / "course" / "mine.ipynb"
    notebook.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Mine")]), notebook)
    export(tmp_path / "site", [notebook])
    before = contents()
    with hosting(distribution) as host, pytest.raises(Refusal, match="could not be downloaded"):
        export(tmp_path / "site", [notebook], live=True, pyodide=f"{host.address}/nothing")
    assert contents() == before


def test_scipy_is_divided_with_no_file_lost(tmp_path):
    first = ["scipy/__init__.py", "scipy/_lib/__init__.py", "scipy/linalg/__init__.py", "scipy.libs/blas.so"]
    later = ["scipy/sparse/__init__.py", "scipy/sparse/linalg/__init__.py", "scipy/stats/__init__.py"]
    with ZipFile(tmp_path / "scipy.whl", "w") as wheel:
        for name in later + first:
            wheel.writestr(name, name)
    parts = split_scipy(tmp_path / "scipy.whl")
    for content, names in ((parts.with_linalg, first), (parts.rest, later)):
        archive = ZipFile(BytesIO(content))
        assert [archive.read(name).decode() for name in archive.namelist()] == names
    assert parts.modules_of_rest == ["scipy.sparse", "scipy.stats"]


def test_the_imports_of_cells_are_found_despite_magics_and_mistakes():
    cells = ["%time x = 1\nimport os, sympy.abc", "def f():\n    from networkx.utils import g", "import ("]
    assert imported_names(cells) == {"sympy", "networkx"}
