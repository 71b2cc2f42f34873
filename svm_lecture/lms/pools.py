"""A problem as a pool of numerical questions, from which an LMS draws one for each student."""

from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from lecture_lib.course.faults import Refusal
from lecture_lib.mime import Description

from ..problems import decimals_of
from ..rendering import plain_text
from .markup import NOT_IN_XML, lms_html

POOL_SIZE = 10
NO_FRACTIONS = "Type a decimal number, and not a fraction."


@dataclass(frozen=True)
class Answer:
    label: str
    value: Decimal
    mistakes: list[tuple[Decimal, str]]


@dataclass(frozen=True)
class Version:
    statement: str
    answers: list[Answer]
    solution: str


@dataclass(frozen=True)
class Pool:
    """A name is plain text, and every other text is HTML."""

    name: str
    instruction: str
    decimals: int
    tolerance: Decimal
    versions: list[Version]


def read_pool(problem: Description, path: Path) -> Pool:
    name = plain_text(problem["name"])
    versions = [_version(version) for version in problem["versions"][:POOL_SIZE]]
    texts = [name, *(text for version in versions for text in _texts(version))]
    if found := NOT_IN_XML.search("".join(texts)):
        raise Refusal(
            f"In {path.name}, the problem {name!r} has the control character {found[0]!r}, so nothing was "
            r'written. If a text has a backslash, write r before it, as in r"$\beta$".'
        )
    instruction = f"{problem['accuracy']} {NO_FRACTIONS}"
    return Pool(name, instruction, decimals_of(problem), _decimal(problem["tolerance"]), versions)


def written(number: Decimal) -> str:
    """With no exponent, and no zeros at its end."""
    return f"{number.normalize():zf}"


def _version(version: Description) -> Version:
    answers = [_answer(answer) for answer in version["answers"]]
    return Version(lms_html(version["statement"]), answers, lms_html(version["solution"]))


def _answer(answer: Description) -> Answer:
    mistakes = [(_decimal(mistake["value"]), lms_html(mistake["why"])) for mistake in answer["mistakes"]]
    return Answer(lms_html(answer["label"]), _decimal(answer["value"]), mistakes)


def _decimal(number: float) -> Decimal:
    """With these, the ends of a tolerance are exact, so 0.062 and 0.063 both count for 0.0625."""
    return Decimal(f"{number:.9f}")


def _texts(version: Version) -> list[str]:
    labels = [answer.label for answer in version.answers]
    messages = [why for answer in version.answers for _, why in answer.mistakes]
    return [version.statement, version.solution, *labels, *messages]
