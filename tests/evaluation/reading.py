"""The numbers of a report, as its reader sees them."""

import re
from collections import namedtuple

Result = namedtuple("Result", "mean low high")


def says(split):
    return " ".join(repr(split).split())


def estimates(text):
    """{name: Result}. A name that occurs again, among the costs, gets " (cost)" added."""
    results = {}
    for name, *numbers in re.findall(r"- ([^:\n]+): (\S+) \(from\s+(\S+)\s+to\s+([^)]+)\)", text):
        values = [float(number.rstrip("%")) / (100 if "%" in number else 1) for number in numbers]
        results[f"{name} (cost)" if name in results else name] = Result(*values)
    assert len(results) >= 6, text
    return results
