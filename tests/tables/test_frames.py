"""A DataFrame gives the same table as its file."""

import numpy as np
import pandas as pd
import pytest

from lecture_lib import TableError, load_table
from lecture_lib.tables import limits
from tests.tables.writing import FILES


@pytest.mark.parametrize("name", ["same_clean", "text_column", "missing_value", "genotypes", "hashtags"])
@pytest.mark.parametrize("types", [lambda frame: frame, pd.DataFrame.convert_dtypes])
def test_a_frame_gives_the_table_of_its_file(name, types):
    path = FILES / f"{name}.csv"
    frame = types(pd.read_csv(path))
    before = frame.copy()
    table, expected = load_table(frame), load_table(path)
    assert (table.X.tolist(), table.y.tolist()) == (expected.X.tolist(), expected.y.tolist())
    assert (table.feature_names, table.class_names) == (expected.feature_names, expected.class_names)
    assert load_table(frame, like=expected).X.tolist() == expected.X.tolist()
    assert frame.equals(before)


def test_nothing_is_guessed_about_the_header_the_comments_or_the_numbers():
    values = [1.125, 1e-30, 0.1 + 0.2, 2e21]
    frame = pd.DataFrame({2019: values, "tag": pd.Categorical(["# a", "b"] * 2), "y": [True, False] * 2})
    table = load_table(frame)
    assert table.feature_names == ["2019", "tag=# a", "tag=b"]
    assert (table.X[:, 0].tolist(), table.y.tolist()) == (values, [1, -1] * 2)


def test_the_arguments_apply_and_a_named_index_is_mentioned():
    frame = pd.DataFrame({"name": list("abcd"), "who": [1, 1, 2, 2], "y": list("pqrp"), "x": [1, -9, 3, 4]})
    table = load_table(frame.set_index("name"), label="y", positive="p", groups="who", missing=-9)
    assert (table.X.tolist(), table.y.tolist()) == ([[1], [3], [4]], [1, -1, 1])
    assert table.groups[1] == table.groups[2] != table.groups[0]
    assert "frame.reset_index()" in repr(table)


def test_bad_frames_are_refused(monkeypatch):
    for frame, message in (
        (pd.DataFrame(), "no rows"),
        (pd.DataFrame({"y": [0, 1]}), "No column is left"),
        (pd.DataFrame({"x": [1, np.inf], "y": [0, 1]}), "Row 2, column 'x': 'inf' is infinite"),
    ):
        with pytest.raises(TableError, match=f"^DataFrame: .*{message}"):
            load_table(frame)
    monkeypatch.setattr(limits, "MAX_CELLS", 10)
    with pytest.raises(TableError, match="over the limit"):
        load_table(pd.DataFrame(np.eye(4)))
