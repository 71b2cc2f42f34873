"""An exercise: it runs a student's function, and says what a teaching assistant would."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..mime import Description
from .attempt import Attempt
from .calls import Case, Function, Outcome, accepts, changed_default, outcome_of, with_parameters
from .card import CALM, RIGHT, WRONG, card, fold, inline, verbatim
from .cases import rounded_text
from .cell import Cell
from .faults import Fault, Trial, first_fault, unfinished
from .kinds import with_numpy_results, wrong_kind_of_number, wrong_type
from .reach import is_among, reached_from
from .results import same
from .source import pastable_source, public_name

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
    line: int = 0  # of the checking cell, for the editor of a page to mark

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self.message}\n{self.detail}".strip()

    def as_html(self, ending: str) -> str:
        detail = verbatim(self.detail) if self.detail else ""
        return card(inline(self.message) + detail + ending, self.color)

    def show(self, other_forms: dict[str, Any]) -> None:
        """Display the message, in an output that also has these forms, and then the picture."""
        from IPython.display import display  # an exercise and its panel also work where there is no Jupyter

        display({"text/html": self.as_html(self.folds), "text/plain": repr(self)} | other_forms, raw=True)
        if self.picture is not None:
            display(self.picture)

    def _ipython_display_(self) -> None:
        self.show({})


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
        return self._feedback(function, _calling_cell(function), is_task=False)

    def use(self, function: Function) -> Function:
        """Show the feedback of `check`. Return the function if it is right, or else the worked solution."""
        from IPython.display import display

        feedback = self._feedback(function, _calling_cell(function), is_task=True)
        parts = [f"<div>{USING_YOURS if feedback.passed else USING_WORKED}</div>"]
        if not feedback.passed:
            parts.append(_hint_folds(self))
        parts.append(_solution_fold(self))
        display(replace(feedback, folds="".join(parts)))
        return self._for_later_cells(function) if feedback.passed else self.worked

    def accepted(self, function: Function) -> Function | None:
        """What `use` returns if the function is right, and otherwise None. It shows nothing."""
        cell = _calling_cell(function)
        fault = self._not_the_students(function, cell) or self._fault(function, self._cases(), cell, True)
        return None if fault else self._for_later_cells(function)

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

    def describe(self) -> Description:
        """For the command. `help` is the HTML of the hints and the solution."""
        cases = rounded_text(self._cases())
        are_repeatable = cases == rounded_text(self._cases())  # an author may ignore the generator
        return {
            "kind": "task",
            "help": _hint_folds(self) + _solution_fold(self),
            "worked": _worked_source(self),
            "cases": cases if are_repeatable else "",
        }

    def _is_right(self, case: Case, result: Any, expected: Any) -> bool:
        """An exercise whose text allows several results overrides this."""
        return same(result, expected)

    def _picture_of_wrong(self, function: Function) -> Any:
        """An exercise that can draw a wrong answer overrides this."""
        return None

    def _for_later_cells(self, function: Function) -> Function:
        return with_parameters(function, self._checked_parameters())

    def _for_the_picture(self, function: Function) -> Function:
        sample = self._expected(self._cases()[0]).result
        return with_numpy_results(self._for_later_cells(function), sample)

    def _feedback(self, function: Function, cell: Cell, is_task: bool) -> Feedback:
        cases = self._cases()
        fault = self._not_the_students(function, cell) or self._fault(function, cases, cell, is_task)
        if fault:
            picture = self._picture_of_wrong(function) if fault.color == WRONG else None
            return Feedback(**fault._asdict(), picture=picture, exercise=self)

        sentences = [f"Your function is correct on all {len(cases)} inputs."]
        if name := cell.earlier_name:
            sentences.append(
                f"This cell does not define `{name}`, so we checked the definition that ran last."
            )
        picture = self.picture(self._for_the_picture(function)) if self.picture else None
        if picture:
            sentences.append("The panel below uses it.")
        return Feedback(" ".join(sentences), passed=True, color=RIGHT, picture=picture, exercise=self)

    def _not_the_students(self, function: Function, cell: Cell) -> Fault | None:
        if message := cell.wrong_name():
            return Fault(message)
        if not callable(function):
            message, line = cell.why_no_function()
            return Fault(message, line=line)
        if function is self.worked:
            name = cell.earlier_name or public_name(self.worked)
            message = (
                "This is the worked solution, and not a function of yours. Define your function with the "
                f"name `{name}`, and run that definition before this check."
            )
            return Fault(message, color=CALM)
        return None

    def _fault(self, function: Function, cases: list[Case], cell: Cell, is_task: bool) -> Fault | None:
        for case in cases:
            if not accepts(function, case):
                call = self._call_text(self._names[: len(case)])
                return Fault(f"The check calls your function as `{call}`. Give it those arguments.")

        trials = [
            Trial(self._names, case, outcome_of(function, case), self._expected(case)) for case in cases
        ]
        attempt = Attempt(function, cell)
        if fault := first_fault(trials, self._is_right, self.mistakes, attempt):
            return unfinished(function, trials[0].given.result, attempt) or fault
        if is_among(self.worked, reached_from(function)):
            return Fault("Your function calls the worked solution. Compute the result yourself.", color=CALM)
        message = self._why_unusable(function, trials, is_task)
        return Fault(message) if message else None

    def _why_unusable(self, function: Function, trials: list[Trial], is_task: bool) -> str:
        """Why a function with the right values cannot take the place of the worked solution."""
        results = [trial.given.result for trial in trials]
        expected = [trial.expected.result for trial in trials]
        message = wrong_kind_of_number(results, expected, self.worked, [trial.case for trial in trials])
        if message or not is_task:
            return message
        if parameter := changed_default(function, self._checked_parameters()):
            return f"Keep the default value `{parameter.name}={parameter.default}`. Later cells rely on it."
        return wrong_type(results, expected)

    def _cases(self) -> list[Case]:
        return list(self.cases(np.random.default_rng(0)))

    def _expected(self, case: Case) -> Outcome:
        """Unlike `outcome_of`, this lets an error through, because it is the author's."""
        arguments = deepcopy(case)
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return Outcome(self.worked(*arguments), arguments)

    def _checked_parameters(self) -> list[inspect.Parameter]:
        parameters = list(inspect.signature(self.worked).parameters.values())
        return parameters[: max(map(len, self._cases()))]

    @property
    def _names(self) -> list[str]:
        return list(inspect.signature(self.worked).parameters)

    def _call_text(self, names: list[str]) -> str:
        return f"{public_name(self.worked)}({', '.join(names)})"


def _hint_folds(exercise: Exercise) -> str:
    return "".join(fold(f"Hint {n}", inline(hint)) for n, hint in enumerate(exercise.hints, 1))


def _solution_fold(exercise: Exercise) -> str:
    source = _worked_source(exercise)
    return fold("Worked solution", verbatim(source), WORKED) if source else ""


def _worked_source(exercise: Exercise) -> str:
    with suppress(TypeError, OSError):  # a compiled function has no source
        return pastable_source(exercise.worked)
    return ""


def _calling_cell(function: Function) -> Cell:
    """The cell that called the caller of this function."""
    frame = inspect.currentframe()
    assert frame and frame.f_back and frame.f_back.f_back
    return Cell(frame.f_back.f_back, function)
