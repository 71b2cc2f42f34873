"""Telling the failures that have a cause of their own from those that only follow from an earlier one."""

import re
from symtable import symtable
from typing import Any

MISSING_NAME = re.compile(r"NameError: name '(\w+)' is not defined")


def causes(cells: list[Any], reasons: dict[int, str]) -> dict[int, list[int]]:
    """For the index of each cause, the indices of the cells that then lacked one of its names."""
    later: dict[int, list[int]] = {}
    cause_of_name: dict[str, int] = {}
    for index, reason in reasons.items():
        missing = MISSING_NAME.match(reason)
        cause = cause_of_name.get(missing[1], index) if missing else index
        if cause == index:
            later[index] = []
        else:
            later[cause].append(index)
        cause_of_name = dict.fromkeys(_defined_names(cells[index].source), cause) | cause_of_name
    return later


def _defined_names(source: str) -> list[str]:
    try:
        symbols = symtable(source, "cell", "exec").get_symbols()
    except SyntaxError:  # it has a mistake or IPython's own syntax, so it may define any of its words
        return re.findall(r"\w+", source)
    return [symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()]
