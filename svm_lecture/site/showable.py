"""Refusing the Markdown and the formulas that JupyterLab can show but a page cannot."""

import re
from collections.abc import Iterator
from typing import Any

from lecture_lib.course.faults import Refusal

from ..cells import has_tag, name_of_cell
from ..markdown.formulas import take_out
from ..markdown.parsing import DIAGRAM, NO_DIAGRAM, parse

# The commands and the environments that MathJax 3 has in JupyterLab, and that the site's MathJax 2 lacks even
# with the macros in templates/loader.js. Each pattern has what to write instead.
MISSING = {
    r"\\(sym(rm|up|normal|bf|it|bb|frak|scr|sf|tt|cal)\w*|math(bf|sf)(?!it\b)\w+|mathsfit)": (
        r"Use \mathbf, \mathsf, \mathcal or \boldsymbol."
    ),
    r"\\(bra|ket|braket|ketbra|Bra|Ket|Braket|Ketbra|Set)": r"Use \langle, \rangle, \{, \} and \mid.",
    r"\\([Uu]p(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|omicron|pi|rho"
    r"|sigma|tau|upsilon|phi|chi|psi|omega))": r"Use the usual Greek letter, such as \mu or \Gamma.",
    r"\\(text(?!(rm|it|bf|sf|tt|up|normal|color|style|tip)\b)\w+|celsius|perthousand|micro|divsymbol)": (
        r"Type the character itself, inside \text{…}."
    ),
    r"\\(DeclarePairedDelimiter\w*)": r"Define the command with \newcommand, \left and \right.",
    r"\\x(Leftarrow|Rightarrow|Leftrightarrow|leftrightarrow|hook\w+|\w+harpoon\w+)": (
        r"Use \overset, as in \overset{a}{\Longrightarrow}."
    ),
    r"\\text\{.*\\textcolor": r"Put \text inside \textcolor.",
    r"\\((over|under)bracket)": r"Use \overbrace or \underbrace.",
    r"\\((cell|row|column)color)": r"Use \colorbox or \textcolor.",
    r"\\(Colon\w+|colon(eq|approx|sim)|[Ee]qcolon|Eqqcolon|(center|ordinary|dbl)colon)": (
        "Type the signs, as in :=."
    ),
    r"\\begin\{(d?r?cases\*|dr?cases|rcases|(sub)?numcases)\}": "Use the environment cases.",
    r"\\begin\{([pbBvV]?(small)?matrix\*|[pbBvV]smallmatrix|crampedsubarray)\}": (
        "Use the environment array, pmatrix or bmatrix."
    ),
    r"\\begin\{((xx?alignat|flalign)\*?|empheq|multlined|spreadlines|[lr]gathered|prooftree)\}": (
        "Use the environment aligned or gathered."
    ),
    r"\\(overunderset|stackbin|nonscript|framebox|centerOver|(math)?clap|cramped\w*|mathm(ake)?box|refeq|MoveEqLeft"
    r"|Aboxed|ArrowBetweenLines|(short)?vdotswithin|MT[A-Z]\w+|n(up|down)arrow|splitd?frac|xmathstrut|prescript"
    r"|(new|renew|use)tagform|adjustlimits|mathtoolsset|pu|longleftrightarrows|empheq\w+)": (
        "Use the commands of LaTeX and amsmath."
    ),
}
COMMAND = re.compile(r"\\text\{[^{}$]*\\textcolor|\\begin\{[A-Za-z*]+\}|\\[A-Za-z]+|\\.")
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|DeclareMathOperator|def|let)\*?\s*\{?\s*(\\[A-Za-z]+)")
NEW_ENVIRONMENT = re.compile(r"\\(?:re)?newenvironment\s*(\{[A-Za-z*]+\})")


def check_notebook(notebook: Any, name: str) -> None:
    """Its text, and any outputs that it has."""
    cells = [cell for cell in notebook.cells if not has_tag(cell, "live-only") or has_tag(cell, "live-page")]
    whole = "\n".join(text for cell in cells for text in _texts_of(cell))
    for cell in cells:
        for text in _texts_of(cell):
            check_markdown(text, f"In {name}, {name_of_cell(cell)}", whole)


def check_markdown(source: str, place: str, page: str) -> None:
    """`page` is the text of the whole page, which may define commands of its own."""
    fragment = parse(source)
    if fragment.select(DIAGRAM):
        raise Refusal(f"{place} has a diagram, so nothing was written. {NO_DIAGRAM}")
    for code in fragment.select("pre, code"):
        code.extract()
    defined = {*DEFINITION.findall(page), *(rf"\begin{name}" for name in NEW_ENVIRONMENT.findall(page))}
    formulas = [formula for formula in take_out(source)[1] if formula in fragment.text]
    for command in sorted(set(COMMAND.findall(" ".join(formulas))) - defined):
        for pattern, advice in MISSING.items():
            if re.fullmatch(pattern, command):
                raise Refusal(
                    f"{place} has a formula with {command}, which a page cannot draw, "
                    f"so nothing was written. {advice}"
                )


def _texts_of(cell: Any) -> Iterator[str]:
    if cell.cell_type == "markdown":
        yield cell.source
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        yield from (data[form] for form in ("text/markdown", "text/latex") if form in data)
