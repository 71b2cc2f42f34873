"""What a student's function does wrong on the cases, and which usual mistake does exactly the same."""

import dis
import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from .attempt import Attempt
from .calls import Case, Function, Outcome, outcome_of
from .card import CALM, WRONG
from .errors import explain, failing_line, lines_of
from .results import as_text, diagnose, same

RUN_AGAIN = "with your code, and run this cell again."
NOT_ATTEMPTED = f"Not attempted yet. Replace each `...` {RUN_AGAIN}"


class Fault(NamedTuple):
    message: str
    detail: str = ""
    color: str = WRONG
    line: int = 0  # of the checking cell, if one line is to blame


class Trial(NamedTuple):
    """One case, with what the student's function and the worked solution made of it."""

    names: list[str]
    case: Case
    given: Outcome
    expected: Outcome

    def raised(self) -> bool:
        return isinstance(self.given.result, BaseException)

    def wrong_argument(self) -> Fault | None:
        """The function must leave each argument as the worked solution leaves it."""
        for name, old, new, wanted in zip(
            self.names, self.case, self.given.arguments, self.expected.arguments, strict=False
        ):
            if _agree_after_a_call(old, new, wanted):
                continue
            before = f"before:   {as_text(old)}"
            if same(old, wanted, exactly=True):
                message = (
                    f"Your function changed its argument `{name}`, which the caller still needs. Work on "
                    f"`{name}.copy()`. Note that `+=` and `*=` change an array in place."
                )
                return Fault(message, f"{before}\nafter:    {as_text(new)}")
            if same(old, new, exactly=True):
                message = f"Your function must change its argument `{name}` in place, and it did not."
            else:
                message = f"Your function leaves wrong values in its argument `{name}`."
            return Fault(message, f"{before}\nexpected: {as_text(wanted)}\nyours:    {as_text(new)}")
        return None

    def is_reproduced_by(self, mistake: Function) -> bool:
        result, arguments = outcome_of(mistake, self.case)
        changes = zip(self.case, self.given.arguments, arguments, self.expected.arguments, strict=True)
        return same(self.given.result, result) and all(
            _agree_after_a_call(old, new, other) or same(old, wanted, exactly=True)
            for old, new, other, wanted in changes
        )


def first_fault(
    trials: list[Trial],
    is_right: Callable[[Case, Any, Any], bool],
    mistakes: Mapping[str, Function],
    attempt: Attempt,
) -> Fault | None:
    def has_wrong_result(trial: Trial) -> bool:
        return trial.raised() or not is_right(trial.case, trial.given.result, trial.expected.result)

    trial = next((each for each in trials if has_wrong_result(each) or each.wrong_argument()), None)
    if trial is None:
        return None
    fault = trial.wrong_argument()
    if fault is None or has_wrong_result(trial):
        fault = _wrong_result(trial, attempt)
    for message, mistake in mistakes.items():
        if all(each.is_reproduced_by(mistake) for each in trials):
            return Fault(message, fault.detail, line=fault.line)
    return fault


def unfinished(function: Function, result: Any, attempt: Attempt) -> Fault | None:
    """Ask only about a function that has failed, because a `...` that nothing uses does no harm."""
    gaps = attempt.gaps()
    if gaps and attempt.has_code():
        left, which = ("One `...` is", "it") if len(gaps) == 1 else ("Several `...` are", "each")
        return Fault(f"{left} left, in {attempt.place(gaps)}. Replace {which} {RUN_AGAIN}", color=CALM)
    if gaps or _is_a_stub(function, result):
        return Fault(NOT_ATTEMPTED, color=CALM)
    return None


def _wrong_result(trial: Trial, attempt: Attempt) -> Fault:
    given = trial.given.result
    expected = trial.expected.result
    lines = [f"{name} = {as_text(value)}" for name, value in zip(trial.names, trial.case, strict=False)]
    lines += [f"expected: {as_text(expected)}", f"yours:    {as_text(given)}"]
    if trial.raised():
        detail = "\n".join(lines + lines_of(given, attempt))
        return Fault(explain(given, attempt), detail, line=failing_line(given, attempt))
    return Fault(diagnose(given, expected), "\n".join(lines))


def _agree_after_a_call(old: Any, new: Any, wanted: Any) -> bool:
    if not same(old, deepcopy(old), exactly=True):
        return True  # such an object, for example a classifier, has no values that we could compare
    return same(new, wanted, exactly=same(old, wanted, exactly=True))


def _is_a_stub(function: Function, result: Any) -> bool:
    """A stub uses no name at all, which tells it from an attempt that lacks its `return`."""
    parts = result if isinstance(result, tuple) else [result]
    if any(part is ... for part in parts) or isinstance(result, NotImplementedError):
        return True
    if result is not None or not inspect.isfunction(function):
        return False
    operations = [instruction.opname for instruction in dis.get_instructions(function)]
    return not any(kind in name for name in operations for kind in ("FAST", "GLOBAL", "DEREF"))
