"""The rows that must stay together in every split: those of a named group, and the copies of a row."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ..arrays import Indices
from ..data.copies import EqualRows, equal_rows
from ..data.table import JOINS_NO_ROWS, Table, TableError
from ..solvers.folds import groups_of_smaller_class
from ..wording import count, quoted
from .identifiers import unnamed_groups

FEWEST_GROUPS = 5  # of each class: one for each fold, and two for the test set


def groups_of(table: Table, join_equal_rows: bool | None) -> tuple[Indices, list[str]]:
    """The group of each row, numbered in the order of the table, and the sentences that explain them."""
    named, finding_on_groups = _named_groups(table)
    equal = equal_rows(table)
    joins = equal.are_copies if join_equal_rows is None else join_equal_rows
    groups = _in_order(_joined(named, equal.numbers) if joins else named)
    _require_enough_groups(table, named, groups)
    return groups, [_finding_on_equal_rows(equal, join_equal_rows), finding_on_groups]


def _named_groups(table: Table) -> tuple[Indices, str]:
    _, named = np.unique(table.groups, return_inverse=True)
    if (groups := named.max() + 1) < len(named):
        return named, f"The table names {count(groups, 'group')}. Each stays together in every split."
    for column, found in unnamed_groups(table):
        if groups_of_smaller_class(table.y.astype(float), found) >= FEWEST_GROUPS:
            return found, (
                f"Rows with the same value in {quoted(column)} resemble each other, as the rows of one "
                f"person do. So these {found.max() + 1:,} groups stay together, and the results are "
                "for new groups. If future rows will have the same values, name the column in categories=."
            )
    if table._has_named_groups:
        return named, JOINS_NO_ROWS
    return named, "The table names no groups. If several rows describe one person or object, pass groups=."


def _joined(first: Indices, second: Indices) -> Indices:
    """The smallest groups that divide no group of either grouping. All are numbered 0, 1, 2, …"""
    offset = first.max() + 1
    nodes = offset + second.max() + 1
    links = coo_array((np.ones(len(first)), (first, offset + second)), shape=(nodes, nodes))
    _, components = connected_components(links, directed=False)
    return components[first].astype(np.intp)


def _in_order(groups: Indices) -> Indices:
    _, first_rows = np.unique(groups, return_index=True)
    return np.argsort(np.argsort(first_rows))[groups]


def _require_enough_groups(table: Table, named: Indices, groups: Indices) -> None:
    y = table.y.astype(float)
    table.require(per_class=FEWEST_GROUPS)
    found = groups_of_smaller_class(y, groups)
    if found >= FEWEST_GROUPS:
        return
    advice = "Add rows from other groups."
    if groups_of_smaller_class(y, named) >= FEWEST_GROUPS:
        advice = (
            "Rows with the same features count as one group. If such rows are different examples, "
            "and not copies, pass join_equal_rows=False to split_table."
        )
    raise TableError(
        f"{table._name}: Too few groups. One class occurs in only {count(found, 'group')}, "
        f"and each class needs at least {FEWEST_GROUPS}. {advice}"
    )


def _finding_on_equal_rows(equal: EqualRows, join_equal_rows: bool | None) -> str:
    if not equal.repeats:
        return equal.finding()
    if join_equal_rows is not None:
        meaning = "copies of one example" if join_equal_rows else "different examples"
        return f"As join_equal_rows={join_equal_rows} says, equal rows count as {meaning}."
    override = f"If that is wrong, pass join_equal_rows={not equal.are_copies} to split_table."
    return f"{equal.finding()} {override}"
