"""Words: when two spellings are the same, and how the account and the errors count and list."""

import unicodedata
from collections.abc import Collection
from itertools import islice


def fold(word: str) -> str:
    """The same for spellings that differ in case, spacing, Unicode form or a closing full stop."""
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).removesuffix(".")


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listing(items: Collection[object], most: int = 10) -> str:
    shown = ", ".join(map(str, islice(items, most)))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(numbers: Collection[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listing(numbers)}"
