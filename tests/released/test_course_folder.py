"""A course folder that a release wrote must still be understood. Never regenerate its files.

The folder 4a57e10 has the record that the command wrote for a new course folder, and one of its notebooks.
That notebook's name ends with .txt, so that pytest does not run it. Its course.toml lists every
heading of that release under [short].
"""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

from lecture_lib.course import copies
from lecture_lib.course.copies import hand_out
from lecture_lib.course.fingerprints import fingerprint
from lecture_lib.course.folder import read_course
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.course.record import RECORD, read_record
from lecture_lib.course.updating import EARLIER, Outcome
from svm_lecture.slides.arranging import slides_with

RELEASE = Path(__file__).with_name("4a57e10")
NAME = "10_glossary.ipynb"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    shutil.copyfile(RELEASE / RECORD, folder / RECORD)
    shutil.copyfile(RELEASE / "10_glossary.txt", folder / NAME)
    return folder


@pytest.fixture
def corrected(folder, tmp_path, monkeypatch):
    """The content of the notebook in a later release, which is installed."""
    installed = tmp_path / "installed"
    installed.mkdir()
    monkeypatch.setattr(copies, "ORIGINALS", installed)
    return add_cell(shutil.copyfile(folder / NAME, installed / NAME), "A correction")


def add_cell(path, text):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell(text))
    nbformat.write(notebook, path)
    return path.read_bytes()


def test_the_record_has_every_lesson_with_the_fingerprint_that_we_compute(folder):
    record = read_record(folder)
    assert len(record) == 12 and all(entry.is_our_copy for entry in record.values())
    assert list(record[NAME].versions) == [fingerprint(folder / NAME)]


def test_an_unchanged_notebook_is_updated_and_the_other_entries_stay(folder, corrected):
    before = read_record(folder)
    (message,) = hand_out(folder)
    assert message.startswith(Outcome.UPDATED.value) and (folder / NAME).read_bytes() == corrected
    assert read_record(folder) | {NAME: None} == before | {NAME: None}


def test_a_correction_that_the_release_lost_to_an_open_notebook_is_offered(folder, corrected):
    """That release replaced the notebook and recorded its new version. Then the editor saved the old one."""
    (folder / EARLIER).mkdir()
    shutil.copyfile(folder / NAME, folder / EARLIER / "10_glossary-0123abcd.ipynb")
    record = json.loads((folder / RECORD).read_bytes())
    record["files"][NAME]["versions"][fingerprint(copies.ORIGINALS / NAME)] = False
    (folder / RECORD).write_text(json.dumps(record))
    add_cell(folder / NAME, "My own words")
    assert hand_out(folder)[0].startswith(Outcome.EDITED.value)
    assert (folder / "10_glossary.new-version.ipynb").read_bytes() == corrected
    assert hand_out(folder) == []


def test_an_edited_notebook_stays(folder, corrected):
    mine = add_cell(folder / NAME, "My own words")
    assert hand_out(folder)[0].startswith(Outcome.EDITED.value)
    assert (folder / NAME).read_bytes() == mine
    assert (folder / "10_glossary.new-version.ipynb").read_bytes() == corrected


def test_every_heading_that_a_short_deck_could_list_still_chooses_a_slide():
    for name, headings in read_course(RELEASE).short.items():
        cells = nbformat.read(ORIGINALS / name, 4).cells
        assert slides_with(cells, headings)  # it refuses a heading that it does not know
