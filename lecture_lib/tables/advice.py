"""Fixes that need no editing of the file: which arguments to pass to `load_table`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from ..arrays import Array
from ..wording import argument, count, listing, quoted, quoted_listing
from .choices import Names
from .columns import Column, ColumnError, NotNumbers
from .features import Features
from .gaps import costly_column
from .identifiers import possible_identifiers
from .kinds import MAX_CATEGORIES
from .labels import MAX_CLASSES, LabelError, Labels, NotClasses, SeveralClasses, class_key, has_label
from .missing import possible_codes
from .spellings import merged_spellings

_MOST_NAMES = 20  # in one suggestion


@dataclass
class Arguments:
    """What the student has passed. Each suggestion keeps that, and adds to it."""

    names: Names
    dropped: list[str]
    categorical: list[str]
    codes: list[object]
    has_like: bool

    def drop(self, *more: str) -> str:
        return self._columns("drop", self.dropped, more)

    def categories(self, *more: str) -> str:
        suggestion = self._columns("categories", self.categorical, more)
        return f"{suggestion} when you read the table of like=" if self.has_like else suggestion

    def missing(self, *more: object) -> str:
        codes = (code if isinstance(code, int | float) else str(code) for code in [*self.codes, *more])
        return argument("missing", *codes)

    def _columns(self, keyword: str, given: list[str], more: Sequence[str]) -> str:
        if len(given) + len(more) > _MOST_NAMES:
            return f"{keyword}= with {quoted_listing(more)} in its list"
        return self.names.as_argument(keyword, [*given, *more])


def notes_on_features(features: Features, y: Array, arguments: Arguments) -> list[str]:
    """For a table that can be read, but might be better with another argument."""
    notes = []
    if costly := costly_column(features, y):
        name, rows = costly
        notes.append(
            f"To keep {count(rows, 'more row')} and leave out {name} instead, pass {arguments.drop(name)}."
        )
    if suspects := possible_identifiers(features):
        subject, target = ("it", "it") if len(suspects) == 1 else ("each", "them")
        notes.append(
            f"Check {listing(suspects)}: {subject} looks like an identifier or a row number, and not "
            f"like a measurement. To leave {target} out, pass {arguments.drop(*suspects)}."
        )
    if coded := possible_codes(features):
        codes = sorted({code for found in coded.values() for code in found})
        notes.append(
            f"Check {listing(coded)}: a value of {' or '.join(map(str, codes))} is far from the other "
            f"values. If it stands for a missing value, pass {arguments.missing(*codes)}."
        )
    return notes


def note_on_possible_groups(name: str, arguments: Arguments) -> str:
    return (
        f"The values of {quoted(name)} repeat. If rows with the same value belong together, "
        f"as the rows of one person do, pass {arguments.names.as_argument('groups', [name])}."
    )


def notes_on_spellings(categorical: list[Column], labels: Column, arguments: Arguments) -> list[str]:
    merged = {column.name: merged_spellings(column) for column in categorical}
    merged[labels.name] = merged_spellings(labels, Labels(labels).key)
    names = [name for name in merged if merged[name]]
    if not names:
        return []
    notes = [f"Merged spellings in {listing([name])}: {quoted_listing(merged[name])}." for name in names[:10]]
    if names[10:]:
        notes.append(f"Also merged spellings in {listing(names[10:])}.")
    return [*notes, f"To keep different spellings apart, pass {arguments.categories(*names)}."]


@contextmanager
def advising_on_columns(arguments: Arguments) -> Iterator[None]:
    try:
        yield
    except ColumnError as error:
        sentences = [str(error)]
        if isinstance(error, NotNumbers) and not any(map(str.isdigit, error.cell)):
            sentences.append(f"If it stands for a missing value, pass {arguments.missing(error.cell)}.")
        if isinstance(error, NotNumbers) and error.values <= MAX_CATEGORIES:
            sentences.append(f"If the values are categories, pass {arguments.categories(*error.names)}.")
        columns = "the column" if len(error.names) == 1 else "these columns"
        how = (
            "drop it from the table of like="
            if arguments.has_like
            else f"pass {arguments.drop(*error.names)}"
        )
        raise ValueError(" ".join([*sentences, f"To leave out {columns}, {how}."])) from None


@contextmanager
def advising_on_labels(
    labels: Column, others: list[Column], arguments: Arguments, named: bool
) -> Iterator[None]:
    """`named` says that the student chose the column. Another column is suggested, and never just taken."""
    try:
        yield
    except LabelError as error:
        problem = error.args[0]
        labelled = has_label(labels)
        missing = int((~labelled).sum())
        if not named and 2 * missing > len(labels.cells):
            raise ValueError(
                f"The last column, {quoted(labels.name)}, was taken as the label, but it is empty in "
                f"{missing:,} of {count(len(labels.cells), 'row')}. If it only holds notes, pass "
                f"{arguments.drop(labels.name)}. Otherwise, fill it in or name another column with label=."
            ) from None
        # Grades such as 0 to 3 are a usual label, and the column with two values is then often the sex.
        may_be_label = named or Labels(labels.where(labelled)).are_grades()
        binary = None if may_be_label else _only_binary(others)
        elsewhere = "To predict another column, name it with label=."
        if binary:
            suggestion = arguments.names.as_argument("label", [binary])
            elsewhere = f"Only the column {quoted(binary)} has two values. To predict it, pass {suggestion}."
        elif isinstance(error, NotClasses):
            elsewhere += _other_columns(others, arguments.names)
        if not named:
            elsewhere = f"This column was taken as the label because it is the last one. {elsewhere}"
        if isinstance(error, SeveralClasses):
            elsewhere += f" To predict {quoted(labels.name) if binary else 'this column'}, {error.args[1]}"
        raise ValueError(f"{problem} {elsewhere}") from None


def _only_binary(columns: Sequence[Column]) -> str | None:
    binary = []
    for column in columns:
        spellings = set(column.cells[has_label(column)])
        if len(spellings) <= MAX_CLASSES and len(set(map(class_key, spellings))) == 2:
            binary.append(column.name)
    return binary[0] if len(binary) == 1 else None


def _other_columns(others: Sequence[Column], names: Names) -> str:
    """Files that do not end with the label usually begin with it."""
    if not others:
        return ""
    first = others[0]
    values = len(set(first.cells))
    if not 2 <= values <= min(MAX_CLASSES, len(first.cells) / 2):
        return f" The other columns are {quoted_listing([column.name for column in others])}."
    advice = f" If the classes are in the first column, pass {names.as_argument('label', [first.name])}"
    return advice + ("." if values == 2 else " and choose one with positive=.")
