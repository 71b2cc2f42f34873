"""The upload button, and what a `Table` offers once it is read."""

from pathlib import Path

import numpy as np
import pytest

from lecture_lib import Points
from lecture_lib.tables import limits
from lecture_lib.tables.loading import Table, TableError, load_table
from lecture_lib.tables.upload import Upload, upload_button
from tests.tables.results import ENCODINGS
from tests.tables.uploading import send

FILES = Path(__file__).parent / "files"
CLEAN = load_table(FILES / "same_clean.csv")


@pytest.fixture
def upload():
    return Upload()


@pytest.mark.parametrize("path", sorted(FILES.glob("same_*")), ids=lambda path: path.name)
def test_an_upload_reads_as_the_file_does(upload, path):
    options = ENCODINGS.get(path.name, {})
    upload.boxes["encoding"].value = options.get("encoding", "")
    send(upload, path.name, path.read_bytes())
    assert repr(upload.table) == repr(load_table(path, **options))
    assert np.array_equal(upload.table.X, CLEAN.X) and "6 rows, 2 features" in upload.account.value


def test_nothing_is_written(upload, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text("precious")
    send(upload, "mine.csv", (FILES / "same_clean.csv").read_bytes())
    assert len(upload.table.y) == 6
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.csv", "precious")]


@pytest.mark.parametrize("label", ["kind", " KIND ", "'kind'", "0", "-2"])
def test_the_boxes_cure_an_error(upload, label):
    send(upload, "a.csv", b"kind,size\na,1.5\nb,2.5\nc,3.5\na,4.5\nb,5.5\nc,6.5\n")
    assert "does not look like classes" in upload.account.value
    upload.boxes["label"].value = label
    assert "has 3 classes" in upload.account.value
    with pytest.raises(TableError, match="has 3 classes"):
        _ = upload.table
    upload.boxes["positive"].value = '"B"'
    assert upload.table.y.tolist() == [-1, 1, -1] * 2 and "run the cells below" in upload.account.value


def test_a_name_that_is_a_number_comes_before_a_position(upload):
    send(upload, "a.csv", b"size,0,weight\n1.5,no,3.5\n2.5,yes,4.5\n3.5,no,3.5\n4.5,yes,4.5\n")
    upload.boxes["label"].value = "0"
    assert upload.table.feature_names == ["size", "weight"]


@pytest.mark.parametrize("label", ["", "<i>nowhere"])
def test_the_account_and_the_error_are_text(upload, label):
    upload.boxes["label"].value = label
    send(upload, "<u>.csv", b"<b>$x$,y\n1,<i>\n2,&\n3,<i>\n4,&\n")
    inside = upload.account.value.split(">", 1)[1].removesuffix("</pre>")
    assert upload.account.value.startswith("<pre") and "&lt;b&gt;$x$" in inside and "<" not in inside


@pytest.mark.parametrize(
    "content, message", [(b"", "empty"), (b"PK\x03\x04 cut short", "xlsx"), (b"1,a\n" * 99, "limit")]
)
def test_a_bad_file_does_not_leave_the_last_one_in_use(upload, monkeypatch, content, message):
    monkeypatch.setattr(limits, "MAX_BYTES", 300)
    send(upload, "good.csv", (FILES / "same_clean.csv").read_bytes())
    send(upload, "bad.csv", content)
    assert message in upload.account.value
    with pytest.raises(TableError, match=f"^bad.csv: .*{message}"):
        _ = upload.table


@pytest.mark.parametrize(
    ("size", "message"), [(14_000_000, "14 MB.*10 MB.*load_table"), (90, "could not read")]
)
def test_a_file_that_the_browser_did_not_send(upload, size, message):
    send(upload, "good.csv", (FILES / "same_clean.csv").read_bytes())
    send(upload, "bad.csv", b"", size)
    with pytest.raises(TableError, match=f"^bad.csv: .*{message}"):
        _ = upload.table


@pytest.mark.parametrize("typed", ["dose", '"dose"', 'drop="dose"', "drop=['dose']", "1"])
def test_a_suggestion_can_be_copied_into_its_box(upload, typed):
    send(upload, "a.csv", (FILES / "empty_for_one_class.csv").read_bytes())
    assert "type the value in the box" in upload.account.value
    upload.boxes["drop"].value = typed
    assert upload.table.feature_names == ["age"] and "in the box" not in upload.account.value


def test_forgetting(upload):
    upload.boxes["positive"].value = "no"
    upload.boxes["drop"].value = "width"
    send(upload, "a.csv", (FILES / "same_clean.csv").read_bytes())
    upload.forget.click()
    assert upload.table is None and "No file" in upload.account.value
    assert upload.boxes["positive"].value == upload.boxes["drop"].value == ""


def test_the_button_is_always_the_same_and_so_is_its_text():
    assert upload_button() is upload_button()
    assert Upload()._repr_mimebundle_()["text/plain"] == "<Upload button: run the notebook to use it>"


def test_columns_come_in_the_order_asked():
    frame = CLEAN.columns("width", "length")
    assert list(frame) == ["width", "length"] and np.array_equal(frame, CLEAN.X[:, ::-1])
    with pytest.raises(TableError, match="no feature 'lenght'. Did you mean 'length'"):
        CLEAN.columns("width", "lenght")


def test_selected_features_keep_their_labels():
    part = CLEAN.select("width", "length")
    assert part.feature_names == ["width", "length"] and np.array_equal(part.X, CLEAN.X[:, ::-1])
    assert part.class_names == CLEAN.class_names and np.array_equal(part.y, CLEAN.y)


def test_a_panel_says_what_is_wrong_with_a_table():
    with pytest.raises(ValueError, match=r"the table has 1\. .* table\.select"):
        Points(CLEAN.select("width"))
    with pytest.raises(ValueError, match="without y"):
        Points(CLEAN, CLEAN.y)


def test_too_few_rows_is_a_plain_message():
    CLEAN.require(per_class=3)
    with pytest.raises(TableError, match="'yes' has 3 rows.*at least 4.*Add rows") as caught:
        CLEAN.require(per_class=4)
    assert caught.value._render_traceback_() == [str(caught.value)]


def test_a_class_too_rare_for_the_sample_names_a_size_that_works():
    table = Table(np.zeros((7000, 1)), [-1] * 30 + [1] * 6970, ["x"], ["rare", "common"])
    with pytest.raises(TableError, match="'rare' has 4 rows.*whole table has 30. Sample 2,334 rows"):
        table.sample(1000).require(per_class=10)
    table.sample(2334).require(per_class=10)
