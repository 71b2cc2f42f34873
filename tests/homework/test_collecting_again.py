"""Late submissions, which need --force, and names that a spreadsheet could misread."""

import codecs
import csv

import pytest

from tests.homework.assignments import FIRST, nbgrader, zipped

CLASS = {"ada_1_11_problems.ipynb": "Ada's first", "bo_2_12_problems.ipynb": "Bo's first"}


@pytest.fixture
def course(new_course):
    return new_course(FIRST)


def collect(course, content, *options, name="class.zip"):
    archive = course / "downloaded" / FIRST.name / "archive"
    archive.mkdir(parents=True, exist_ok=True)
    (archive / name).write_bytes(content)
    return nbgrader(course, "zip_collect", FIRST.name, *options)


def repair(course, student):
    (course / "submitted" / student / FIRST.notebook).write_text(f"Repaired for {student}")


def texts(folder):
    """The text of each file, under its path without the name of the assignment."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {
        path.relative_to(folder).as_posix().replace(f"/{FIRST.name}", ""): path.read_text() for path in files
    }


def test_collecting_a_late_submission_loses_no_repair(course):
    collect(course, zipped(CLASS))
    repair(course, "ada_1")
    repair(course, "bo_2")
    later = {
        "ada_1_11_problems.ipynb": "Ada's first",
        "bo_LATE_2_13_problems.ipynb": "Bo's second",
        "cy_LATE_3_14_problems.ipynb": "Cy's first",
    }
    printed = collect(course, zipped(later), "--force")
    assert "other files for bo_2" in printed and "other files for ada_1" not in printed
    collect(course, zipped(later), "--force", name="class (1).zip")  # beside the other zip file
    assert texts(course / "submitted") == {
        "ada_1/problems.ipynb": "Repaired for ada_1",
        "bo_2/problems.ipynb": "Bo's second",
        "cy_3/problems.ipynb": "Cy's first",
    }
    assert texts(course / "replaced") == {"bo_2/1/problems.ipynb": "Repaired for bo_2"}


def test_a_folder_with_no_record_of_what_was_collected_loses_no_repair(course):
    for student, text in {"ada_1": "Repaired for ada_1", "bo_2": "Bo's first"}.items():
        (course / "submitted" / student / FIRST.name).mkdir(parents=True)
        (course / "submitted" / student / FIRST.notebook).write_text(text)
    collect(course, zipped(CLASS), "--force")
    assert sorted(texts(course / "submitted").values()) == sorted(CLASS.values())
    assert texts(course / "replaced") == {"ada_1/1/problems.ipynb": "Repaired for ada_1"}


def test_a_name_stays_text_in_a_spreadsheet(course):
    names = ["=1+1_1", "王小明_2", "XXXXXX_3"]
    content = zipped({f"{name}_assignsubmission_file/problems.ipynb": "" for name in names})
    collect(course, content.replace(b"XXXXXX", "李华".encode()))  # this name is not marked as UTF-8
    nbgrader(course, "export", "--to", "grades.csv", fails=True)
    marks = (course / "grades.csv").read_bytes()
    assert marks.startswith(codecs.BOM_UTF8)
    rows = csv.DictReader(marks.decode("utf-8-sig").splitlines())
    assert {row["student_id"] for row in rows} == {"'=1+1_1", "王小明_2", "李华_3"}
