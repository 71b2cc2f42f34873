"""`load_table` gives the same six rows however they were saved, and says what it did."""

import csv
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lecture_lib.tables import limits
from lecture_lib.tables.loading import Table, load_table
from lecture_lib.tables.numerals import is_gap, read_cells
from tests.tables.writing import (
    BODY,
    CLEAN,
    FILES,
    HEADER,
    ROWS,
    X,
    Y,
    archive,
    full_width,
    with_column,
    workbook,
)

ARFF = "@relation r\n@attribute length real\n@attribute width real\n@attribute passed {no,yes}\n@data\n"
ABOUT = [["About this file"], ["Author", "Ann"], ["Year", 2024], ["Rows", 6], ["Columns", 3]]
LEGEND = [["name", "unit"], ["length", "cm"], ["width", "cm"], ["passed", "yes or no"]]

SAME = {
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": "  " + CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "spaces under a title of three words": "Measurements week three\n" + CLEAN.replace(",", " "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "semicolons with no header": BODY.replace(",", ";").replace(".", ","),
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "prose above": "Week 3, by Ann, Bo, Cy, and Di\nDate:,2024-03-01\n\n" + CLEAN,
    "title and no header": "Week 3\n" + BODY,
    "units under the header": f"{HEADER}\ncm,cm,\n{BODY}",
    "note below": CLEAN + "\nMeasured by Ann\n",
    "total below": CLEAN + "Total,10.5,\n",
    "closing separators": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "numpy's header": "# " + CLEAN.replace(",", " "),
    "R's row names": HEADER + "\n" + "".join(f'"{i}",{row}\n' for i, row in enumerate(BODY.split(), 1)),
    "shuffled index": with_column("", [4, 0, 9, 2, 7, 1]),
    "index saved twice": with_column("Unnamed: 0", range(6)),
    "numeric id": with_column("Patient ID", [17, 4, 4, 90, 31, 8]),
    "dates": with_column("day", [f"{day} Jan 2024" for day in range(1, 7)]),
    "mostly empty column": with_column("extra", [1, "", "", "", "", ""]),
    "years for names": "2019,2020,passed\n" + BODY,
    "years over 0/1": "2019,2020,y\n" + BODY.replace("yes", "1").replace("no", "0"),
    "pandas' numbers for names": "0,1,2\n" + BODY.replace("yes", "1").replace("no", "0"),
    "label column named for a class": "length,width,yes\n" + BODY,
    "signs for labels": CLEAN.replace("yes", "+").replace(",no", ",-"),
    "signs in labels": CLEAN.replace("yes", "ER+").replace(",no", ",ER−"),
    "full-width digits": full_width(CLEAN),
    "full-width digits and commas": full_width(CLEAN).replace(",", "，"),
    "single quotes": "".join(",".join(f"'{cell}'" for cell in row) + "\n" for row in ROWS),
    "row counter": with_column("row_num", range(1, 7)),
    "row counter in the middle": "".join(
        f"{a},{i or 'Row No.'},{b},{c}\n" for i, (a, b, c) in enumerate(ROWS)
    ),
    "numbers and codes": with_column("ticket", [17599, "A/5 2", 3734, "PC 17", "C 70", 2631]),
    "very long cell": with_column("essay", ["word " * 50_000, *"bcdef"]),
    "thousands of empty cells in each row": CLEAN.replace("\n", "," * 80_000 + "\n"),
    "note beside": CLEAN.replace("0.0,no", "0.0,no,,check this"),
    "ARFF": "% one, two, three\n" + ARFF + BODY,
    "ARFF in capitals, with quotes": ARFF.upper().replace("LENGTH", "'a b'") + "% note\n\n" + BODY.upper(),
    "spellings of a number": CLEAN.replace("yes", "+10", 1).replace("yes", "10.0").replace(",no", ",9"),
    "None for a class": CLEAN.replace(",no", ",None"),
    "workbook, offset": workbook(Data=[["Week 3"], [], *([None, None, *row] for row in ROWS)]),
    "workbook, cover sheet": workbook(Cover=[["Week 3"]], Data=ROWS),
    "workbook, About sheet": workbook(About=ABOUT, Data=ROWS),
    "workbook, two sheets of text": workbook(About=ABOUT, Legend=LEGEND, Data=ROWS),
    "workbook, format far away": workbook({"XFD1": None, "A50000": None}, Data=ROWS),
    "workbook, note far away": workbook({"XFD1": "x"}, Data=ROWS),
    "workbook, note beside the header": workbook({"E1": "Measured by Ann"}, Data=ROWS),
    "workbook, means beside": workbook({"F2": "mean", "G2": 5.7, "F9": "sd", "G9": 1.0}, Data=ROWS),
    "LIBSVM, unsorted": "".join(f"{label} 2:{b} qid:1 1:{a}\n" for a, b, label in ROWS[1:]),
    "LIBSVM, full-width": full_width("".join(f"{label} 1:{a} 2:{b}\n" for a, b, label in ROWS[1:])),
    "LIBSVM from 0, with words": "".join(f"{label} 0:{a} 1:{b}\n" for a, b, label in ROWS[1:]),
}


@pytest.mark.parametrize("kind", SAME)
def test_same_rows(load, kind):
    table = load(SAME[kind])
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)


REFUSED = {
    "empty": (" \n", "mine: The file is empty"),
    "header only": (HEADER, "no rows of data"),
    "one column": ("a\n1\n2\n", "only one column"),
    "typo": ("Title\n\n" + CLEAN.replace("4.75", "4.7S"), "Row 6, column 'length': '4.7S' is not a number"),
    "typo in a first row": (BODY.replace("4.5", "4.S"), "Row 1, column 'column 0': '4.S'"),
    "words in a first row": (CLEAN.replace("4.5,1.25", "low,n.d."), "Row 2, column 'length': 'low'"),
    "bounds in a first row": (CLEAN.replace("4.5,1.25,no", "<5,≤2,maybe"), "Row 2, column 'length': '<5'"),
    "bounds and no header": (BODY.replace("4.5,1.25", "<5,>1"), "Row 1, column 'column 0': '<5'"),
    "a bound above few values": ("<5,0\n" + "6,0\n7,1\n" * 4, "Row 1, column 'column 0': '<5'"),
    "a word and no header": ("red,trace,no\n" + "red,6,no\nblue,7,yes\n" * 3, "Row 1, column 'column 1'"),
    "repeated header": (CLEAN + CLEAN, "Row 8 repeats the header"),
    "the same bound several times": (
        with_column("a", ["<5", 6, "<5", 8, "<5", 9]),
        "Row 2, column 'a': '<5'",
    ),
    "a power": (CLEAN.replace("7.0", "10²"), "'10²' is not a number"),
    "very long typo": (
        CLEAN.replace("7.0", "x" * 200_000),
        "Row 6, column 'length': 'x{80}…' is not a number",
    ),
    "shifted row in a workbook": (workbook({"C3": 0, "D3": "no"}, A=ROWS), "Row 3 has 4 cells"),
    "long row among closing separators": (
        CLEAN.replace("\n", ",\n").replace("7.0", "7,0"),
        "Row 6 has 4 cells",
    ),
    "typo in the first of two sheets": (
        workbook({}, May=[*ROWS, ["x", 1, "no"]], June=ROWS * 9),
        "Row 8, column 'length'.*\nRead sheet 'May', not 'June'",
    ),
    "one line of many numbers": (
        ",".join(["1.5"] * 100_000),
        "Row 1 has 100,000 columns; the limit is 70,000",
    ),
    "endless line": ("1," * 3_000_000, "Row 1 is longer than the limit of 5,000,000 characters"),
    "ARFF cut short": ("@relation r\n@attribute a real\n", "has no line @data"),
    "sparse ARFF": (ARFF + "{0 4.5, 2 no}\n", "sparse form"),
    "ARFF row too short": (ARFF + "4.5,no\n", "has 2 values, but the file declares 3 attributes"),
    "ARFF with no rows": (ARFF, "no rows of data"),
    "LIBSVM index twice": ("1 1:2\n-1 2:1 1:3 2:4\n", "Row 2 .* only once"),
    "typo among 0 and 1": (with_column("smokes", [0, 1, "O", 1, 0, 1]), "Row 4, column 'smokes': 'O'"),
    "after a cell of two lines": (with_column("n", ['"a\nb"', *"cdefg"]).replace("7.0", "x"), "Row 7, col"),
    "workbook typo": (workbook(A=[[], *ROWS, ["x", 1, "no"]]), "Row 9, column 'length': 'x'"),
    "infinity": (CLEAN.replace("7.0", "-Inf"), "Row 6, column 'length': '-Inf' is infinite"),
    "overflow": (CLEAN.replace("7.0", "1e999"), "Row 6, column 'length': '1e999' is infinite"),
    "mixed marks": (CLEAN.replace("7.0", '"7,0"'), "Row 6, column 'length': '7,0' has another decimal"),
    "open comma": ('a,y\n"1,234",0\n5,1\n', "Row 2, column 'a': '1,234' could have decimals or a thousands"),
    "open point": ("a;y\n5;0\n1.234;1\n", "Row 3, column 'a': '1.234' could have decimals or a thousands"),
    "open point beside commas": ("a;b;y\n1.234;0,5;0\n7;1;1\n", "'1.234' could have decimals or a thousands"),
    "open point between tabs": ("a\tb\ty\n1.234\t0,5\t0\n7\t1\t1\n", "'1.234' could have decimals"),
    "note next to a row": (workbook({"D3": "check this"}, Data=ROWS), "Row 3 .* Leave an empty column"),
    "long row": (CLEAN.replace("7.0", "7,0"), "Row 6 has 4 cells where the table has 3"),
    "short row": (CLEAN.replace("7.0,", ""), "Row 6 has 2 cells where the table has 3"),
    "bare decimal commas": (CLEAN.replace(".", ","), "Row 2 has 5 cells where the table has 3"),
    "open quote": (CLEAN.replace("7.0", '"7.0'), "Row 6 has a quotation mark"),
    "one class": (CLEAN.replace("yes", "no"), "only the class 'no'"),
    "three classes": ((FILES / "three_classes.csv").read_text(), "'no', 'retest', 'yes'.*positive="),
    "label first": ("".join(f"{c},{a},{b}\n" for a, b, c in ROWS), 'pass label="passed"'),
    "no features": ("id,y\n1,a\n2,b\n3,a\n", "(?s)No column is left.*Dropped id"),
    "no complete row": ("a,b,y\n1,,0\n,2,1\n", "Every row has a missing value: a in row 3, b in row 2"),
    "old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), r"save the file as \.xlsx.*DataFrame"),
    "other archive": (archive("data.csv", CLEAN), r"not an \.xlsx workbook"),
    "cut workbook": (workbook(A=ROWS)[:900], "damaged"),
    "binary": (bytes(range(256)) * 4, "not text"),
    "LIBSVM typo": ("# c\n1 1:2\n-1 1:x\n", "Row 3 is not in LIBSVM's format"),
    "LIBSVM NaN": ("1 1:2\n-1 1:nan\n", "Row 2 is not in LIBSVM's format"),
    "LIBSVM with no label": ("1 1:2\n1:3 2:1\n-1 1:1\n", "Row 2 has no label"),
    "LIBSVM, huge when dense": ("1 1:2\n-1 1000000000:1\n", "over the limit.*sample"),
    "LIBSVM index overflow": ("1 1:2\n-1 99999999999999999999:1\n", "Row 2 .* below two billion"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals(load, kind):
    content, message = REFUSED[kind]
    with pytest.raises(ValueError, match=message):
        load(content)


def test_account():
    assert repr(load_table(FILES / "text_column.csv")).splitlines() == [
        "text_column.csv: 6 rows, 3 features",
        "Features: colour=green, colour=red, length",
        "Positive class (+1): yes, 3 rows",
        "Negative class (-1): no, 3 rows",
        "Label: passed",
        "Encoded colour as 0/1 features: colour=green, colour=red.",
        "Dropped id: an index or identifier.",
    ]


@pytest.mark.parametrize("gap", ["NA", "", "n/a", "NaN", "?", "-", "NULL", "None", "#DIV/0!"])
def test_missing_value_drops_its_row_and_says_so(load, gap):
    table = load((FILES / "missing_value.csv").read_text().replace("NA", gap))
    assert table.X.tolist() == X[:2] + X[3:]
    assert "Dropped 1 row with a missing value: width in row 4." in repr(table)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("names", [["Länge", "geprüft"], ["año", "T (°C)"], ["€ <b>", "$µ$"]])
def test_names_survive(load, names, encoding):
    assert load(f"{','.join(names)},y\n{BODY * 200}".encode(encoding)).feature_names == names


@pytest.mark.parametrize(
    ("text", "first_row"),
    [
        ('a,y\n"1,234.5",0\n7,1\n', [1234.5]),
        ('a,b,y\n"1,234",0.5,0\n7,1,1\n', [1234, 0.5]),
        ("a;b;y\n1,234;0,5;0\n7;1;1\n", [1.234, 0.5]),
        ("a;b;y\n1.234,0;0,5;0\n7;1;1\n", [1234, 0.5]),
        ('a,b,y\n1.234,"0,5",0\n7,1,1\n', [1.234, 0.5]),
        ("a;y\n−1 234,5;0\n7;1\n".encode("utf-8-sig"), [-1234.5]),
        ("a,y\n1.234,0\n7,1\n", [1.234]),
        (workbook(A=[["a", "b", "y"], [1.234, "0,5", 0], [7, 1, 1]]), [1.234, 0.5]),
    ],
    ids=range(8),
)
def test_decimals_and_thousands(load, text, first_row):
    assert load(text).X[0].tolist() == first_row


def test_spellings_of_a_category_are_one_feature(load):
    table = load(with_column("c", ["grün", "GRÜN.", "gru\u0308n", "", "red", "Red"]))
    assert table.feature_names[:3] == ["c=(missing)", "c=grün", "c=red"]
    assert table.X[:, 1].tolist() == [1, 1, 1, 0, 0, 0]


@pytest.mark.parametrize("header", ["", "cap,smell,class\n"])
def test_table_of_words_keeps_every_row(load, header):
    assert load(header + "flat,foul,p\nbell,none,e\nflat,none,e\nbell,foul,p\n").y.tolist() == [1, -1, -1, 1]


def test_named_feature_that_counts_is_kept(load):
    assert load(with_column("dose", range(1, 7))).feature_names == ["dose", "length", "width"]


@pytest.mark.parametrize("cell", ["${}.50", "{} €", "{}%", "{} kg"])
def test_numbers_with_a_unit_say_what_to_remove(load, cell):
    table = load(with_column("a", [cell.format(i) for i in range(6)]))
    assert table.X.tolist() == X and "remove the unit" in repr(table)


def test_a_gap_in_arff_is_named_by_its_line(load):
    assert "width in row 9." in repr(load(ARFF + "% note\n" + BODY.replace(",1.5,", ",?,")))


def test_a_note_beside_the_table_is_reported(load):
    assert "to the right of the table in row 3." in repr(load(workbook({"E3": "check"}, A=ROWS)))


def test_a_format_far_away_does_not_count_towards_the_limit(load):
    assert len(load(workbook({"XFD1": None}, A=ROWS + ROWS[1:] * 120)).y) == 726


def test_the_limit_of_the_csv_module_is_restored(load):
    before = csv.field_size_limit(1000)
    load(CLEAN)
    assert csv.field_size_limit(before) == 1000


@pytest.mark.parametrize("header", [True, False])
def test_a_wide_file_with_the_label_in_the_middle(load, header):
    values = np.random.default_rng(0).normal(size=(6, 3000))
    frame = pd.DataFrame(values, columns=400 + np.arange(3000) / 2)
    frame.insert(1500, "passed", [row[-1] for row in ROWS[1:]])
    table = load(frame.to_csv(index=False, header=header), label=1500)
    assert np.array_equal(table.X, values) and table.y.tolist() == Y


@given(st.lists(st.text("0123456789.,+-e", min_size=1, max_size=7), min_size=1, max_size=3))
@example(["1,234", "5"])
@example(["-1.234e5", "012"])
@example(["0.234"])
@settings(max_examples=300)
def test_plain_numbers_follow_the_same_rules_as_all_others(cells):
    cells = [cell for cell in cells if not is_gap(cell)]
    plain = read_cells([*cells, "1000"])
    general = read_cells([*cells, "1 000"])
    assert set(plain.marks if plain else "") == set(general.marks if general else "")
    for mark in plain.marks if plain else "":
        assert np.array_equal(
            read_cells([*cells, "1000"], mark).values, read_cells([*cells, "1 000"], mark).values
        )


def test_repeated_names(load):
    text = "a,a,y\n" + BODY
    assert load(text).feature_names == ["a (column 0)", "a (column 1)"]
    with pytest.raises(ValueError, match="does not pick one column"):
        load(text, label="a")


def test_other_sheets_are_named(load):
    assert "Read sheet 'May', not 'June'" in repr(load(workbook(May=ROWS, June=ROWS)))


def test_libsvm_row_with_only_a_label(load):
    assert load("-1\n-1\n+1 2:3\n").X.tolist() == [[0, 0], [0, 0], [0, 3]]


@pytest.mark.parametrize("label", ["passed", " PASSED", 1, -2, np.int64(1)])
def test_label_by_name_or_position(load, label):
    table = load("".join(f"{a},{c},{b}\n" for a, b, c in ROWS), label=label)
    assert (table.X.tolist(), table.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"label": 3}, "from 0 to 2"), ({"label": "y"}, "'width', 'passed'"), ({"positive": 1}, "'no', 'yes'")],
)
def test_wrong_argument_lists_the_choices(load, options, message):
    with pytest.raises(ValueError, match=message):
        load(CLEAN, **options)


@pytest.mark.parametrize(("word", "positive"), [("no", "NO"), ("0", 0), ("1.0", "+1"), ("TRUE", True)])
def test_positive_as_number_or_text(load, word, positive):
    assert load(CLEAN.replace(",no", f",{word}"), positive=positive).y.tolist() == [-y for y in Y]


def test_one_against_the_rest():
    table = load_table(FILES / "three_classes.csv", positive="Retest")
    assert (table.y.tolist(), table.class_names) == ([-1] * 6 + [1, 1], ("not retest", "retest"))


def test_folder_and_missing_file(tmp_path):
    with pytest.raises(ValueError, match="is a folder"):
        load_table(tmp_path)
    with pytest.raises(FileNotFoundError, match=r"^gone\.csv: There is no such file"):
        load_table(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("limit", "value", "content", "message"),
    [
        ("MAX_BYTES", 50, CLEAN, "The file has"),
        ("MAX_BYTES", 5000, archive("xl/worksheets/sheet1.xml", " " * 6000), "unpacks to"),
        ("MAX_CELLS", 20, CLEAN, "cells"),
        ("MAX_CELLS", 20, workbook(A=ROWS), "cells"),
    ],
    ids=["bytes", "unpacked bytes", "cells", "workbook cells"],
)
def test_limits(load, monkeypatch, limit, value, content, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ValueError, match=f"{message}.*Take a sample"):
        load(content)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    rows=st.lists(st.lists(st.floats(-1e30, 1e30), min_size=2, max_size=2), min_size=3, max_size=8),
    dialect=st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")]),
    header=st.booleans(),
)
def test_what_pandas_writes_comes_back(tmp_path_factory, rows, dialect, header):
    rows = [[0.5, 0.25], *rows]  # This row settles the decimal mark.
    path = tmp_path_factory.mktemp("saved") / "table"
    frame = pd.DataFrame(rows, columns=["a", "b"]).assign(y=np.arange(len(rows)) % 2)
    frame.to_csv(path, sep=dialect[0], decimal=dialect[1], header=header, index=False)
    table = load_table(path)
    assert (table.X.tolist(), table.y.tolist()) == (rows, (2 * frame.y - 1).tolist())


@pytest.mark.parametrize(("positives", "kept"), [(200, 20), (1, 1), (999, 99)])
def test_sample(positives, kept):
    table = Table(np.arange(1000)[:, None], np.where(np.arange(1000) < positives, 1, -1), ["i"], ["a", "b"])
    sample = table.sample(100)
    assert (len(np.unique(sample.X)), np.sum(sample.y > 0)) == (100, kept)
    assert np.array_equal(sample.X[:, 0] < positives, sample.y > 0)
    assert np.array_equal(sample.X, table.sample(100).X)
    assert "stratified sample of 100 of the 1,000 rows" in repr(sample)
    assert table.sample(1000) is table


@pytest.mark.parametrize(
    ("features", "y", "message"),
    [(X, [0, 0, 0, 1, 1, 1], r"-1 and \+1"), (X[1:], Y, "a row for each"), ([[np.nan, 1]] * 6, Y, "NaN")],
)
def test_constructor_checks_its_arrays(features, y, message):
    with pytest.raises(ValueError, match=message):
        Table(features, y, ["a", "b"], ["no", "yes"])


@pytest.fixture
def reference():
    if not (folder := os.environ.get("LECTURE_REFERENCE_DATA")):
        pytest.skip("LECTURE_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.mark.parametrize(
    ("name", "options", "shape", "positives"),
    [
        ("heart_scale", {}, (270, 13), 120),
        ("svmguide1", {}, (3089, 4), 2000),
        ("svmguide1.t", {}, (4000, 4), 2000),
        ("esl_mixture.csv", {}, (200, 2), 100),
        ("usps_features.train", {"label": 0, "positive": 1}, (7291, 2), 1005),
        ("usps_features.test", {"label": 0, "positive": 1}, (2007, 2), 264),
    ],
)
def test_public_data(reference, name, options, shape, positives):
    table = load_table(reference / name, **options)
    assert (table.X.shape, np.sum(table.y > 0)) == (shape, positives)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("usps_features.train", {}, "pass label=0 and choose one with positive="),
        ("usps_features.train", {"positive": 1}, "pass label=0"),
        ("usps_features.train", {"label": 0}, "10 classes.*positive="),
        ("esl_mixture_grid.csv", {}, "does not look like classes"),
    ],
)
def test_public_data_that_needs_advice(reference, name, options, message):
    with pytest.raises(ValueError, match=message):
        load_table(reference / name, **options)
