"""A new release reaches a course folder, and no work in that folder is lost."""

import errno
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

from lecture_lib.course import copies, releases
from lecture_lib.course.copies import FAILED, hand_out, notice_of_updates
from lecture_lib.course.folder import Course, listed
from lecture_lib.course.notebooks import LESSONS, ORIGINALS, find, notebooks_around
from lecture_lib.course.record import RECORD, as_bytes
from lecture_lib.course.releases import installed_release
from lecture_lib.course.updating import EARLIER, Outcome
from svm_lecture.edition.selection import default_notebooks
from svm_lecture.site.bundle import record_of_edition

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

    def release(text, settings=None, version=None):
        if version:
            monkeypatch.setattr(releases, "version", lambda package: version)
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


@pytest.mark.parametrize("missed", [["Second"], ["Second", "Third"]])
def test_a_correction_is_offered_after_an_open_notebook_was_saved_over_it(folder, release, missed):
    first = (folder / NAME).read_bytes()
    in_the_editor = change(folder / NAME, write_code)
    (folder / NAME).write_bytes(first)  # the edit is not saved yet
    for text in missed:
        originals = release(text)
        hand_out(folder)
    shutil.rmtree(folder / EARLIER)
    (folder / NAME).write_bytes(in_the_editor)
    assert notice_of_updates(folder)
    assert hand_out(folder)[0] == f"{Outcome.EDITED.value}\n  {NAME}: {BESIDE}"
    assert (folder / NAME).read_bytes() == in_the_editor
    assert (folder / BESIDE).read_bytes() == (originals / NAME).read_bytes()
    (folder / BESIDE).unlink()
    assert hand_out(folder) == []


def test_work_in_the_corrected_notebook_brings_no_new_version(folder, release):
    release("Second")
    hand_out(folder)
    change(folder / NAME, write_code)
    assert hand_out(folder) == notice_of_updates(folder) == []


@pytest.mark.parametrize(("work", "place"), [(write_code, "new-version-2"), (run_and_save, "new-version")])
def test_a_correction_is_offered_after_an_open_new_version_was_saved_over_it(folder, release, work, place):
    change(folder / NAME, write_code)
    release("Second")
    hand_out(folder)
    in_the_editor = change(Path(shutil.copy(folder / BESIDE, folder.parent)), work)
    release("Third")
    hand_out(folder)
    (folder / BESIDE).write_bytes(in_the_editor)
    hand_out(folder)
    assert "Third" in (folder / f"01_regularization.{place}.ipynb").read_text()
    assert in_the_editor in contents(folder).values() and hand_out(folder) == []


def test_a_corrected_module_is_offered_after_an_editor_saved_over_it(tmp_path, release):
    for text in "First", "Second":
        (release(text, 'files = ["helpers.py"]') / "helpers.py").write_text(text)
        hand_out(tmp_path / "mine")
    (tmp_path / "mine" / "helpers.py").write_text("First, and my work")
    hand_out(tmp_path / "mine")
    assert (tmp_path / "mine" / "helpers.new-version.py").read_text() == "Second"


EDITIONS = ('title = "Week 9"', "2.1.0+course.20270101090000", "2.0.0+course.20270102080000")
VERSIONS = (None, "2.9.0", "2.10.0")


@pytest.mark.parametrize(
    ("settings", "older", "newer", "is_known"),
    [(*EDITIONS, True), (*EDITIONS, False), (*VERSIONS, False), (None, "2.0.0", "2.0.0", True)],
)
def test_an_older_release_downgrades_nothing(tmp_path, release, settings, older, newer, is_known):
    folder = tmp_path / "mine"
    if is_known:
        release("Older", settings, older)
        hand_out(folder)
    release("Newer", settings, newer)
    hand_out(folder)
    change(folder / NAME, write_code)
    before = contents(folder)
    release("Older", settings, older)
    (message,) = hand_out(folder)
    assert message.startswith(Outcome.OLDER.value) and contents(folder) == before
    assert notice_of_updates(folder) == []
    release("Newer", settings, newer)
    assert hand_out(folder) == []


def test_a_later_release_can_take_a_correction_back(folder, release):
    change(folder / NAME, write_code)
    for text, version in ("Second", "98"), ("First", "99"):
        release(text, version=version)
        hand_out(folder)
        assert text in (folder / LESSONS[0]).read_text() and text in (folder / BESIDE).read_text()


def test_whoever_goes_back_to_an_older_file_is_offered_the_newer_one_again(folder, release):
    release("Newer", version="99")
    hand_out(folder)
    release("Older", version="98")
    (folder / NAME).unlink()
    hand_out(folder)
    assert b"Older" in change(folder / NAME, write_code)
    release("Newer", version="99")
    hand_out(folder)
    assert "Newer" in (folder / BESIDE).read_text()


def test_a_disk_that_fills_at_any_moment_gives_a_warning_and_loses_nothing(folder, release, monkeypatch):
    saved = {change(folder / NAME, write_code), change(folder / LESSONS[0], run_and_save)}
    (folder / LESSONS[2]).unlink()
    release("Second")
    whole = Path(shutil.copytree(folder, folder.with_name("whole")))
    hand_out(whole)
    write_bytes = Path.write_bytes
    for room in range(6):
        writes = count()

        def write_while_there_is_room(path, content, writes=writes, room=room):
            if next(writes) >= room:
                write_bytes(path, content[:9])
                raise OSError(errno.ENOSPC, "No space left on device")
            write_bytes(path, content)

        full = Path(shutil.copytree(folder, folder.with_name(f"full at {room}")))
        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", write_while_there_is_room)
            warning = hand_out(full)[-1]
        assert warning.startswith(FAILED) and "No space left" in warning
        assert saved <= set(contents(full).values())
        hand_out(full)
        assert contents(full) == contents(whole), room


def test_one_file_that_fails_does_not_stop_the_others(folder, release):
    (folder / EARLIER).touch()
    (folder / LESSONS[2]).unlink()
    release("Second")
    added, warning = hand_out(folder)
    assert LESSONS[2] in added and NAME in warning and "First" in (folder / NAME).read_text()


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
        (folder / RECORD).write_bytes(as_bytes(record_of_edition(originals, installed_release(originals))))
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
    assert moment == 16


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
