"""A site that is published through git."""

import subprocess

import nbformat
import pytest

from lecture_lib.course.faults import Refusal
from tests.course.exporting import export


def git(folder, *words):
    settings = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "core.autocrlf=true"]
    subprocess.run(["git", *settings, *words], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def notebook(tmp_path):
    (tmp_path / "site").mkdir()
    git(tmp_path / "site", "init")
    (tmp_path / "course").mkdir()
    path = tmp_path / "course" / "mine.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Mine")]), path)
    return path


@pytest.mark.parametrize("has_attributes", [True, False])
def test_a_clone_with_the_line_endings_of_windows_can_be_exported_again(notebook, tmp_path, has_attributes):
    export(tmp_path / "site", [notebook])
    if not has_attributes:  # as in the exports of earlier releases
        (tmp_path / "site" / ".gitattributes").unlink()
    git(tmp_path / "site", "add", ".")
    git(tmp_path / "site", "commit", "-m", "Publish")
    git(tmp_path, "clone", "site", "clone")
    page = tmp_path / "clone" / "mine.html"
    assert (b"\r\n" in page.read_bytes()) != has_attributes

    export(tmp_path / "clone", [notebook])
    page.write_bytes(page.read_bytes() + b"An edit.")
    with pytest.raises(Refusal, match="was changed"):
        export(tmp_path / "clone", [notebook])


def test_the_instructors_own_settings_stay_and_are_pointed_out(notebook, tmp_path, capsys):
    (tmp_path / "site" / ".gitattributes").write_text("* text=auto\n")
    (tmp_path / "site" / ".gitignore").write_text("downloads/\n")
    export(tmp_path / "site", [notebook])
    printed = capsys.readouterr().out
    assert (tmp_path / "site" / ".gitattributes").read_text() == "* text=auto\n"
    assert 'Add the line "* -text"' in printed and "such as downloads/mine.ipynb.js" in printed
