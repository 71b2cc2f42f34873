"""Keeping the formulas of a text away from the Markdown parser, by JupyterLab's rules.

A formula is found before any other syntax. So its <, | and _ are not read as a tag, a column or emphasis.
"""

import re
from collections.abc import Iterator
from html import escape

# A formula's stand-in is JupyterLab's too, because emphasis depends on the characters beside its marks.
STAND_IN = re.compile(r"@@(\d+)@@")
FENCED_CODE = re.compile(r"^(`{3,}|~{3,})[^`\n]*\n.*?^\1`*$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"(?<![\\`])(`+)(?!`).+?(?<!`)\1(?!`)")
SIGN = re.compile(
    r"""
    (?P<empty_line> \n \s* \n )
    | \\(?:begin|end) \{ [A-Za-z]* \*? \}
    | \\\\ [][()]  # Markdown needs two backslashes for the one of \( and \[
    | \\ [{}$]  # these stand for themselves
    | \$\$? | [{}]
    """,
    re.VERBOSE,
)
CLOSING = {"$": "$", "$$": "$$", r"\\(": r"\\)", r"\\[": r"\\]"}


def take_out(source: str) -> tuple[str, list[str]]:
    """The text with a stand-in for each formula, and the formulas as MathJax reads them."""
    formulas: list[str] = []

    def stand_in(formula: str) -> str:
        formulas.append(formula)
        return f"@@{len(formulas) - 1}@@"

    def plain(text: str) -> str:  # it may have something that looks like a stand-in
        return STAND_IN.sub(lambda match: stand_in(match[0]), text)

    pieces = []
    done = 0
    for start, end in _places(source):
        formula = source[start:end]
        if formula.startswith("\\\\"):
            formula = formula[1:-2] + formula[-1]
        pieces += [plain(source[done:start]), stand_in(formula)]
        done = end
    return "".join([*pieces, plain(source[done:])]), formulas


def put_back(html: str, formulas: list[str]) -> str:
    texts = {str(number): escape(formula) for number, formula in enumerate(formulas)}
    return STAND_IN.sub(lambda match: texts.get(match[1], match[0]), html)


def _places(source: str) -> Iterator[tuple[int, int]]:
    """Where each formula starts and ends."""
    for code in (FENCED_CODE, CODE_SPAN):
        source = code.sub(lambda match: match[0].replace("$", "S"), source)
    position = 0
    while sign := SIGN.search(source, position):
        position = sign.end()
        is_beginning = sign[0].startswith(r"\begin")
        if closing := sign[0].replace("begin", "end", 1) if is_beginning else CLOSING.get(sign[0]):
            position, is_closed = _end_of_formula(source, position, closing)
            if is_closed:
                yield sign.start(), position


def _end_of_formula(source: str, start: int, closing: str) -> tuple[int, bool]:
    """A formula ends within its paragraph: outside all braces, or else at the last closing sign."""
    depth = 0
    last_closing = 0
    end_of_paragraph = len(source)
    for sign in SIGN.finditer(source, start):
        if sign["empty_line"]:
            end_of_paragraph = sign.end()
            break
        if sign[0] == closing:
            last_closing = sign.end()
            if depth == 0:
                break
        depth = max(depth + {"{": 1, "}": -1}.get(sign[0], 0), 0)
    return last_closing or end_of_paragraph, bool(last_closing)
