"""The classes in a column of labels, and which of them count as positive."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Indices
from ..wording import argument, fold, listing, quoted, quoted_listing, rows_named
from .choices import as_list
from .columns import Column, Mask
from .numerals import BLANK, is_number, read_cells
from .spellings import exact_spelling

MAX_CLASSES = 20
# In Unicode + comes before the minus signs, but it must be the later class, as in ER- and ER+.
_PLUS_LAST = str.maketrans("+-−–—", "-++++")

Key = float | str  # what all spellings of a class have in common


class Classes(NamedTuple):
    negative: frozenset[Key]
    positive: frozenset[Key]
    names: tuple[str, str]  # negative, positive


class LabelError(ValueError):
    """The labels are unusable, so they may be in another column. The reader of the file adds that advice."""


class NotClasses(LabelError):
    pass


class SeveralClasses(LabelError):
    """Its arguments are the problem, and the fix if this is the right column."""


def class_key(label: str) -> Key:
    """One key for Yes and YES, and one for 1, +1 and 1.0."""
    label = fold(label)
    if not is_number(label):
        return label
    numbers = read_cells([label], ".") or read_cells([label], ",")
    return float(numbers.values[0]) if numbers else label


def has_label(labels: Column) -> Mask:
    blank = {""} if labels.as_typed else BLANK
    return np.array([cell.casefold() not in blank for cell in labels.cells])


class Labels:
    """A column of labels, none of which is missing."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self.uses = Counter(column.cells)
        self.key: Callable[[str], Key] = exact_spelling if column.as_typed else class_key
        self.keys = {spelling: self.key(spelling) for spelling in self.uses}
        # Each class goes by its commonest spelling.
        by_use = sorted(self.uses, key=lambda spelling: (self.uses[spelling], spelling))
        spellings = {self.keys[spelling]: spelling for spelling in by_use}
        self.names = {
            key: f"{key:.15g}" if isinstance(key, float) else spellings[key]
            for key in sorted(spellings, key=_sorted_order)
        }
        self.subject = f"The label column {quoted(column.name)}" if column.name else "The label"

    def named_by(self, positive: object) -> dict[Key, object]:
        """The keys of the values in `positive=`, which need not be classes."""
        values = as_list(positive, lambda text: self.key(text) in self.names)
        return {self.key(str(value)): value for value in values}

    def are_grades(self) -> bool:
        """Are the classes consecutive whole numbers?"""
        numbers = [key for key in self.names if isinstance(key, float) and key.is_integer()]
        return len(numbers) == len(self.names) and bool(np.all(np.diff(numbers) == 1))

    def rows_of(self, key: Key) -> Mask:
        return np.array([self.keys[cell] == key for cell in self.column.cells])

    def signs(self, classes: Classes) -> Array:
        return np.array([1 if key in classes.positive else -1 for key in self.names])[self.numbers()]

    def numbers(self) -> Indices:
        number = {key: k for k, key in enumerate(self.names)}
        return np.array([number[self.keys[cell]] for cell in self.column.cells])

    def found(self) -> str:
        return quoted_listing(self.names.values())


def choose_classes(labels: Labels, positive: object, notes: list[str]) -> Classes:
    names = labels.names
    if len(names) < 2:
        raise LabelError(f"{labels.subject} has only the class {labels.found()}. Add rows of a second class.")
    if len(names) > 2 and _look_like_measurements(labels, positive):
        raise NotClasses(
            f"{labels.subject} has {len(names):,} different values, so it does not look like classes."
        )
    if len(names) > 2 and positive is None:
        raise SeveralClasses(
            f"{labels.subject} has {len(names)} classes: {labels.found()}. The models need exactly two.",
            _how_to_choose(labels),
        )
    chosen = list(names)[-1:] if positive is None else _checked(labels, positive)
    rest = [key for key in names if key not in chosen]
    positives = [names[key] for key in chosen]
    negatives = [names[key] for key in rest]
    if len(names) > 2:
        notes.append(f"Set {listing(positives)} against the rest: {listing(negatives)}.")
    others = f"not {positives[0]}" if len(chosen) == 1 else f"none of {listing(positives)}"
    class_names = (negatives[0] if len(rest) == 1 else others, _any_of(positives))
    return Classes(frozenset(rest), frozenset(chosen), class_names)


def _sorted_order(key: Key) -> tuple[bool, Key, Key]:
    common = class_key(key) if isinstance(key, str) else key  # a key may be an exact spelling
    return (True, common.translate(_PLUS_LAST), key) if isinstance(common, str) else (False, common, key)


def _look_like_measurements(labels: Labels, positive: object) -> bool:
    has_fractions = any(isinstance(key, float) and key % 1 for key in labels.names)
    if len(labels.names) > MAX_CLASSES:
        return has_fractions or positive is None
    return has_fractions and 2 * len(labels.names) > len(labels.column.cells)


def _checked(labels: Labels, positive: object) -> list[Key]:
    """The classes that `positive=` names, in sorted order."""
    named = labels.named_by(positive)
    choices = f"{labels.subject} has {labels.found()}"
    for key, value in named.items():
        if key not in labels.names:
            raise LabelError(f"positive={value!r} is not a class. {choices}: choose among them.")
    if not 0 < len(named) < len(labels.names):
        raise ValueError(
            f"positive= must name at least one class, and leave at least one as negative. {choices}."
        )
    return [key for key in labels.names if key in named]


def _how_to_choose(labels: Labels) -> str:
    values = [_as_typed(key, name) for key, name in labels.names.items()]
    advice = (
        f"choose the positive class, such as {argument('positive', values[-1])}, or list several classes, "
        f"such as {argument('positive', *values[1:])}. The other classes become negative."
    )
    rarest = min(labels.uses, key=labels.uses.__getitem__)
    rows = labels.column.rows[labels.column.cells == rarest]
    if labels.are_grades() or len(rows) > max(1, len(labels.column.rows) / 100):
        return advice
    return f"{advice} If {quoted(rarest)} in {rows_named(rows)} is a typing error, correct it."


def _as_typed(key: Key, name: str) -> object:
    if isinstance(key, str):
        return name
    return int(key) if key.is_integer() else key


def _any_of(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{listing(names[:-1])} or {names[-1]}"
