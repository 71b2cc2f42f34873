"""An exercise: it runs a student's function, and says what a teaching assistant would."""

import dis
import inspect
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..mime import EXPORTING, HELP
from .card import CALM, RIGHT, WRONG, card, fold, inline, verbatim
from .results import as_text, diagnose, same
from .source import pastable_source, public_name

Function = Callable[..., Any]
Case = tuple[Any, ...]

NOT_ATTEMPTED = "Not attempted yet. Replace each `...` with your code, and run this cell again."
USING_YOURS = "The cells below now use <b>your function</b>. Run them to see its results."
USING_WORKED = "Until your function is correct, the cells below use <b>the worked solution</b>."
WORKED = 'class="lecture-worked"'  # a deck finds the code for its slide by this class


@dataclass
class Feedback:
    """What a check found. `message` may hold mathematics, and `detail` is shown as it is."""

    message: str
    detail: str = ""
    passed: bool = False
    color: str = WRONG
    picture: Any = None
    folds: str = ""  # HTML that follows the message
    exercise: "Exercise | None" = None  # the one that was checked

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.message}\n{self.detail}".strip()

    def as_html(self, ending: str) -> str:
        detail = verbatim(self.detail) if self.detail else ""
        return card(inline(self.message) + detail + ending, self.color)

    def _ipython_display_(self) -> None:
        from IPython.display import display  # an exercise and its panel also work where there is no Jupyter

        forms: dict[str, Any] = {"text/html": self.as_html(self.folds), "text/plain": repr(self)}
        if EXPORTING in os.environ and self.exercise and not self.passed:
            forms[HELP] = {"html": _hint_folds(self.exercise) + _solution_fold(self.exercise)}
        display(forms, raw=True)
        if self.picture is not None:
            display(self.picture)


@dataclass
class Exercise:
    """A function for the student to write.

    `worked` is the solution. `cases(rng)` yields tuples of arguments, the smallest first. `mistakes` maps a
    message to a function that makes that mistake, and the decorator `mistake` adds one more.
    `picture(function)` returns a panel that uses the student's function, once it has passed.
    """

    worked: Function
    cases: Callable[[np.random.Generator], Iterable[Case]]
    hints: Sequence[str] = ()
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    picture: Callable[[Function], Any] | None = None
    _hints_given: int = field(default=0, init=False)

    def __repr__(self) -> str:
        return f"<Exercise: {self._call_text(self._names)}>"

    def mistake(self, message: str) -> Callable[[Function], Function]:
        """A decorator for a function that makes a usual mistake. A student who makes it sees the message."""

        def register(function: Function) -> Function:
            self.mistakes = {**self.mistakes, message: function}
            return function

        return register

    def check(self, function: Function) -> Feedback:
        """Run the function on several inputs, and explain the first on which it goes wrong."""
        return replace(self._compare(function), exercise=self)

    def _compare(self, function: Function) -> Feedback:
        if not callable(function):
            return Feedback("Pass the function itself, with no parentheses after its name.")
        cases = list(self.cases(np.random.default_rng(0)))
        for case in cases:
            if not _accepts(function, case):
                call = self._call_text(self._names[: len(case)])
                return Feedback(f"The check calls your function as `{call}`. Give it those arguments.")
        arguments = [deepcopy(case) for case in cases]
        given = [_outcome(function, case) for case in arguments]
        if _not_attempted(function, given[0]):
            return Feedback(NOT_ATTEMPTED, color=CALM)
        worked_arguments = [deepcopy(case) for case in cases]
        expected = [self.worked(*case) for case in worked_arguments]
        for versions in zip(cases, arguments, worked_arguments, strict=True):
            if (change := self._changed_argument(*versions)) is not None:
                return change
        failures = [k for k in range(len(cases)) if not same(given[k], expected[k])]
        if not failures:
            picture = self.picture(function) if self.picture else None
            more = " The panel below uses it." if picture else ""
            return Feedback(
                f"Your function is correct on all {len(cases)} inputs.{more}", "", True, RIGHT, picture
            )
        k = failures[0]
        inputs = [f"{name} = {as_text(value)}" for name, value in zip(self._names, cases[k], strict=False)]
        detail = "\n".join([*inputs, f"expected: {as_text(expected[k])}", f"yours:    {as_text(given[k])}"])
        for message, mistake in self.mistakes.items():
            if all(same(got, _outcome(mistake, deepcopy(c))) for got, c in zip(given, cases, strict=True)):
                return Feedback(message, detail)
        return Feedback(diagnose(given[k], expected[k]), detail)

    def use(self, function: Function) -> Function:
        """Show the feedback of `check`. Return the function if it is right, or else the worked solution."""
        from IPython.display import display

        feedback = self.check(function)
        if feedback.passed and self._returns_a_list_for_an_array(function):
            feedback = Feedback("Your numbers are right, but later cells need a NumPy array. Use `np.array`.")
        parts = [f"<div>{USING_YOURS if feedback.passed else USING_WORKED}</div>"]
        if not feedback.passed:
            parts.append(_hint_folds(self))
        parts.append(_solution_fold(self))
        display(replace(feedback, folds="".join(parts)))
        return function if feedback.passed else self.worked

    def hint(self) -> None:
        """Show the next hint. It appears at once, so the call may stand on any line of a cell."""
        from IPython.display import display

        if self._hints_given < len(self.hints):
            self._hints_given += 1
            n = self._hints_given
            message = f"Hint {n} of {len(self.hints)}. {self.hints[n - 1]}"
        else:
            given = " ".join(f"({n}) {hint}" for n, hint in enumerate(self.hints, 1))
            message = f"You have seen all the hints. {given} `.solution()` shows a worked solution."
        display(Feedback(message, color=CALM))

    def solution(self) -> Any:
        """The worked solution as Markdown, ready to paste into a cell."""
        from IPython.display import Markdown

        return Markdown(f"```python\n{pastable_source(self.worked)}```")

    def _changed_argument(self, before: Case, after: Case, after_worked: Case) -> Feedback | None:
        """A student may change an argument only if the worked solution changes it too."""
        for name, old, new, worked_new in zip(self._names, before, after, after_worked, strict=False):
            if same(old, worked_new, exactly=True) and not same(old, new, exactly=True):
                return Feedback(
                    f"Your function changed its argument `{name}`, which the caller still needs. Work on "
                    f"`{name}.copy()`. Note that `+=` and `*=` change an array in place.",
                    f"before: {as_text(old)}\nafter:  {as_text(new)}",
                )
        return None

    def _returns_a_list_for_an_array(self, function: Function) -> bool:
        case = next(iter(self.cases(np.random.default_rng(0))))
        given, expected = (_outcome(each, deepcopy(case)) for each in (function, self.worked))
        pairs = zip(given, expected, strict=True) if isinstance(expected, tuple) else [(given, expected)]
        return any(isinstance(a, list | tuple) and isinstance(b, np.ndarray) for a, b in pairs)

    @property
    def _names(self) -> list[str]:
        return list(inspect.signature(self.worked).parameters)

    def _call_text(self, names: list[str]) -> str:
        return f"{public_name(self.worked)}({', '.join(names)})"


def _hint_folds(exercise: Exercise) -> str:
    return "".join(fold(f"Hint {n}", inline(hint)) for n, hint in enumerate(exercise.hints, 1))


def _solution_fold(exercise: Exercise) -> str:
    with suppress(TypeError, OSError):  # a compiled function has no source
        return fold("Worked solution", verbatim(pastable_source(exercise.worked)), WORKED)
    return ""


def _accepts(function: Function, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:
        pass  # some compiled functions have no signature
    return True


def _outcome(function: Function, case: Case) -> Any:
    """What the function returns or raises. Its warnings are left out: the result tells the same."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return function(*case)
        except (Exception, SystemExit) as error:  # not KeyboardInterrupt, which ends an endless loop
            return error


def _not_attempted(function: Function, outcome: Any) -> bool:
    """A stub uses no name at all, which tells it from an attempt that lacks its `return`."""
    parts = outcome if isinstance(outcome, tuple) else [outcome]
    if any(part is ... for part in parts) or isinstance(outcome, NotImplementedError):
        return True
    if outcome is not None or not inspect.isfunction(function):
        return False
    return not any("FAST" in i.opname or "GLOBAL" in i.opname for i in dis.get_instructions(function))
