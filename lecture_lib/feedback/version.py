"""One version of a problem: its statement, its answers with the usual mistakes, and its solution."""

import math
from collections.abc import Mapping
from hashlib import sha256
from typing import Any, SupportsFloat

from ..mime import Description
from .card import check_text, inline
from .numbers import ROUNDING_ERROR, with_parentheses

# An answer other than 0 must be this many tolerances from 0, or a rough guess would count as right.
SMALLEST_ANSWER = 20
SAME_NUMBER = "Another mistake gives the same number."


class Answer:
    """A number that the student must find. `mistakes` maps a message to the number of that mistake."""

    def __init__(
        self, label: str, value: SupportsFloat, mistakes: Mapping[str, SupportsFloat] | None = None
    ) -> None:
        self.label = _text(label)
        self.value = _number(value, f"The answer {label}")
        self.mistakes = {
            _text(message): _number(number, f'The mistake "{message}"')
            for message, number in (mistakes or {}).items()
        }

    def can_be_checked(self, tolerance: float) -> bool:
        return math.isfinite(self.value) and not 0 < abs(self.value) < SMALLEST_ANSWER * tolerance

    def distinct_mistakes(self, tolerance: float) -> dict[float, str]:
        """The message for each wrong number. No typed number fits two of them, or one and the answer."""
        overlap = 2 * (tolerance + ROUNDING_ERROR)
        messages: dict[float, str] = {}
        for message, number in self.mistakes.items():
            if not math.isfinite(number) or abs(number - self.value) <= overlap:
                continue
            same = next((other for other in messages if abs(number - other) <= overlap), None)
            if same is None:
                messages[number] = message
            else:
                messages[same] += f" {SAME_NUMBER} {message}"
        return messages

    def describe(self, tolerance: float) -> Description:
        mistakes = self.distinct_mistakes(tolerance)
        return {
            "label": _html(self.label),
            "value": self.value,
            "mistakes": [{"value": number, "why": _html(message)} for number, message in mistakes.items()],
        }


class Version:
    """A problem with one choice of its numbers. `given` keeps these numbers, for a test of the answers."""

    def __init__(
        self, statement: str, *answers: Answer, solution: str, given: Mapping[str, Any] | None = None
    ) -> None:
        if not answers or not all(isinstance(answer, Answer) for answer in answers):
            raise TypeError("After the statement, write each answer as Answer(label, value, mistakes).")
        if len({answer.label for answer in answers}) < len(answers):
            raise ValueError("Give each answer of a problem a label of its own.")
        self.statement = _text(statement)
        self.answers = answers
        self.solution = _text(solution)
        self.given = dict(given or {})

    @property
    def key(self) -> str:
        """It is the same for two versions that ask the same."""
        return checksum(self.statement, *(answer.label for answer in self.answers))

    @property
    def values(self) -> list[float]:
        return [answer.value for answer in self.answers]

    def describe(self, tolerance: float) -> Description:
        return {
            "key": self.key,
            "statement": _html(self.statement),
            "answers": [answer.describe(tolerance) for answer in self.answers],
            "solution": _html(self.solution),
        }


def checksum(*texts: str) -> str:
    return sha256("\0".join(texts).encode()).hexdigest()[:12]


def _text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Each text of a problem must be a string, but one is {text!r}.")
    return with_parentheses(text.strip())


def _number(value: SupportsFloat, name: str) -> float:
    """Rounding removes the last digits, which differ between computers."""
    try:
        return round(float(value), 9) + 0
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be one number, but it is {value!r}.") from None


def _html(text: str) -> str:
    check_text(text)
    return inline(text)
