"""The text of a quiz, as HTML that Moodle and Canvas can show."""

import re

from bs4 import BeautifulSoup, Tag

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lms_html(element: Tag) -> str:
    """The content of an element of a quiz. It keeps bold text and code."""
    content = BeautifulSoup(element.decode_contents(), "html.parser")
    for formula in content.select("math"):
        tex = formula["alttext"]
        # Both systems typeset these delimiters, and neither typesets $x$.
        formula.replace_with(f"$${tex}$$" if formula["display"] == "block" else rf"\({tex}\)")
    for code in content.select("code.lecture-code"):
        code.name = "pre"  # this keeps its lines without a style, which an LMS may remove
        code.attrs = {}
    for span in content.select("span"):
        span.unwrap()
    return content.decode().strip(" \n")
