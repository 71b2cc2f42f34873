"""The column that groups= names."""

import pytest

from lecture_lib import TableError, load_table, upload_button
from tests.tables.uploading import send

ROWS = [f"{k}.5,{'ab'[k % 2]},P{k // 2}" for k in range(12)]


@pytest.fixture
def path(tmp_path):
    rows = ["x,kind,person_id", "?,a,P7", "1.25,,P8", *ROWS, "20,a,", "21,b,"]
    (tmp_path / "visits.csv").write_text("\n".join(rows))
    return tmp_path / "visits.csv"


def test_the_groups_follow_the_rows_that_are_kept_and_are_neither_feature_nor_label(path):
    table = load_table(path, groups="person_id")
    assert table.feature_names == ["x"] and table.class_names == ("a", "b")
    members = {tuple(table.X[table.groups == group, 0]) for group in table.groups}
    assert members == {(k + 0.5, k + 1.5) for k in range(0, 12, 2)} | {(20,), (21,)}
    assert "'person_id' gives 8 groups" in repr(table)
    assert list(table.select("x").groups) == list(table.groups)
    sample = table.sample(6)
    assert (
        dict(zip(sample.X[:, 0], sample.groups, strict=True)).items()
        <= dict(zip(table.X[:, 0], table.groups, strict=True)).items()
    )


def test_an_identifier_that_repeats_is_suggested(path):
    assert 'pass groups="person_id"' in repr(load_table(path, label="kind"))


@pytest.mark.parametrize(
    "options, message",
    [
        ({"groups": "nobody"}, "does not pick one column"),
        ({"groups": 1, "label": 1}, "names the label column"),
    ],
)
def test_a_wrong_column_is_refused(path, options, message):
    with pytest.raises(TableError, match=message):
        load_table(path, **options)


def test_the_upload_button_has_a_box_for_it(path):
    upload = upload_button()
    send(upload, path.name, path.read_bytes())
    upload.boxes["groups"].value = 'groups="person_id"'
    groups = upload.table.groups
    upload.forget.click()
    assert list(groups) == list(load_table(path, groups=2).groups)


def test_each_row_with_a_code_for_a_missing_value_is_a_group_of_its_own(load):
    table = load("x,who,y\n1,-999,a\n2,-999.0,b\n3,7,a\n4,7,b\n5,-999,a\n", groups="who", missing=-999)
    assert len(table.y) == 5 and len(set(table.groups)) == 4 and table.groups[2] == table.groups[3]
