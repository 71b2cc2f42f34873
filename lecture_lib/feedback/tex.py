"""Preparing the TeX of a formula for latex2mathml, which shows what it does not know as plain letters."""

import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# In a string without the prefix r, Python makes one character of the \t in \theta.
ESCAPES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\v": r"\v"}
ESCAPED_WORD = re.compile(f"([{''.join(ESCAPES)}])([a-zA-Z]+)")
ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^}]*)\}")
KNOWN_ENVIRONMENTS = re.compile(r"[pbBvV]?matrix\*?|smallmatrix|array|cases|split|align\*|equation\*?")
SIMILAR_ENVIRONMENTS = {
    "align": "align*",  # Jupyter numbers no equations
    "aligned": "align*",
    "gather": "matrix",
    "gather*": "matrix",
    "gathered": "matrix",
    "dcases": "cases",
}


class FormulaError(ValueError):
    """A formula that would not be shown as its author meant it."""

    def __init__(self, tex: str, advice: str) -> None:
        super().__init__(f"The formula {tex} cannot be shown. {advice}")
        self.tex = tex
        self.advice = advice


def with_backslashes(tex: str) -> str:
    """The TeX as the author typed it, even in a string without the prefix r."""

    def restored(match: re.Match[str]) -> str:
        character, letters = match.groups()
        command = ESCAPES[character] + letters
        if character in "\n\r\t" and not _is_command(command):
            return match[0]
        if character == "\n" and len(letters) == 1:
            raise FormulaError(
                tex,
                f'If you mean {command}, write r before the string, as in r"${command}$". '
                f"If you mean a new line that begins with {letters}, put a space before that letter.",
            )
        return command

    return ESCAPED_WORD.sub(restored, tex)


def converted(tex: str, display: str) -> Element:
    """The formula as MathML. It raises a FormulaError if a part would be lost, or be shown as source."""
    if re.search(r"\d\s*%", tex):
        raise FormulaError(tex, r"Write \% for a percent sign, because % begins a comment.")
    source = ENVIRONMENT.sub(lambda match: rf"\{match[1]}{{{_known_environment(match[2], tex)}}}", tex)
    source = re.sub(r"\\arg(?![a-zA-Z])", r"\\operatorname{arg}", source)
    try:
        formula = convert_to_element(source, display=display)
    except Exception as error:  # its errors have no common class
        advice = r"Check its braces and arguments. For a dollar sign that begins no formula, write \$."
        raise FormulaError(tex, advice) from error
    for symbol in (element.text or "" for element in formula.iter("mi")):
        if symbol.startswith("\\"):
            advice = rf"The command {symbol} is unknown. For a function, write \operatorname{{{symbol[1:]}}}."
            raise FormulaError(tex, advice)
        if symbol == "&":
            raise FormulaError(tex, r"Use & only inside \begin{aligned} or a matrix. For the sign, write \&.")
    return formula


def _known_environment(name: str, tex: str) -> str:
    similar = SIMILAR_ENVIRONMENTS.get(name, name)
    if not KNOWN_ENVIRONMENTS.fullmatch(similar):
        raise FormulaError(
            tex, f"The environment {name} is unknown. Use aligned, gathered, cases or a matrix."
        )
    return similar


def _is_command(word: str) -> bool:
    try:
        formula = convert_to_element(word)
    except Exception:  # it is a command that needs an argument
        return True
    return word not in formula.itertext()
