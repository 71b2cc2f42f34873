"""A new release reaches a course folder, and no work in that folder is lost."""

import json
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib.course import copies
from lecture_lib.course.copies import EARLIER, Outcome, hand_out, notice_of_updates
from lecture_lib.course.edition.selection import default_notebooks
from lecture_lib.course.folder import Course, listed
from lecture_lib.course.notebooks import LESSONS, ORIGINALS, find, notebooks_around
from lecture_lib.course.record import RECORD, as_bytes, record_of_edition

NAME = LESSONS[1]
BESIDE = "01_regularization.new-version.ipynb"
RELEASES = Path(__file__).parents[1] / "released"
# It ends as abruptly as a killed process, just before or just after the given number of renamings.
KILLED = """
import os, sys, pathlib
from lecture_lib.course import copies
copies.ORIGINALS = pathlib.Path(sys.argv[1])
moments = iter(range(int(sys.argv[3]), -1, -1))
replace = pathlib.Path.replace
def replace_or_die(*paths):
    next(moments) or os._exit(9)
    replace(*paths)
    next(moments) or os._exit(9)
pathlib.Path.replace = replace_or_die
copies.hand_out(pathlib.Path(sys.argv[2]))
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Install a small course whose lessons have this text."""
    originals = tmp_path / "installed"
    originals.mkdir()
    monkeypatch.setattr(copies, "ORIGINALS", originals)

    def release(text, settings=None):
        for name in LESSONS[:3]:
            cells = [new_markdown_cell(f"# {text}", id="a"), new_code_cell("1 + 1", id="b")]
            nbformat.write(new_notebook(cells=cells), originals / name)
        if settings:
            (originals / "course.toml").write_text(settings)
        return originals

    return release


@pytest.fixture
def folder(tmp_path, release):
    release("First")
    hand_out(tmp_path / "mine")
    return tmp_path / "mine"


def change(path, how):
    notebook = nbformat.read(path, 4)
    how(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def run_and_save(notebook):
    notebook.metadata.update(kernelspec={"name": "other", "display_name": "Other"}, widgets={"state": {}})
    notebook.cells[1].outputs = [new_output("stream", text="My report")]
    notebook.cells[1].execution_count = 7
    notebook.cells[1].metadata.update(scrolled=True, editable=True, tags=[], slideshow={"slide_type": ""})
    notebook.cells.append(new_code_cell(""))
    notebook.cells.insert(0, new_code_cell("get_the_course()", metadata={"tags": ["get-the-course"]}))


def write_code(notebook):
    notebook.cells[1].source += " + 1"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_notebook_that_was_only_run_is_updated_and_its_outputs_are_kept(folder, release):
    before = change(folder / NAME, run_and_save)
    assert hand_out(folder) == [] and (folder / NAME).read_bytes() == before
    originals = release("Second")
    assert notice_of_updates(folder)
    (message,) = hand_out(folder)
    assert message.startswith(Outcome.UPDATED.value) and NAME in message
    assert (folder / NAME).read_bytes() == (originals / NAME).read_bytes()
    assert before in contents(folder / EARLIER).values()
    assert hand_out(folder) == notice_of_updates(folder) == []


@pytest.mark.parametrize(
    "work",
    [
        write_code,
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells[0].metadata.update(tags=["core"]),
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
        lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AAAA"}}),
        lambda notebook: notebook.metadata.update(title="Mine"),
    ],
)
def test_an_edited_notebook_stays_and_gets_the_new_version_once(folder, release, work):
    mine = change(folder / NAME, work)
    assert hand_out(folder) == []
    originals = release("Second")
    _, message, _ = hand_out(folder)
    assert message == f"{Outcome.EDITED.value}\n  {NAME}: {BESIDE}"
    assert (folder / NAME).read_bytes() == mine
    assert (folder / BESIDE).read_bytes() == (originals / NAME).read_bytes()
    (folder / BESIDE).unlink()
    assert hand_out(folder) == [] and not (folder / BESIDE).exists()


def test_a_new_version_is_neither_presented_nor_published(folder, release):
    change(folder / NAME, write_code)
    release("Second")
    hand_out(folder)
    assert default_notebooks(Course(folder)) == listed(folder) == [folder / name for name in LESSONS[:3]]
    assert notebooks_around(folder, LESSONS[2]) == ([NAME, LESSONS[0]], [])
    assert find("01", folder).name == NAME and find(BESIDE, folder).name == BESIDE


def test_work_in_a_new_version_is_kept_too(folder, release):
    change(folder / NAME, write_code)
    for text in "Second", "Third":
        release(text)
        hand_out(folder)
    assert [path.name for path in folder.glob("*new-version*")] == [BESIDE]
    mine = change(folder / BESIDE, write_code)
    release("Fourth")
    hand_out(folder)
    assert b"Third" in mine and (folder / BESIDE).read_bytes() == mine
    assert "Fourth" in (folder / "01_regularization.new-version-2.ipynb").read_text()


def test_a_new_version_that_has_taken_the_name_is_updated_in_its_turn(folder, release):
    change(folder / NAME, write_code)
    release("Second")
    hand_out(folder)
    (folder / BESIDE).replace(folder / NAME)
    release("Third")
    (message,) = hand_out(folder)
    assert message.startswith(Outcome.UPDATED.value) and "Third" in (folder / NAME).read_text()


def test_no_outdated_new_version_remains_once_the_copy_is_unchanged_again(folder, release):
    first = (folder / NAME).read_bytes()
    change(folder / NAME, write_code)
    release("Second")
    hand_out(folder)
    with_outputs = change(folder / BESIDE, run_and_save)
    (folder / NAME).write_bytes(first)  # the user undoes the edit, or Jupyter saves an open notebook again
    assert notice_of_updates(folder)
    hand_out(folder)
    assert "Second" in (folder / NAME).read_text() and not (folder / BESIDE).exists()
    assert with_outputs in contents(folder / EARLIER).values()


@pytest.mark.parametrize("record", ["", "[1]", '{"files": {"a": 1}}'])
def test_with_a_damaged_record_nothing_is_replaced(folder, release, record):
    before = contents(folder)
    (folder / RECORD).write_text(record)
    release("Second")
    assert hand_out(folder)[0].startswith(Outcome.UNKNOWN.value)
    assert all((folder / name).read_bytes() == before[Path(name)] for name in LESSONS[:3])


def test_an_edition_for_students_does_not_replace_lessons_with_speaker_notes(folder, release):
    release("Without the notes", 'title = "Week 9"')
    assert hand_out(folder)[1].startswith(Outcome.OTHER_EDITION.value)
    assert "First" in (folder / NAME).read_text() and (folder / BESIDE).exists()


@pytest.mark.parametrize("from_zip", [False, True])
def test_an_instructors_next_edition_brings_its_new_lessons_and_files(tmp_path, release, from_zip):
    folder = tmp_path / "student"
    originals = release("First", f'notebooks = ["{NAME}"]\nfiles = ["a.csv"]')
    (originals / "a.csv").write_text("1")
    if from_zip:
        (originals / LESSONS[0]).unlink()
        shutil.copytree(originals, folder)
        (folder / RECORD).write_bytes(as_bytes(record_of_edition(originals)))
    else:
        hand_out(folder)
    release("Second", f'notebooks = ["{NAME}", "{LESSONS[2]}"]\nfiles = ["a.csv", "data"]')
    (originals / "data").mkdir()
    for name in "a.csv", "data/b.csv":
        (originals / name).write_text("2")
    hand_out(folder)
    (originals / LESSONS[0]).unlink()
    assert contents(originals).items() <= contents(folder).items()


def upgrade_with_a_kill(originals, start, moment):
    """The folder after a killed command and a whole one, or None if the command ends before this moment."""
    folder = Path(shutil.copytree(start, start.with_name(f"killed at {moment}")))
    result = subprocess.run([sys.executable, "-c", KILLED, originals, folder, str(moment)])
    if result.returncode == 0:
        return None
    assert result.returncode == 9
    for path in listed(folder):
        nbformat.read(path, 4)
    hand_out(folder)
    return contents(folder)


def test_a_kill_at_any_moment_loses_nothing(folder, release):
    saved = [change(folder / NAME, write_code), change(folder / LESSONS[0], run_and_save)]
    originals = release("Second")
    whole = Path(shutil.copytree(folder, folder.with_name("whole")))
    hand_out(whole)
    assert set(saved) <= set(contents(whole).values())
    for moment in count():
        if (after := upgrade_with_a_kill(originals, folder, moment)) is None:
            break
        assert after == contents(whole), moment
    assert moment == 12


@pytest.mark.parametrize("version", ["a72fbcd", "ece1308"])
def test_a_folder_from_an_earlier_release(tmp_path, version):
    """Those releases kept no record."""
    folder = tmp_path / "mine"
    folder.mkdir()
    for name, sources in json.loads((RELEASES / f"{version}.json").read_bytes()).items():
        nbformat.write(
            new_notebook(cells=list(map(new_code_cell, sources))), folder / f"{Path(name).stem}.ipynb"
        )
    (folder / "course.toml").write_text('title = "Mine"')
    before = contents(folder)
    killed = [upgrade_with_a_kill(ORIGINALS, folder, moment) for moment in (0, 7, 12)]
    assert any(line.startswith(Outcome.UNKNOWN.value) for line in hand_out(folder))
    after = contents(folder)
    assert killed == [after] * 3 and before.items() <= after.items()
    assert {(ORIGINALS / name).read_bytes() for name in LESSONS} <= set(after.values())
    assert hand_out(folder) == []


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only some users make symbolic links")
def test_a_link_stays_a_link(folder, release):
    (folder / NAME).rename(folder.with_name("elsewhere.ipynb"))
    (folder / NAME).symlink_to(folder.with_name("elsewhere.ipynb"))
    assert hand_out(folder) == []
    release("Second")
    hand_out(folder)
    assert (folder / NAME).is_symlink() and "First" in (folder / NAME).read_text()
