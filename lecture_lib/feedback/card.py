"""The box in which a question or a piece of feedback appears: plain HTML, which needs no kernel."""

import re
from html import escape, unescape

from .formulas import mathml

# The colours of a card's edge, which show on a light page and on a dark one.
RIGHT = "#00875F"
WRONG = "#D93A30"
CALM = "#6B7785"
MARKUP = re.compile(
    r"""
    ` (?P<code>[^`]+) `
    | \\\$                                                                  # an escaped dollar sign
    | \$\$ (?P<block>.+?) \$\$
    | (\$ (?P<dollars>(\\.|[^\\$`])+) \$ | \\\( (?P<brackets>.+?) \\\)) (?P<stop>[.,:?]?)
    """,
    re.VERBOSE | re.DOTALL,
)


def inline(text: str) -> str:
    """Text as HTML. `Backticks` mark code, and dollar signs mark $mathematics$."""
    return MARKUP.sub(_as_html, escape(text, quote=False))


def _as_html(match: re.Match[str]) -> str:
    if match["code"]:
        return f"<code>{match['code']}</code>"
    if match["block"]:
        return mathml(unescape(match["block"]), "block")
    if tex := match["dollars"] or match["brackets"]:  # a formula keeps its punctuation on its line
        return f'<span style="white-space: nowrap">{mathml(unescape(tex), "inline")}{match["stop"]}</span>'
    return "<span>$</span>"  # MathJax pairs no dollar signs in different elements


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
