"""Explaining an exception that a student's function raised, with the line that raised it."""

import linecache
import re
import traceback
from collections.abc import Callable
from types import FrameType

from .attempt import Attempt
from .results import as_text

MOST_LINES = 3  # of a traceback, which is very long after an endless recursion
# Each pattern matches only an error that has the cause in its explanation.
EXPLANATIONS = {
    r"SystemExit": "It called `exit`, which ends the whole program. Use `return` to end a function.",
    r"(Name|UnboundLocal)Error": (
        "It uses a name that has no value. Compute that value first, or correct the name."
    ),
    r"ValueError: The truth value of an array": (
        "It uses a whole vector where Python needs one truth value. Python's `if`, `and`, `or`, `max`, "
        "`min` and `a < b < c` work only with single numbers. For vectors, use `np.where`, `&`, `|`, "
        "`np.maximum` and `np.minimum`."
    ),
    r"ValueError: (matmul: .* mismatch|shapes .* not aligned)": (
        "Two arrays have shapes that do not fit together. In the matrix product `A @ v`, each row of `A` "
        "must be as long as `v`."
    ),
    r"ValueError: operands could not be broadcast": "Two arrays have shapes that do not fit together.",
}

Step = tuple[FrameType, int]  # a running function, and its present line


def explain(error: BaseException, attempt: Attempt) -> str:
    steps = list(traceback.walk_tb(error.__traceback__))
    own = [k for k, (frame, _) in enumerate(steps) if attempt.holds(frame)]
    place = f" in {attempt.place([steps[own[-1]][1]])}" if own else ""
    sentences = [f"Your function raised an error{place}."]
    sentences += [text for pattern, text in EXPLANATIONS.items() if re.match(pattern, as_text(error))]

    called = steps[own[-1] + 1 :] if own else []
    if called and (name := called[0][0].f_code.co_name) in _text(steps[own[-1]]):
        sentences.append(f"The error arose inside `{name}`. Check the arguments that you give to it.")
    return " ".join(sentences)


def lines_of(error: BaseException, attempt: Attempt) -> list[str]:
    """The student's lines that led to the error. The last one is the nearest to it."""
    _, *steps = traceback.walk_tb(error.__traceback__)  # the first step is the check itself
    own = [step for step in steps if attempt.cell.is_in_the_notebook(step[0].f_globals)]
    if steps and not own:  # the function was imported
        return [f"at:       {_text(steps[0])}"]
    return listed(own, attempt.holds)


def failing_line(error: BaseException, attempt: Attempt) -> int:
    """The line of the checking cell that is nearest to the error, or 0."""
    numbers = [number for frame, number in traceback.walk_tb(error.__traceback__) if attempt.cell.runs(frame)]
    return numbers[-1] if numbers else 0


def listed(steps: list[Step], is_here: Callable[[FrameType], bool]) -> list[str]:
    """The last of these steps, as text. Only those of one cell have a line number."""
    lines = []
    for step in steps:
        frame, number = step
        if is_here(frame):
            lines.append(numbered(number, _text(step)))
        elif _text(step):  # code that `eval` runs has no text
            lines.append(f"in {frame.f_code.co_name}, in another cell: {_text(step)}")
    return list(dict.fromkeys(lines))[-MOST_LINES:]


def numbered(number: int, text: str) -> str:
    return f"{f'line {number}:':9} {text}"


def _text(step: Step) -> str:
    frame, number = step
    return linecache.getline(frame.f_code.co_filename, number).strip()
