"""A student's file as a `Table`, with a summary of what was read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..data.copies import equal_rows
from ..data.table import Table, TableError
from .choices import Choices
from .features import feature_names
from .limits import check_bytes
from .reading import Reading
from .recipe import Recipe, plain_recipe

if TYPE_CHECKING:
    import pandas as pd


def load_table(
    path: "str | os.PathLike[str] | pd.DataFrame",
    label: str | int | None = None,
    positive: str | float | Iterable[str | float] | None = None,
    drop: str | int | Iterable[str | int] = (),
    like: Table | None = None,
    *,
    encoding: str = "utf-8",
    missing: str | float | Iterable[str | float] = (),
    categories: str | int | Iterable[str | int] = (),
    groups: str | int | None = None,
) -> Table:
    """Read CSV, TSV, columns separated by spaces, an .xlsx workbook, ARFF, LIBSVM's format or a DataFrame.

    `label` is the name or the position (from 0) of the column of classes: by default the last.
    `positive` is the class that becomes +1, or a list of such classes; all others become -1. By default it
    is the later of two classes in sorted order.
    `drop` is a column to leave out, or a list of columns, by name or by position.
    `like` is a table whose features and classes the new one follows. Use it for a test file.
    `encoding` is the text encoding of a file that is not in UTF-8, such as "windows-1252" or "big5".
    `missing` is a value that stands for a missing value, such as -999, or a list of such values.
    `categories` is a column in which each different spelling is a category, or a list of such columns.
    `groups` is a column that says which rows belong together, such as the rows of one person.
    Print the result to see what was read, dropped and encoded.
    """
    choices = Choices(label, positive, drop, encoding, missing, categories, groups)
    if hasattr(path, "columns"):  # a test of its type would import pandas, which is slow in a browser
        return parse_table("DataFrame", path, choices, like)
    file = Path(path).expanduser()
    with _about(file.name):
        data = _read_bytes(file)
    return parse_table(file.name, data, choices, like)


def parse_table(
    name: str, data: "bytes | pd.DataFrame", choices: Choices, like: Table | None = None
) -> Table:
    """`load_table` for the contents of a file, or for a DataFrame."""
    reading = Reading(choices, None if like is None else _recipe_of(like))
    with _about(name):
        features, labels, recipe, groups, possible_groups = reading.read(data)
    y = labels.signs(recipe.classes)
    table = Table(features.X, y, features.names, recipe.classes.names, name, reading.notes, groups)
    table._recipe = recipe
    table._possible_groups = dict(possible_groups)
    table._file_classes = labels.numbers()
    for column, categories in recipe.encoding.items():
        table._column_of |= dict.fromkeys(feature_names(column, categories), column)
    if (equal := equal_rows(table)).repeats:
        table._notes.append(equal.finding())
    return table


def _recipe_of(table: Table) -> Recipe:
    if not isinstance(table, Table):
        raise TypeError(
            f"like= must be a Table, not a {type(table).__name__}. "
            'Read the other file first, as in like=load_table("train.csv").'
        )
    recipe: Recipe = table._recipe or plain_recipe(table.feature_names, table.class_names)
    return recipe.for_features(table.feature_names)


def _read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise ValueError("This is a folder. Give the path of a file in it.")
    if not path.exists():
        raise FileNotFoundError(
            f"{path.name}: There is no such file. Check the spelling, and put the file beside the notebook "
            "or give its whole path."
        )
    check_bytes(path.stat().st_size, "The file has")
    return path.read_bytes()


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise TableError(f"{name}: {error}") from None
