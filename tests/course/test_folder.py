"""The course folder and its course.toml."""

import os

import pytest

from lecture_lib.course import notebooks
from lecture_lib.course.copies import hand_out
from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import Course, listed, read_course
from lecture_lib.course.notebooks import LESSONS, course_folder, first_notebook, notebooks_around
from svm_lecture.edition.selection import default_notebooks, describe_selection
from svm_lecture.logo import logo_file

SETTINGS = """title = "Semaine 9 · <Révision> \\"A\\""
introduction = 'The margin is $1/\\|w\\|$.'
notebooks = ["week9.ipynb", "01_regularization.ipynb"]
files = ["data/a b.csv"]
"""


def course_with(folder, text, encoding="utf-8"):
    (folder / "course.toml").write_bytes(text.encode(encoding))
    return read_course(folder)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SETTINGS, "utf-8"),
        (SETTINGS.replace("\n", "\r\n"), "utf-8-sig"),
        (SETTINGS.replace('"data/a b.csv"', "'.\\data\\a b.csv', 'data/a b.csv'"), "utf-8"),
    ],
)
def test_the_settings_as_people_save_them(tmp_path, text, encoding):
    expected = Course(
        tmp_path,
        'Semaine 9 · <Révision> "A"',
        r"The margin is $1/\|w\|$.",
        ("week9.ipynb", "01_regularization.ipynb"),
        ("data/a b.csv",),
    )
    assert course_with(tmp_path, text, encoding) == expected
    assert course_with(tmp_path, expected.as_toml()) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "x"', "unknown key 'titel'"),
        ("title = 9", "title must be a text"),
        ("title = “Week 9”", "line 1.*straight quotation marks"),
        ('files = "a.csv"', "files must be a list"),
        ('files = ["../a.csv"]', "not inside its folder"),
        ('files = ["/etc/a.csv"]', "not inside its folder"),
        ("files = ['C:\\a.csv']", "not inside its folder"),
        ('files = ["."]', "not inside its folder"),
        ('notebooks = ["01"]', "name of an .ipynb file"),
        ("notebooks = []", "is empty"),
        ('address = "example.org/ml"', "address must have the form"),
        ('address = "https://example.org/a b"', "address must have the form"),
        ('address = "https://example.org"\nrepository = "ml"', "repository must have the form"),
        ('repository = "a/b"', "a repository but no address"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, text, message):
    with pytest.raises(Refusal, match=message):
        course_with(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    with pytest.raises(Refusal, match="Save it again as UTF-8"):
        course_with(tmp_path, SETTINGS, encoding)


def test_a_listed_folder_gives_its_visible_files(tmp_path):
    for name in ("data/a.csv", "data/more/b.csv", "data/.secret", "data/__pycache__/c.pyc", "other.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert course_with(tmp_path, 'files = ["data/"]').file_names() == ["data/a.csv", "data/more/b.csv"]


def test_a_listed_folder_does_not_give_backup_and_lock_files(tmp_path):
    by_products = {"a.csv~", "#a.csv#", "~$a.xlsx", "a.CSV.BAK", "a.py.orig", "a.swp", "Thumbs.db"}
    (tmp_path / "data").mkdir()
    for name in ("a.csv", "wanted.bak", *by_products):
        (tmp_path / "data" / name).touch()
    course = course_with(tmp_path, 'files = ["data", "data/wanted.bak"]')
    assert course.file_names() == ["data/a.csv", "data/wanted.bak"]
    assert course.skipped_files().keys() == {f"data/{name}" for name in by_products}


@pytest.mark.skipif(os.name == "nt", reason="Windows lets only some users make symbolic links")
def test_a_link_is_followed_only_if_it_is_listed_by_name(tmp_path):
    data = tmp_path / "course" / "data"
    data.mkdir(parents=True)
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "marks.csv").touch()
    targets = {"file": "../../private/marks.csv", "folder": "../../private", "broken": "lost", "loop": "loop"}
    for name, target in targets.items():
        (data / name).symlink_to(target)
    course = course_with(data.parent, 'files = ["data"]')
    assert course.file_names() == []
    assert {f"  data/{name} is a link to another place." for name in targets} < set(
        describe_selection(course, [])
    )

    course = course_with(data.parent, 'files = ["data", "data/folder"]')
    assert course.file_names() == ["data/folder/marks.csv"]
    assert "data/folder" not in course.skipped_files()
    assert f"so {tmp_path / 'private'} is published" in describe_selection(course, [])[-1]


def test_the_list_of_lessons_is_complete():
    assert tuple(path.name for path in listed(notebooks.ORIGINALS)) == LESSONS


def test_only_the_lessons_are_published_by_default_even_in_a_clone(tmp_path, monkeypatch):
    monkeypatch.setattr(notebooks, "ORIGINALS", tmp_path)
    others = ["01_exam.ipynb", "01_regularization-Copy1.ipynb", "exam_SOLUTIONS.ipynb"]
    for name in others:
        (tmp_path / name).touch()
    with pytest.raises(Refusal, match="(?s)none of the original lessons.*exam_SOLUTIONS"):
        default_notebooks(Course(tmp_path))
    lesson = tmp_path / "01_regularization.ipynb"
    lesson.touch()
    assert default_notebooks(Course(tmp_path)) == [lesson] == [notebooks.find("01", tmp_path)]
    (report,) = describe_selection(Course(tmp_path), [lesson])
    assert report.splitlines()[1:-1] == [f"  {name}" for name in others]
    assert default_notebooks(course_with(tmp_path, 'notebooks = ["01_exam.ipynb"]')) == [tmp_path / others[0]]


def test_the_commands_follow_the_listed_notebooks(tmp_path):
    course_with(tmp_path, SETTINGS)
    (tmp_path / "week9.ipynb").touch()
    hand_out(tmp_path)
    assert [path.name for path in listed(tmp_path)] == ["01_regularization.ipynb", "week9.ipynb"]
    assert first_notebook(tmp_path).name == "week9.ipynb"
    assert notebooks_around(tmp_path, "week9.ipynb") == ([], ["01_regularization.ipynb"])
    assert notebooks_around(tmp_path, "01_regularization.ipynb") == (["week9.ipynb"], [])
    (tmp_path / "01_regularization.ipynb").write_text("edited")
    assert hand_out(tmp_path) == []


@pytest.mark.parametrize("ending", ["", "/", "/index.html "])
def test_an_address_and_a_repository_as_people_paste_them(tmp_path, ending):
    text = f'address = "https://example.org/ml{ending}"\nrepository = "https://github.com/a/b.git"'
    course = course_with(tmp_path, text)
    assert (course.address, course.repository) == ("https://example.org/ml/", "a/b")


def test_the_default_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert course_folder(None) == notebooks.ORIGINALS
    monkeypatch.setattr(notebooks, "IN_CHECKOUT", False)
    assert course_folder(None) == tmp_path / "svm-lecture"
    (tmp_path / "course.toml").touch()
    assert course_folder(None) == tmp_path


def test_an_author_and_a_logo(tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "Crest.PNG").touch()
    course = course_with(tmp_path, "author = 'Department of <Statistics>'\nlogo = '.\\art\\Crest.PNG'")
    assert course.author == "Department of <Statistics>"
    assert logo_file(course) == tmp_path / "art" / "Crest.PNG"
    assert logo_file(Course(tmp_path)) is None


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("crest.png", "it is not in"),
        ("crest.pdf", "ends in one of"),
        ("../crest.png", "not inside its folder"),
    ],
)
def test_a_logo_that_cannot_be_shown_is_refused(tmp_path, name, message):
    with pytest.raises(Refusal, match=message):
        logo_file(course_with(tmp_path, f"logo = '{name}'"))
