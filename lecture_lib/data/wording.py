"""Counts and lists, as the account and the errors write them."""

from collections.abc import Collection
from itertools import islice


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listing(items: Collection[object], most: int = 10) -> str:
    shown = ", ".join(map(str, islice(items, most)))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def rows_named(numbers: Collection[int]) -> str:
    return f"{'row' if len(numbers) == 1 else 'rows'} {listing(numbers)}"
