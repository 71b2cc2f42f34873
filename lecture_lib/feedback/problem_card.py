"""The HTML of a problem. It reads as a statement with a folded solution, and its script adds the controls."""

import json
import re
import zlib
from base64 import b64encode
from functools import cache
from pathlib import Path

from ..mime import Description
from .card import CALM, card, fold

SCRIPTS = Path(__file__).with_name("page")
MODULES = ("appearance.js", "attempts.js", "verdicts.js", "problem.js")  # each after those that it imports
UNNEEDED = re.compile(r"^ *(import |// ).*\n|/\*\*.*?\*/ ?|^ +", re.MULTILINE)
BLOCK = 'style="margin: 0.5em 0"'


def problem_card(problem: Description) -> str:
    version = problem["versions"][0]
    title = "Problem" if problem["lesson"] else f"Problem: {problem['name']}"
    blanks = "".join(f"<div>{answer['label']} = ________</div>" for answer in version["answers"])
    solution = f'<div class="lecture-working" {BLOCK}>{version["solution"]}</div>{_origin(problem)}'
    parts = [
        f'<p class="lecture-question"><b>{title}</b></p>',
        f'<div class="lecture-statement" {BLOCK}>{version["statement"]}</div>',
        f'<div class="lecture-accuracy" {BLOCK}>{problem["accuracy"]}</div>',
        f'<div class="lecture-answers" {BLOCK}>{blanks}</div>',
        fold("Solution", solution, 'class="lecture-solution"'),
    ]
    html = card("".join(parts), CALM, "lecture-problem")
    # A custom element starts wherever a host inserts its HTML.
    opening = f'<lecture-problem style="display: block" data-problem="{_packed(problem)}">'
    return f'{opening}{html}<script type="module">{_script()}</script></lecture-problem>'


def _origin(problem: Description) -> str:
    if not problem["lesson"]:
        return ""
    return f'<div class="lecture-origin" {BLOCK}>Topic: {problem["name"]} ({problem["lesson"]}).</div>'


def _packed(problem: Description) -> str:
    """The versions differ in little but their numbers, so they compress well."""
    return b64encode(zlib.compress(json.dumps(problem).encode(), 9)).decode()


@cache
def _script() -> str:
    """The modules as one, without their comments, because every output has a copy."""
    source = "".join((SCRIPTS / name).read_text(encoding="utf-8") for name in MODULES)
    return re.sub(r"\n+", "\n", UNNEEDED.sub("", source))
