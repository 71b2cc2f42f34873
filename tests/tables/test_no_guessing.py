"""Encodings, comments, spellings and codes: what is read, what is said, and the argument that changes it."""

import io

import numpy as np
import pytest

from lecture_lib import TableError, load_table
from lecture_lib.tables import limits
from tests.tables.writing import BODY, CLEAN, FILES, HEADER, X, Y, with_column


@pytest.mark.parametrize(
    ("saved_as", "named", "names"),
    [
        ("cp1252", "windows-1252", ["Länge", "€ (°C)"]),
        ("cp950", "big5", ["長度", "許功蓋"]),  # the second byte of each of these three is a backslash
        ("cp936", "gbk", ["长度", "重量"]),
        ("cp932", "shift_jis", ["長さ", "①表"]),
        ("cp1251", "Windows-1251", ["длина", "вес"]),
        ("utf-16-le", "utf-16", ["length", "width"]),
    ],
)
def test_another_encoding_is_refused_until_it_is_named(load, saved_as, named, names):
    data = f"{','.join(names)},y\n{BODY}".encode(saved_as)
    with pytest.raises(TableError, match="pass encoding="):
        load(data)
    table = load(data, encoding=named)
    assert (table.feature_names, table.X.tolist()) == (names, X)
    assert "Read the text in the encoding" in repr(table)


def test_a_byte_order_mark_takes_precedence(load):
    assert load(f"長度,b,y\n{BODY}".encode("utf-8-sig"), encoding="big5").feature_names == ["長度", "b"]


def test_an_unknown_encoding_gets_the_usual_names(load):
    with pytest.raises(TableError, match="encoding='ANSI' is not a known name.*windows-1252"):
        load(CLEAN, encoding="ANSI")


@pytest.mark.parametrize("comment", ["# 9,9,no", "#9,9,no", "  # it's \"open", "#", "# a;b;c;d"])
@pytest.mark.parametrize("position", [0, 1, 4, 7])
def test_a_comment_is_skipped_wherever_it_is(load, comment, position):
    lines = CLEAN.splitlines()
    lines.insert(position, comment)
    table = load("\n".join(lines))
    assert (table.feature_names, table.X.tolist(), table.y.tolist()) == (["length", "width"], X, Y)
    assert f"Skipped row {position + 1}, because" in repr(table)


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
def test_the_header_of_savetxt_is_no_comment(load, delimiter):
    header = f"Measured in May\n{delimiter.join('aby')}\n{delimiter.join('991')}"
    np.savetxt(text := io.StringIO(), np.c_[X, Y], delimiter=delimiter, header=header)
    table = load(text.getvalue())
    assert (table.feature_names, table.X.tolist()) == (["a", "b"], X)
    assert "Skipped rows 1, 3, because" in repr(table)


def test_cells_that_begin_with_the_comment_sign(load):
    assert load(with_column("# of rooms", [3, 1, 4, 1, 5, 9])).feature_names[0] == "# of rooms"
    assert load(with_column("#", range(1, 7))).X.tolist() == X
    assert load(with_column("c", ["#ff0000", "#00ff00"] * 3)).feature_names[:2] == ["c=#00ff00", "c=#ff0000"]
    assert "Dropped 1 row with a missing value" in repr(load(with_column("a", [1, "#DIV/0!", 7, 4, 1, 3])))
    assert load(with_column("note", ['"a\n# b"', *"cdefg"])).X.tolist() == X


def test_merged_spellings_are_reported_and_can_be_kept_apart(load):
    text = with_column("gene", ["AA", "Aa", "BB", "AA", "Aa", "BB"])
    assert "Merged spellings in gene: 'AA', 'Aa'.\n" in repr(load(text))
    assert 'pass categories="gene"' in repr(load(text))
    apart = load(text, categories="gene")
    assert apart.feature_names[:3] == ["gene=AA", "gene=Aa", "gene=BB"]
    assert "Merged" not in repr(apart)


def test_categories_keeps_the_spellings_of_the_label_apart(load):
    text = "a,y\n1,Aa\n5,aa\n2,Aa\n7,AA\n"
    table = load(text, categories="y", positive="aa")
    assert table.y.tolist() == [-1, 1, -1, -1]
    assert load("a,y\n4,aa\n1,AA\n", like=table).y.tolist() == [1, -1]


def test_na_can_be_a_category(load):
    table = load(with_column("region", ["NA", "EU", "", "NA", "NA", "NA"]), categories="region")
    assert table.feature_names[:3] == ["region=(missing)", "region=EU", "region=NA"]


@pytest.mark.parametrize(("cell", "code"), [("-999.0", -999), ("−999", "-999"), ("Unknown", "unknown")])
def test_a_code_is_found_in_any_spelling(load, cell, code):
    assert load(with_column("a", [1, cell, 7, 4, 1, 3]), missing=code).X[:, 1:].tolist() == [X[0], *X[2:]]


def test_a_word_among_numbers_gets_the_advice_on_missing(load):
    with pytest.raises(TableError, match=r'missing=\[-1, "unknown"\]'):
        load(with_column("a", [1, "unknown", 7, 4, -1, 3]), missing=-1)


def test_a_code_never_removes_one_of_the_two_classes(load):
    assert load("a,y\n0,1\n5,0\n2,1\n7,0\n", missing=0).y.tolist() == [-1, 1, -1]
    assert load("a,y\n3,9\n5,0\n2,1\n7,0\n", missing=9).y.tolist() == [-1, 1, -1]


def test_a_code_in_libsvm_format(load):
    text = "1 1:2\n-1 1:-999\n-1 1:3\n1 1:5\n"
    assert "missing=-999" in repr(load(text))
    assert load(text, missing=-999).X.tolist() == [[2], [3], [5]]


def test_an_ordinary_99_is_not_called_a_code(load):
    assert "missing=" not in repr(load(with_column("age", [20, 99, 70, 45, 81, 33])))


def test_like_follows_missing_and_categories(load):
    train = load(with_column("n", [1, 2, 3, 1, 2, 3]), categories="n", missing=-9)
    test = load(f"n,{HEADER}\n3,1,1,no\n1,-9,1,no\n2,5,5,yes\n", like=train)
    assert test.X.tolist() == [[0, 0, 1, 1, 1], [0, 1, 0, 5, 5]]


def test_like_a_selection_has_its_label_classes_and_features():
    path = FILES / "label_in_the_middle.csv"
    selection = load_table(path, label="sprouted", positive=0).select("shelf=b", "length")
    table = load_table(path, like=selection)
    assert (table.feature_names, table.class_names) == (["shelf=b", "length"], ("1", "0"))
    assert (table.X.tolist(), table.y.tolist()) == (selection.X.tolist(), selection.y.tolist())


def test_arff_with_any_quotation_marks_strings_and_accents(load):
    head = "@RELATION r\n@ATTRIBUTE 'my a' REAL\n@attribute w string\n@attribute y {n,j}\n@DATA\n"
    table = load(
        head + "1.234, 'a, b', n\n2,\"it's\",j % a remark\n3,'it\\'s',n\n4,grün,j\n?,grün,j\n5,grün,n\n"
    )
    assert table.feature_names == ["my a", "w=a, b", "w=grün", "w=it's"]
    assert table.X[:, 0].tolist() == [1.234, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("head", "rows"),
    [
        ("", "1,0\n2,1\n"),
        ("", "0 2:1\n1 2:2\n"),
        ("@relation r\n@attribute a real\n@attribute y real\n@data\n", "1,0\n2,1\n"),
    ],
    ids=["CSV", "LIBSVM", "ARFF"],
)
def test_rows_are_not_kept_before_the_size_is_checked(load, monkeypatch, head, rows):
    monkeypatch.setattr(limits, "MAX_CELLS", 100_000)
    # These steps keep rows, so a call to one of them fails.
    monkeypatch.setattr("lecture_lib.tables.arff._values", None)
    monkeypatch.setattr("lecture_lib.tables.libsvm._parse", None)
    monkeypatch.setattr("lecture_lib.tables.delimited.collect_rows", None)
    with pytest.raises(TableError, match="50,001 rows of 2 columns are over the limit"):
        load(head + rows * 30_000)


def test_one_column_of_decimal_commas_is_not_split_at_the_commas(load):
    text = (FILES / "genotypes.csv").read_text().replace(",", ";").replace(".", ",")
    assert load(text).X.tolist() == load_table(FILES / "genotypes.csv").X.tolist()


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("tags", [["#ad", "news", "news"], ["#ad", "#ad", "#fun"], ["#1", "other", "other"]])
def test_a_word_that_begins_with_the_comment_sign_is_data(load, tags, header):
    lines = with_column("topic", tags * 2).splitlines()[not header :]
    assert load("\n".join([*lines, "# a comment"])).X[:, -2:].tolist() == X


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("id_mm", [10, 12, 10, 14, 12, 16]),
        ("ID", [10.5, 12, 10, 14, 12, 16]),
        ("pipe id", [0.5, 1, 2, 0.75, 1, 3]),
        ("NO", [3, 1, 4, 6, 5, 2]),
    ],
)
def test_a_measurement_with_the_name_of_an_identifier_is_kept(load, name, values):
    assert load(with_column(name, values)).X[:, 0].tolist() == values
