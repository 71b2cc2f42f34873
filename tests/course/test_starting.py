"""No update keeps a server from starting, and a start signs only the notebooks that we shipped."""

import os
import sys

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lecture_lib.course import hub
from lecture_lib.course.copies import FAILED
from lecture_lib.course.notebooks import LESSONS
from lecture_lib.course.server import trust
from tests.browser.driving import serving
from tests.course.test_git import git

# The command, where a file can be made but not filled. The limit gives another error number than a disk does.
ON_A_FULL_DISK = """
import errno, resource
from lecture_lib.course import faults
faults.is_full_disk = lambda error: error.errno == errno.EFBIG
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
from svm_lecture.cli import main
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on the size of a file")
def test_the_server_starts_on_a_full_disk_and_can_open_and_delete_a_notebook(tmp_path):
    for name in ("svm-lecture", "config"):
        (tmp_path / name).mkdir()
    (tmp_path / "config" / "migrated").touch()  # Jupyter has run here before
    nbformat.write(new_notebook(), tmp_path / "svm-lecture" / "mine.ipynb")
    with serving(tmp_path, command=[sys.executable, "-B", "-c", ON_A_FULL_DISK]) as server:
        assert server.api("contents/mine.ipynb")["content"]["cells"] == []
        server.api("contents/mine.ipynb", "DELETE")
    assert not list((tmp_path / "svm-lecture").rglob("*.ipynb"))
    assert not [*tmp_path.glob("*/*secret")]


def test_on_a_hub_a_folder_that_cannot_be_made_gives_a_warning(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)})
    (tmp_path / "svm-lecture").touch()
    hub.prepare_folder()
    assert capsys.readouterr().out.startswith(FAILED)
    assert os.environ["JUPYTERHUB_ROOT_DIR"] == str(tmp_path)


@pytest.fixture
def originals(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(trust, "ORIGINALS", tmp_path / "notebooks")
    trust.ORIGINALS.mkdir()
    return trust.ORIGINALS


def with_html(path, html):
    cell = new_code_cell("1", outputs=[new_output("display_data", {"text/html": html})])
    nbformat.write(new_notebook(cells=[cell]), path)


def signed(folder):
    trust.trust_originals()
    notary = NotebookNotary()
    return {path.name for path in folder.glob("*.ipynb") if notary.check_signature(nbformat.read(path, 4))}


def test_in_a_clone_only_the_committed_lessons_are_signed(originals):
    for name in (*LESSONS[:2], "02_committed_by_mistake.ipynb"):
        with_html(originals / name, f"<b>{name}</b>")
    assert signed(originals) == set()
    for words in (["init"], ["add", "notebooks"], ["commit", "-m", "Ship"]):
        git(originals.parent, *words)
    for name in (*LESSONS[1:3], "01_by_a_student.ipynb"):
        with_html(originals / name, "<i>By a student</i>")
    assert signed(originals) == {LESSONS[0]}


def test_of_a_wheel_only_the_notebooks_of_its_course_are_signed(originals, monkeypatch):
    monkeypatch.setattr(trust, "IN_CHECKOUT", False)
    for name in (*LESSONS, "01_by_a_student.ipynb", "week9.ipynb"):
        with_html(originals / name, f"<b>{name}</b>")
    assert signed(originals) == set(LESSONS)
    (originals / "course.toml").write_text('notebooks = ["week9.ipynb"]')
    assert signed(originals) == {*LESSONS, "week9.ipynb"}
