import nbformat
import pytest

from lecture_lib.course.faults import Refusal
from svm_lecture.site.publishing import check_destination, publish
from tests.course.exporting import export


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text()
        for path in folder.rglob("[!.]*")
        if path.is_file()
    }


@pytest.fixture
def put(tmp_path):
    def put(**files):
        (tmp_path / "new").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "new" / name).write_text(text)
        publish(tmp_path / "new", tmp_path / "out")
        return tmp_path / "out"

    return put


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(Refusal, match="holds other files"):
        check_destination(tmp_path)


def test_a_new_export_replaces_only_what_the_last_one_wrote(put):
    out = put(index="1", stale="1", edited="1")
    (out / "CNAME").write_text("mine")
    (out / "edited").write_text("mine")
    assert contents(put(index="2")) == {"index": "2", "CNAME": "mine", "edited": "mine"}


def test_an_edited_file_is_never_overwritten(put):
    out = put(index="1", notebook="1")
    (out / "notebook").write_text("mine")
    with pytest.raises(Refusal, match="notebook was changed"):
        check_destination(out)
    with pytest.raises(Refusal, match="notebook was changed"):
        put(index="2", notebook="2")
    assert contents(out) == {"index": "1", "notebook": "mine"}


def test_a_failed_export_leaves_the_earlier_one_whole(put, tmp_path):
    out = put(index="1")
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), tmp_path / "bad.ipynb"
    )
    with pytest.raises(Refusal, match="bad.ipynb failed.*ZeroDivisionError"):
        export(out, [tmp_path / "bad.ipynb"])
    assert contents(out) == {"index": "1"}
    assert sorted(path.name for path in out.iterdir()) == [".svm-lecture-site", "index"]
