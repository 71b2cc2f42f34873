"""The paper and the key of one version of an exam. Each is one HTML file, with no script."""

from dataclasses import dataclass

from lecture_lib import latex
from lecture_lib.feedback.card import inline
from lecture_lib.mime import Description

from ..files import checksum
from ..problems import decimals_of
from ..rendering import Templates


@dataclass(frozen=True)
class Paper:
    title: str
    letter: str
    problems: list[tuple[Description, Description]]  # each with the version that this paper has

    @property
    def code(self) -> str:
        """It tells which key belongs to a printed paper. It depends only on what the paper shows."""
        return checksum(" ".join(version["key"] for _, version in self.problems).encode())[:6]


def paper_html(paper: Paper) -> str:
    return Templates(__file__).plain("paper.html.j2").render(paper=paper)


def key_html(paper: Paper, seed: int) -> str:
    return Templates(__file__).plain("key.html.j2").render(paper=paper, seed=seed, number=_number)


def _number(value: float, problem: Description) -> str:
    """A student may write a fraction or its decimal number, so the key has both."""
    decimals = decimals_of(problem)
    exact = latex(value, decimals)
    rounded = f"{value:z.{decimals}f}"
    if "frac" not in exact:
        return inline(f"${exact}$")
    relation = "=" if float(rounded) == value else r"\approx"
    return inline(rf"$\displaystyle {exact} {relation} {rounded}$")
