"""A student's file as features and labels, with an account of what was read."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .cells import find_delimiter, read_bytes, read_lines, text_rows, workbook_rows
from .features import read_features
from .labels import has_label, label_column, suggest_label, to_signs
from .layout import find_table
from .libsvm import is_libsvm, read_libsvm
from .wording import count, listing, rows_named


class Table:
    """Features `X`, labels `y` of ±1, and `class_names` as (negative, positive). Prints as an account."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        feature_names: Sequence[str],
        class_names: Sequence[str],
        name: str = "Table",
        notes: Sequence[str] = (),
    ) -> None:
        self.X = np.array(X, dtype=float)
        self.feature_names = [str(feature) for feature in feature_names]
        if np.ndim(y) != 1 or self.X.shape != (np.size(y), len(self.feature_names)):
            raise ValueError(
                f"X has shape {self.X.shape} and y {np.shape(y)}, with {len(feature_names)} names. "
                "X needs a row for each label and a column for each name."
            )
        if not np.isfinite(self.X).all():
            raise ValueError("X holds NaN or infinity. Drop those rows, or fill them in.")
        if set(np.unique(y)) != {-1, 1} or len(class_names) != 2:
            raise ValueError("y must hold both -1 and +1 and nothing else, and class_names a name for each.")
        self.y = np.array(y, dtype=int)
        self.class_names = (str(class_names[0]), str(class_names[1]))
        self._name, self._notes = name, list(notes)

    def sample(self, n: int) -> "Table":
        """At most `n` rows, the same each time, with both classes in their proportions."""
        if n < 2:
            raise ValueError(f"n={n} is too few for both classes. Take at least 2 rows.")
        if len(self.y) <= n:
            return self
        # Not train_test_split, which refuses a class of one row and can lose a rare one.
        positives = int(np.clip(round(n * np.mean(self.y > 0)), 1, n - 1))
        order = np.random.default_rng(0).permutation(len(self.y))
        keep = np.sort(np.r_[order[self.y[order] > 0][:positives], order[self.y[order] < 0][: n - positives]])
        notes = [*self._notes, f"Took a stratified sample of {n:,} of the {len(self.y):,} rows."]
        return Table(self.X[keep], self.y[keep], self.feature_names, self.class_names, self._name, notes)

    def __repr__(self) -> str:
        negative, positive = self.class_names
        account = [
            f"{self._name}: {count(len(self.y), 'row')}, {count(len(self.feature_names), 'feature')}",
            f"Features: {listing(self.feature_names)}",
            f"Positive class (+1): {positive}, {count((self.y > 0).sum(), 'row')}",
            f"Negative class (-1): {negative}, {count((self.y < 0).sum(), 'row')}",
        ]
        return "\n".join(account + self._notes)


def load_table(
    path: str | os.PathLike[str], label: str | int | None = None, positive: str | float | None = None
) -> Table:
    """Read CSV, TSV, columns separated by spaces, an .xlsx workbook, or LIBSVM's format.

    `label` is the name or the position (from 0) of the column of classes: by default the last.
    `positive` is the class that becomes +1, against all others: by default the later of two in sorted order.
    Print the result to see what was read, dropped and encoded.
    """
    file = Path(path).expanduser()
    notes: list[str] = []
    try:
        features, labels, advice = _read(read_bytes(file), label, notes)
        complete = _complete_rows(features, notes)
        y, class_names = to_signs(labels[complete], positive, advice, notes)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}".rstrip()) from None
    return Table(features[complete], y, list(features), class_names, file.name, notes)


def _read(data: bytes, label: str | int | None, notes: list[str]) -> tuple[pd.DataFrame, pd.Series, str]:
    """Features, labels, and advice in case those are not the labels."""
    delimiter = None
    if data.startswith(b"PK\x03\x04"):
        rows = workbook_rows(data, notes)
    elif is_libsvm(lines := read_lines(data)):
        if label not in (None, 0):
            raise ValueError("In LIBSVM's format the label starts each row. Leave out label=.")
        notes.append("Read as LIBSVM's format.")
        features, labels = read_libsvm(lines)
        labelled = _labelled_rows(labels, "", notes)
        return features[labelled], labels[labelled], ""
    else:
        delimiter = find_delimiter(lines)
        rows = text_rows(lines, delimiter)
    cells, header = find_table(rows, notes)
    name = label_column(cells, label)
    notes.insert(0, f"Label: {name}")
    advice = suggest_label(cells, name)
    cells = cells[_labelled_rows(cells[name], advice, notes)]
    written = dict(zip(cells, header, strict=True))
    # Where semicolons separate the columns, 1.234 may well be a thousand.
    features = read_features(cells.drop(columns=name), written, None if delimiter == ";" else ".", notes)
    return features, cells[name], advice


def _labelled_rows(labels: pd.Series, advice: str, notes: list[str]) -> pd.Series:
    labelled = has_label(labels)
    if not labelled.any():
        raise ValueError(f"No row has a label in {labels.name or 'front'!r}. Fill them in. {advice}")
    if not labelled.all():
        notes.append(
            f"Dropped {count((~labelled).sum(), 'row')} with no label: {rows_named(labels.index[~labelled])}."
        )
    return labelled


def _complete_rows(features: pd.DataFrame, notes: list[str]) -> pd.Series:
    gaps = features.isna()
    incomplete = gaps.any(axis=1)
    where = listing(
        [f"{name} in {rows_named(gaps.index[gaps[name]])}" for name in gaps.columns[gaps.any()]], 5
    )
    if incomplete.all():
        raise ValueError(f"Every row misses a value: {where}. Fill them in, or delete those columns.")
    if incomplete.any():
        notes.append(f"Dropped {count(incomplete.sum(), 'row')} with a missing value: {where}.")
    return ~incomplete
