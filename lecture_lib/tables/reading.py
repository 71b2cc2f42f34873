"""The steps from the bytes of a file to features and labels."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Indices
from ..wording import count, listing, quoted, rows_named
from .advice import (
    Arguments,
    advising_on_columns,
    advising_on_labels,
    note_on_possible_groups,
    notes_on_features,
    notes_on_spellings,
)
from .arff import arff_rows, is_arff
from .choices import Choices, Names, as_list
from .columns import Column, Mask, frame_columns, to_columns
from .decimals import proven_mark, read_numbers
from .delimited import read_delimited
from .features import Encoding, Features, encode
from .gaps import complete_rows, note_class_sizes
from .groups import group_numbers, possible_groups
from .kinds import choose_encoding
from .labels import Classes, LabelError, Labels, choose_classes, has_label
from .layout import find_table
from .libsvm import is_libsvm, read_libsvm
from .limits import check_bytes
from .missing import is_code, without_codes
from .recipe import (
    Recipe,
    check_like,
    classes_like,
    columns_like,
    label_like,
    padded_like,
    renamed_like,
    selected_like,
)
from .rows import Comments
from .spellings import unmerged_if_constant
from .text import read_lines
from .workbook import is_workbook, workbook_rows


class Examples(NamedTuple):
    features: Features
    labels: Labels
    recipe: Recipe
    groups: Indices | None = None
    possible_groups: Mapping[str, Indices] = {}


class Reading:
    """One reading of one file. `notes` collects the lines of the summary."""

    def __init__(self, choices: Choices, like: Recipe | None) -> None:
        self.choices = choices
        self.like = like
        self.notes: list[str] = []

    def read(self, data: Any) -> Examples:
        """`data` is the bytes of a file, or a DataFrame."""
        if not isinstance(data, bytes):
            return self._from_columns(frame_columns(data, self.notes))
        check_bytes(len(data), "The file has")
        expected_header = list(self.like.header.values()) if self.like and self.like.header else None
        if is_workbook(data):
            rows, which_sheet = workbook_rows(data)
            self.notes += which_sheet
            try:
                return self._from_columns(find_table(rows, Comments([], {}), expected_header, self.notes))
            except ValueError as error:  # the cause may be that we have read the wrong sheet
                raise ValueError("\n".join([str(error), *which_sheet])) from None
        lines = read_lines(data, self.choices.encoding, self.notes)
        if is_arff(lines):
            self.notes.append("Read as Weka's ARFF format.")
            return self._from_columns(to_columns(*arff_rows(lines), self.notes))
        if is_libsvm(lines):
            self.notes.append("Read as LIBSVM's format.")
            return self._from_libsvm(*read_libsvm(lines))
        rows, comments, delimiter = read_delimited(lines)
        return self._from_columns(find_table(rows, comments, expected_header, self.notes), delimiter)

    def _from_columns(self, columns: list[Column], delimiter: str = ",") -> Examples:
        like = self.like
        if like:
            columns = renamed_like(columns, like, self.notes)
        header = {column.name: column.written for column in columns}
        arguments = self._arguments(Names(list(header)))
        labels, grouping, offered = self._roles(columns, arguments)
        named = self.choices.label is not None or bool(like and like.label)

        with advising_on_labels(labels, offered, arguments, named), advising_on_columns(arguments):
            labelled = self._labelled_rows(labels)
            labels, *columns = (column.where(labelled) for column in [labels, *offered])
            columns, encoding = self._used_columns(columns, arguments)
            numeric = [column for column in columns if not encoding[column.name]]
            mark = proven_mark(numeric) or (like.decimal_mark if like else None)
            numbers = read_numbers(numeric, mark, delimiter, self.notes)
            features = encode(columns, encoding, numbers, self.notes)
            complete, labelling, classes = self._complete_examples(features, labels, arguments)

        categorical = [column for column in columns if encoding[column.name]]
        self.notes += notes_on_spellings(categorical, labels, arguments)
        unused = [] if like or grouping else [column for column in offered if column.name not in encoding]
        repeating = {
            each.name: group_numbers(each, labelling.column.rows, []) for each in possible_groups(unused)
        }
        self.notes += [note_on_possible_groups(name, arguments) for name in repeating]
        as_typed = frozenset(column.name for column in [labels, *columns] if column.as_typed)
        recipe = Recipe(encoding, classes, header, labels.name, mark, as_typed, arguments.codes)
        groups = group_numbers(grouping, labelling.column.rows, self.notes) if grouping else None
        return Examples(complete, labelling, recipe, groups, repeating)

    def _roles(
        self, columns: list[Column], arguments: Arguments
    ) -> tuple[Column, Column | None, list[Column]]:
        """The column of the labels, that of the groups, and those that may become features."""
        names = arguments.names
        grouping = None if self.choices.groups is None else names.pick("groups", self.choices.groups)
        label = self._label(names, arguments.dropped, grouping)
        self.notes.insert(0, f"Label: {listing([label])}")
        dropped = set(arguments.dropped) - {grouping}
        as_typed = self.like.as_typed if self.like else set(arguments.categorical)
        kept = [replace(each, as_typed=each.name in as_typed) for each in columns if each.name not in dropped]
        by_name = {column.name: column for column in without_codes(kept, label, arguments.codes, self.notes)}
        return by_name.pop(label), by_name.pop(grouping) if grouping else None, list(by_name.values())

    def _used_columns(self, columns: list[Column], arguments: Arguments) -> tuple[list[Column], Encoding]:
        if self.like:
            return columns_like(columns, self.like, self.notes), self.like.encoding
        columns = list(map(unmerged_if_constant, columns))
        encoding = choose_encoding(columns, arguments.categorical, self.notes)
        return [column for column in columns if column.name in encoding], encoding

    def _from_libsvm(self, features: Features, labels: Column) -> Examples:
        if self.choices.label not in (None, 0, "0"):
            raise ValueError("In LIBSVM's format the label starts each row. Leave out label=.")
        if self.choices.groups is not None:
            raise ValueError("LIBSVM's format has no column of groups. Leave out groups=.")
        arguments = self._arguments(Names(["label", *features.names]))
        if arguments.categorical:
            raise ValueError("In LIBSVM's format every feature is a number. Leave out categories=.")
        dropped = set(arguments.dropped)
        kept = [i for i, name in enumerate(features.names) if name not in dropped]
        if "label" in dropped or not kept:
            raise ValueError(
                "drop= must leave the label and at least one feature. "
                "In LIBSVM's format, position 0 is the label and position 1 is the first feature."
            )
        labelled = self._labelled_rows(labels)
        labels = labels.where(labelled)
        features = Features(features.X[labelled][:, kept], [features.names[i] for i in kept])
        if self.like:
            features = padded_like(features, self.like, self.notes)
        features = features._replace(X=np.where(is_code(features.X, arguments.codes), np.nan, features.X))
        with advising_on_columns(arguments):
            complete, labelling, classes = self._complete_examples(features, labels, arguments)
        encoding: Encoding = dict.fromkeys(features.names, ())
        return Examples(complete, labelling, Recipe(encoding, classes, header={}, codes=arguments.codes))

    def _arguments(self, names: Names) -> Arguments:
        like = self.like
        dropped = names.pick_several("drop", self.choices.drop)
        categorical = names.pick_several("categories", self.choices.categories)
        codes = as_list(self.choices.missing, lambda _: False)
        if like:
            check_like(dropped, categorical, like)
            codes = list(dict.fromkeys([*like.codes, *codes]))
        if dropped:
            self.notes.append(f"Dropped {listing(dropped)}: named in drop=.")
        return Arguments(names, dropped, categorical, codes, has_like=bool(like))

    def _label(self, names: Names, dropped: list[str], grouping: str | None) -> str:
        left_out = {*dropped, grouping}
        kept = [name for name in names.names if name not in left_out]
        if len(kept) < 2 and dropped:
            raise ValueError("drop= must leave the label and at least one feature. Drop fewer columns.")
        if len(kept) < 2 and grouping:
            raise ValueError("Beside the column of groups=, the file needs a label and at least one feature.")
        if self.choices.label is not None:
            label = names.pick("label", self.choices.label)
        else:
            label = (self.like and label_like(names, self.like)) or kept[-1]
        if label == grouping:
            raise ValueError(f"groups= names the label column {quoted(label)}. Name another column.")
        if label in left_out:
            raise ValueError(f"drop= names the label column {quoted(label)}. Remove it from drop=.")
        return label

    def _labelled_rows(self, labels: Column) -> Mask:
        labelled = has_label(labels)
        if not labelled.any():
            where = f" in the column {quoted(labels.name)}" if labels.name else ""
            raise LabelError(f"No row has a label{where}. Fill in the labels.")
        unlabelled = labels.rows[~labelled]
        if unlabelled.size:
            self.notes.append(
                f"Dropped {count(len(unlabelled), 'row')} with no label: {rows_named(unlabelled)}."
            )
        return labelled

    def _complete_examples(
        self, features: Features, column: Column, arguments: Arguments
    ) -> tuple[Features, Labels, Classes]:
        all_labels = Labels(column)
        positive = self.choices.positive
        wanted = set() if positive is None else set(all_labels.named_by(positive))
        complete = complete_rows(features, all_labels, wanted, self.notes)
        labels = Labels(column.where(complete))
        kept = features._replace(X=features.X[complete])
        choosing: list[str] = []
        if self.like:
            kept = selected_like(kept, self.like)
            classes = classes_like(labels, positive, self.like, choosing)
        else:
            classes = choose_classes(labels, positive, choosing)
            choosing += notes_on_features(features, all_labels.signs(classes), arguments)
        note_class_sizes(all_labels.signs(classes), complete, classes, self.notes)
        self.notes += choosing
        return kept, labels, classes
