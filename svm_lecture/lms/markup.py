"""The text of a quiz, as HTML that Moodle and Canvas can show."""

import re

from bs4 import BeautifulSoup

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lms_html(html: str) -> str:
    """It keeps bold text and code."""
    content = BeautifulSoup(f"<span>{html}</span>", "html.parser")  # a bare text may be taken for a URL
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
