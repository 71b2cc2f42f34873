"""TeX as MathML, which a browser draws by itself. VS Code and Colab typeset no TeX in an HTML output."""

from functools import lru_cache
from html import unescape
from itertools import chain, pairwise, repeat
from xml.etree.ElementTree import Element, SubElement, tostring

from .tex import converted, with_backslashes

# What a formula on one line of plain text has before each child of these elements.
SIGNS = {
    "msub": ("", "_"),
    "msup": ("", "^"),
    "msubsup": ("", "_", "^"),
    "munder": ("", "_"),
    "munderover": ("", "_", "^"),
    "mfrac": ("", "/"),
    "msqrt": ("√",),
}


@lru_cache(maxsize=1000)
def mathml(tex: str, display: str) -> str:
    """`display` is "inline" or "block". The attribute `alttext` keeps the TeX, for the command `quizzes`."""
    tex = with_backslashes(tex)
    formula = converted(tex, display)
    for element in formula.iter():
        # For a no-break space, the site's MathJax would ask for a file that it does not have.
        element.text = element.text and unescape(element.text).replace("\xa0", "\N{FOUR-PER-EM SPACE}")
    for element in list(formula.iter()):
        if element.tag == "msup" and element[1].text in ("′", "″"):  # most fonts have raised these already
            element.tag = "mrow"
        _space_as_in_tex(element)
        _add_plain_signs(element)
        _add_style(element)
        _separate_entries(element)
    formula.set("alttext", tex)
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _space_as_in_tex(row: Element) -> None:
    """A browser would space the minus of θ(−s) as a subtraction, and write t ln g as tlng."""
    for before, element in pairwise([Element("start"), *row]):
        is_sign = element.text in ("+", "−") and (before.tag == "start" or before.text in tuple("(,=≤≥<>≈"))
        if is_sign or element.text in ("|", "/", "max", "min"):
            element.attrib |= {"lspace": "0", "rspace": "0"}
        elif element.tag == "mi" and len(element.text or "") > 1 and row.tag == "mrow":
            element.set("style", "padding-inline: 0.15em")


def _add_style(element: Element) -> None:
    """Chrome ignores these attributes of MathML, and follows only CSS."""
    if side := element.get("columnalign"):
        element.set("style", f"text-align: {side}; text-align: -webkit-{side}; padding-inline: 0.25em")
    if element.get("mathvariant", "").startswith("bold"):
        element.set("style", "font-weight: bold")


def _add_plain_signs(element: Element) -> None:
    """Jupyter keeps only the text of MathML until a notebook is trusted, and ½ must not become 12."""
    for place, (sign, child) in enumerate(zip(SIGNS.get(element.tag, ()), list(element), strict=False)):
        is_base = place == 0 and element.tag not in ("mfrac", "msqrt")
        if is_base:
            continue
        is_compound = sum(bool(part.text) for part in child.iter()) > 1
        opening, closing = ("(", ")") if is_compound else ("", "")
        element[place] = Element("mrow")
        element[place].extend([*_hidden(sign + opening), child, *_hidden(closing)])
    if element.tag == "mfrac":  # so that 1/2 w is not read as 1/(2w)
        element[0].insert(0, *_hidden("("))
        element[1].extend(_hidden(")"))


def _separate_entries(table: Element) -> None:
    """The entries of a matrix or a table must not run together in plain text."""
    lines = table.get("columnlines", "").split()
    is_aligned = any(cell.get("columnalign") for cell in table.iter("mtd"))
    if table.tag != "mtable" or (is_aligned and not lines):  # `aligned` and `cases` read as formulas
        return
    for row in table:
        for cell, line in zip(row[:-1], chain(lines, repeat("none")), strict=False):
            cell.extend(_hidden(": " if line == "solid" else ", "))
    for row in table[:-1]:
        row[-1].extend(_hidden("; "))


def _hidden(text: str) -> list[Element]:
    element = Element("mpadded", width="0", style="display: none")  # MathJax would leave room for the text
    SubElement(element, "mtext").text = text
    return [element] if text else []
