"""The right result for each file in `files/`. It is the same for `load_table` and for the upload button."""

from typing import NamedTuple

from tests.tables.writing import FILES, X, Y

AGES = [[age] for age in (22, 38, 26, 35, 54, 2, 27, 14, 58, 20, 39, 31)]
SIGNS = [-1, 1, 1, 1, -1, -1, 1, 1, 1, -1, -1, -1]


class Result(NamedTuple):
    file: str
    options: dict
    says: str  # a pattern for the summary, or for the error if there is no X
    X: list | None = None
    y: list | None = None

    def __str__(self):
        return " ".join([self.file, *self.options])


def beside(*columns):
    return [[value for part in row for value in part] for row in zip(*columns, strict=True)]


def column(*values):
    return [[value] for value in values]


PAIRS = [[1, 0], [0, 1]]  # the two categories of a column, taking turns
COUNTS = column(2, 4, 6, 1, 6, 3, 7, 1, 3, 7, 5, 4)
NUMBERS = column(
    4100230, 4101207, 4104138, 4109023, 4115862, 4124655, 4135402, 4148103, 4162758, 4179367, 4197930, 4218447
)
DEPTHS = column(2.2, 3.8, 2.6, 3.5, 5.4, 0.2, 2.7, 1.4, 5.8, 2.0, 3.9, 3.1)
WATER = column(3, 4, 2, 1, 5, 3, 3, 5, 4, 1, 5, 2)

LENGTHS = column(4.1, 5.2, 3.9, 6.3, 5.8, 4.4, 6.9, 3.5, 5.1, 6.6, 4.8, 5.5)
WEIGHTS = column(12, 19, 11, 25, 14, 21, 17, 23, 13, 16, 22, 18)
ALTERNATING = [-1, 1] * 6
CODED = beside(column(41, 52, -999, 63, 58, 44, 69, -999, 51, 66, 48, 55), LENGTHS)
REPEATED = [0, 1, 2, 3, 1, 0, 3, 2, 2, 3, 0, 1]
ENCODINGS = {"same_semicolon_decimal_comma.csv": {"encoding": "windows-1252"}}


def without(rows, *positions):
    return [row for i, row in enumerate(rows) if i not in positions]


def one_hot(size):
    return [[int(i % size == j) for j in range(size)] for i in range(12)]


RESULTS = [
    *(
        Result(path.name, ENCODINGS.get(path.name, {}), "6 rows, 2 features", X, Y)
        for path in sorted(FILES.glob("same_*"))
    ),
    Result("missing_value.csv", {}, "Dropped 1 row .*: width in row 4", X[:2] + X[3:], Y[:2] + Y[3:]),
    Result("three_classes.csv", {}, "3 classes: 'no', 'retest', 'yes'.*positive="),
    Result(
        "three_classes.csv",
        {"positive": "yes"},
        "Set yes against the rest: no, retest",
        [*X, [5.5, 2.0], [5.75, 1.75]],
        [*Y, -1, -1],
    ),
    Result(
        "text_column.csv",
        {},
        "Encoded colour as .*\nDropped id: an index",
        beside(PAIRS * 3, [row[:1] for row in X]),
        Y,
    ),
    Result("mixed_codes.csv", {}, "Dropped booking: text, because it mixes numbers with codes", AGES, SIGNS),
    Result("row_number.csv", {}, "Dropped RowNumber", AGES, SIGNS),
    Result("unnamed_id.csv", {}, "column 0: .* an identifier.* drop=0", beside(NUMBERS, AGES, COUNTS), SIGNS),
    Result("unnamed_id.csv", {"drop": 0}, "Features: column 1, column 2\n", beside(AGES, COUNTS), SIGNS),
    Result("grades.csv", {}, r"csv: (?!.*sex).*positive=\[1, 2, 3\]"),
    Result(
        "grades.csv",
        {"positive": [1, 2, 3]},
        r"\(\+1\): 1, 2 or 3, 6 rows\n.*\(-1\): 0, 6 rows",
        beside(AGES, column(0, 1) * 6),
        [-1, 1, 1, -1, -1, 1, -1, 1, -1, 1, -1, 1],
    ),
    Result("plus_minus.csv", {}, r"Positive class \(\+1\): \+,", AGES, SIGNS),
    Result("text_in_first_row.csv", {}, "csv: Row 2, column 'length': '<5' is not a number"),
    Result("prices.csv", {}, "Dropped income: .*remove the unit", AGES, SIGNS),
    Result("empty_for_one_class.csv", {}, "csv: No row of the class 'yes' is left.* 'dose'.* drop=\"dose\""),
    Result("empty_for_one_class.csv", {"drop": "dose"}, "Dropped dose: named in drop=", AGES, SIGNS),
    Result(
        "single_quotes.csv",
        {"positive": "event"},
        "Features: column 0=high, column 0=low, column 1\n.*: event, 6 rows",
        beside(PAIRS[::-1] * 6, AGES),
        SIGNS,
    ),
    Result("commented.arff", {}, "Features: depth, water\n", beside(DEPTHS, WATER), SIGNS),
    Result("train_colours.csv", {}, "colour=blue, colour=red, size", [[1, 0, 1], [0, 1, 1]] * 5, [-1, 1] * 5),
    Result("test_colours.csv", {}, "colour=red, colour=white, size", [[1, 0, 1], [0, 1, 1]] * 5, [1, -1] * 5),
    Result("big5.csv", {}, 'encoding="windows-1252" for Western.* "big5" .* "gbk" .* "shift_jis"'),
    Result(
        "big5.csv",
        {"encoding": "big5"},
        "Features: 長度, 重量\n.*: 是, 6 rows\n.*: 否, 6 rows",
        beside(LENGTHS, WEIGHTS),
        ALTERNATING,
    ),
    Result(
        "commented_row.csv",
        {},
        "Skipped row 7, because .* a comment",
        beside(LENGTHS, column(12, 17, 22, 14, 19, 24, 16, 21, 13, 18, 23, 15)),
        ALTERNATING,
    ),
    Result(
        "genotypes.csv",
        {},
        "genotype=AA, genotype=Aa, genotype=aa",
        beside(LENGTHS, one_hot(3)),
        [-1, -1, 1] * 4,
    ),
    Result(
        "nitric_oxide.csv",
        {},
        "Features: NO, wind\n",
        beside(column(12, 45, 7, 31, 18, 52, 9, 27, 40, 15, 36, 22), LENGTHS),
        [-1, 1, -1, 1, -1, 1, -1, 1, 1, -1, 1, -1],
    ),
    Result("minus_999.csv", {}, "Check age: a value of -999 .* missing=-999", CODED, ALTERNATING),
    Result(
        "minus_999.csv",
        {"missing": [-999]},
        "Dropped 2 rows with a missing value: age in rows 4, 9",
        without(CODED, 2, 7),
        without(ALTERNATING, 2, 7),
    ),
    Result("three_plus.csv", {}, r"'3\+' is not a number.* categories=\"rooms\""),
    Result(
        "three_plus.csv",
        {"categories": ["rooms"]},
        r"rooms=2, rooms=3\+, area",
        beside(one_hot(4), WEIGHTS),
        [-1, -1, 1, 1] * 3,
    ),
    Result(
        "gaps_in_one_class.csv",
        {},
        '8 against 4 became 3 against 4.\nTo keep 5 more rows.* drop="weight"',
        beside(LENGTHS, WEIGHTS)[5:],
        [1] * 3 + [-1] * 4,
    ),
    Result("gaps_in_one_class.csv", {"drop": "weight"}, "12 rows", LENGTHS, [1] * 8 + [-1] * 4),
    Result(
        "repeated_rows.csv",
        {},
        "repeated in 8 rows. Chance cannot explain this",
        [LENGTHS[i] + WEIGHTS[i] for i in REPEATED],
        [ALTERNATING[i] for i in REPEATED],
    ),
    Result("label_in_the_middle.csv", {}, r'csv: [^=]*label="sprouted".*positive="C"'),
    Result(
        "label_in_the_middle.csv",
        {"label": "sprouted"},
        "Label: sprouted",
        beside(LENGTHS, WEIGHTS, one_hot(3)),
        ALTERNATING,
    ),
    Result(
        "some_quoted.arff",
        {},
        "amount, purpose=new car, purpose=radio",
        beside(LENGTHS, PAIRS[::-1] * 6),
        [-1, -1, 1, 1] * 3,
    ),
    Result("matlab.mat", {}, "read it into a pandas DataFrame, and pass that to load_table"),
    Result(
        "hashtags.csv",
        {},
        "12 rows, 4 features\nFeatures: topic=#ad, topic=news, topic=sport, length",
        beside(
            [one_hot(3)[k] for k in (1, 2, 0, 1, 1, 2, 0, 1, 1, 2, 0, 1)],
            column(5, 19, 10, 24, 15, 6, 20, 11, 25, 16, 7, 21),
        ),
        [1, -1, 1, -1, -1, 1, -1, 1, 1, -1, 1, -1],
    ),
    Result(
        "inner_diameter.csv",
        {},
        "Features: id_mm, od_mm\n",
        beside(
            column(10, 10.91, 10.26, 11.17, 10.52, 11.43, 10.78, 10.13, 11.04, 10.39, 11.3, 10.65),
            column(14, 14.5) * 6,
        ),
        [1, -1, 1, 1, -1, 1, 1, -1, 1, 1, -1, 1],
    ),
    Result(
        "eighths.csv",
        {},
        "Read decimal commas in cell",
        beside(column(*(1.125 + k / 4 for k in range(12))), column(1.1, 2.1) * 3 + column(1.2, 2.2) * 3),
        [1, -1, 1, 1, -1, 1, 1, -1, 1, 1, -1, 1],
    ),
    Result("header_twice.csv", {}, "Row 11 repeats the header"),
]
