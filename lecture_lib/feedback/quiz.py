"""Multiple-choice questions: a quiz explains each option, and a prediction leaves that to a panel."""

from dataclasses import dataclass
from string import ascii_uppercase
from zlib import crc32

from ..mime import Description
from .as_code import Call, as_code
from .card import CALM, RIGHT, WRONG, card, check_text, fold, inline


@dataclass(frozen=True)
class Option:
    text: str
    why: str


class Right(Option):
    """The right option, and why it is right."""


class Wrong(Option):
    """A misconception, and what is wrong with it."""


class Quiz:
    """A question and its options, in the order given. Choosing an option unfolds its explanation."""

    def __init__(self, question: str, *options: Option) -> None:
        if not all(isinstance(option, Right | Wrong) for option in options):
            raise TypeError("Write each option as Right(text, why) or Wrong(text, why).")
        if sum(isinstance(option, Right) for option in options) != 1 or not 2 <= len(options) <= 8:
            raise ValueError("A quiz needs two to eight options, of which exactly one is Right.")
        _check_texts(question, *(option.text for option in options), *(option.why for option in options))
        self.question = question
        self.options = options

    def __str__(self) -> str:
        options = [Call(type(option).__name__, [option.text, option.why]) for option in self.options]
        return as_code(Call("Quiz", [self.question, *options]))

    @property
    def answer(self) -> str:
        """The text of the right option."""
        return next(option.text for option in self.options if isinstance(option, Right))

    def describe(self) -> Description:
        """For the command. Each text is HTML."""
        options = [
            {"html": inline(option.text), "right": isinstance(option, Right), "why": _explanation(option)}
            for option in self.options
        ]
        return {"kind": "quiz", "question": inline(self.question), "options": options}

    def __repr__(self) -> str:
        return f"<Quiz: {self.question}>"

    def _repr_html_(self) -> str:
        html = _heading(self.question)
        for letter, option in zip(ascii_uppercase, self.options, strict=False):
            verdict, color = ("right", RIGHT) if isinstance(option, Right) else ("no", WRONG)
            # Only the edge has the colour, because coloured text would be faint in a dark theme.
            why = card(_explanation(option), color)
            kind = f'class="lecture-option lecture-{verdict}"'
            html += fold(f"<b>{letter}.</b> {inline(option.text)}", why, kind)
        return card(html, CALM, "lecture-quiz")


class Prediction:
    """A question about the panel below it. Choosing an option does not show whether it is right."""

    def __init__(self, question: str, *options: str) -> None:
        _check_texts(question, *options)
        if not 2 <= len(options) <= 8:
            raise ValueError("A prediction needs two to eight options.")
        self.question = question
        self.options = options

    def __str__(self) -> str:
        return as_code(Call("Prediction", [self.question, *self.options]))

    def describe(self) -> Description:
        """For the command. Each text is HTML."""
        options = [{"html": inline(option), "right": False} for option in self.options]
        return {"kind": "prediction", "question": inline(self.question), "options": options}

    def __repr__(self) -> str:
        return f"<Prediction: {self.question}>"

    def _repr_html_(self) -> str:
        html = _heading(self.question)
        # Of the folds that share a name, a browser keeps only one open.
        attributes = f'class="lecture-option" name="prediction-{crc32(self.question.encode())}"'
        for letter, option in zip(ascii_uppercase, self.options, strict=False):
            chosen = card(f"Your prediction is {letter}. Now test it in the next panel.", CALM)
            html += fold(f"<b>{letter}.</b> {inline(option)}", chosen, attributes)
        return card(html, CALM, "lecture-quiz lecture-prediction")


def _check_texts(*texts: str) -> None:
    for text in texts:
        if isinstance(text, Option):
            raise TypeError(
                "Write this text as a plain string. Only the options of a Quiz are Right or Wrong."
            )
        if not isinstance(text, str):
            raise TypeError(f'Each text of a question must be a string. Write "{text}" in quotation marks.')
        check_text(text)


def _explanation(option: Option) -> str:
    verdict = "Right" if isinstance(option, Right) else "No"
    return f"<b>{verdict}.</b> {inline(option.why)}"


def _heading(question: str) -> str:
    return f'<p class="lecture-question"><b>{inline(question)}</b></p>'
