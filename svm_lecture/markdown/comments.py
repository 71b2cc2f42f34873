"""Removing the comments of a text, which its author does not expect a reader to see."""

import re
from collections.abc import Iterable
from typing import Any

from .parsing import PARSER, parse

OPENING = re.compile(r"(?<!\\)<!--")
COMMENT = re.compile(r"<!--(?:-?>|.*?(?:--!?>|(?P<unclosed>\Z)))", re.DOTALL)
SCRIPT_OR_COMMENT = re.compile(
    rf"(?P<script><(script|style|textarea)\b.*?</\2)|{COMMENT.pattern}", re.I | re.S
)
EMPTY = "<!---->"
MARK = "\ue000"  # a character for private use, by which we find one place of the source among its tokens


def html_without_comments(html: str) -> str:
    return SCRIPT_OR_COMMENT.sub(lambda match: match["script"] or "", html)


def markdown_without_comments(source: str) -> str:
    """It looks the same as before. Code keeps whatever looks like a comment."""
    position = 0
    while opening := OPENING.search(source, position):
        position = opening.end()
        comment = COMMENT.match(source, opening.start())
        if comment and _is_comment(comment):
            before, after = source[: comment.start()], source[comment.end() :]
            source = _joined(before, after)
            position = len(source) - len(after)
    return _without_unused_links(source)


def _is_comment(comment: re.Match[str]) -> bool:
    source = comment.string
    place = comment.start() + len("<!--")
    blocks = PARSER.parse(source[:place] + MARK + source[place:])
    tokens = [token for block in blocks for token in block.children or [block]]
    kinds = {token.type for token in tokens if f"<!--{MARK}" in token.content}
    if comment["unclosed"] is not None:
        return "html_block" in kinds
    return kinds.isdisjoint({"code_inline", "code_block", "fence"})


def _joined(before: str, after: str) -> str:
    """An empty comment stays where the layout depends on it, as between two lists."""
    plain = [before + after]
    if after.startswith("\n") and not before.rpartition("\n")[2].strip():  # it has its lines to itself
        plain.insert(0, before.rstrip(" \t") + after[1:])
    return _first_that_looks_like(before + EMPTY + after, plain)


def _without_unused_links(source: str) -> str:
    """The definition of a link, such as [//]: # (a remark), is the other way to write a comment."""
    found: dict[str, Any] = {}
    PARSER.parse(source, found)
    definitions = [*found.get("references", {}).values(), *found.get("duplicate_refs", [])]
    for first, last in sorted((definition["map"] for definition in definitions), reverse=True):
        lines = source.split("\n")
        beginning = lines[first].partition("[")[0]  # the marks of a list or a quotation
        plain = ("\n".join([*lines[:first], *rest, *lines[last:]]) for rest in ([], [beginning]))
        source = _first_that_looks_like(source, plain)
    return source


def _first_that_looks_like(source: str, others: Iterable[str]) -> str:
    def look(text: str) -> str:
        return "".join(html_without_comments(str(parse(text))).split())

    return next((other for other in others if look(other) == look(source)), source)
