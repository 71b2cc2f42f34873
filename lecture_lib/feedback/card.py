"""The box in which a question or a piece of feedback appears: plain HTML, which needs no kernel."""

import re
from html import escape, unescape
from textwrap import dedent

from .formulas import mathml
from .tex import FormulaError

# The colours of a card's edge, which show on a light page and on a dark one.
RIGHT = "#00875F"
WRONG = "#D93A30"
CALM = "#6B7785"
MARKUP = re.compile(
    r"""
    ``` [\w+-]* [ ]* \n (?P<lines>.*?) \s* ```
    | (?P<ticks>`+) (?P<code>[^`].*?) (?<!`) (?P=ticks) (?!`)
    | (?P<price>
        \\\$                                                    # an escaped dollar sign
        | (?<=\d) \$ (?=[ .,;:?!)])                             # 5$
        | \$ (?= [ ]? \d [^$\\]* (\$\d | [ \n(]\$ ([ ]?\d | [^ \n.,;:?!)])) )  # the next sign closes nothing
    )
    | \$\$ (?P<block>.+?) \$\$
    | \\\[ (?P<square_brackets>.+?) \\\]
    | (?P<environment> \\begin\{ (?P<name>[a-z]+\*?) \} .+? \\end\{ (?P=name) \} )
    | (\$ (?P<dollars>(\\.|[^\\$`])+) \$ | \\\( (?P<brackets>.+?) \\\)) (?P<stop>[.,:?]?)
    | (?<=\S) (?P<gap> ([ ]*\n){2,} ) (?![ \n]*(```|\Z))          # an empty line between two paragraphs
    """,
    re.VERBOSE | re.DOTALL,
)
# A <pre> would end the paragraph of a question.
CODE_LINES = (
    '<code class="lecture-code" style="display: block; margin: 0.4em 0; white-space: pre-wrap; '
    'font-weight: normal">{}</code>'
)


def inline(text: str) -> str:
    """Text as HTML. `Backticks` mark code, and dollar signs mark $mathematics$."""
    return MARKUP.sub(_as_html_or_advice, escape(text, quote=False))


def check_text(text: str) -> None:
    """Raise a ValueError that says what to write, if `inline` cannot show a formula of this text."""
    for match in MARKUP.finditer(escape(text, quote=False)):
        _as_html(match)


def _as_html_or_advice(match: re.Match[str]) -> str:
    try:
        return _as_html(match)
    except FormulaError as error:  # the rest of a hint or a message is still of use
        return f"<code>{escape(error.tex)}</code> ({escape(error.advice)}){match['stop'] or ''}"


def _as_html(match: re.Match[str]) -> str:
    code = match["lines"] or match["code"]
    if code and (match["lines"] or "\n" in code):
        return CODE_LINES.format(dedent(code).strip("\n"))
    if code:
        return f"<code>{code}</code>"
    if tex := match["block"] or match["square_brackets"] or match["environment"]:
        return mathml(unescape(tex), "block")
    if tex := match["dollars"] or match["brackets"]:  # a formula keeps its punctuation on its line
        return f'<span style="white-space: nowrap">{mathml(unescape(tex), "inline")}{match["stop"]}</span>'
    if match["price"]:
        return "<span>$</span>"  # MathJax pairs no dollar signs in different elements
    return "<br><br>" if match["gap"] else ""


def verbatim(text: str) -> str:
    """Text that stays as it is. MathJax leaves a <pre> alone."""
    return f'<pre style="margin: 0.4em 0; white-space: pre-wrap">{escape(text)}</pre>'


def card(html: str, color: str, kind: str = "lecture-card") -> str:
    style = f"border-left: 4px solid {color}; padding: 0.3em 0.9em; margin: 0.3em 0; max-width: 56em"
    return f'<div class="{kind}" style="{style}">{html}</div>'


def fold(summary: str, html: str, attributes: str = "") -> str:
    """Content that appears when the reader clicks the summary."""
    style = "display: list-item; cursor: pointer; padding: 0.25em 0"
    opening = f"<details {attributes}>" if attributes else "<details>"
    return f'{opening}<summary style="{style}">{summary}</summary>{html}</details>'
