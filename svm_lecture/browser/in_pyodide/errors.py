"""An error, as the reader of a page sees it: its message, and the lines of the cells that led to it."""

import traceback

from lecture_lib.feedback.errors import listed, numbered

from .outputs import Output

NO_EXIT = "Your code called exit, which ends a whole program. Remove it. To end a function, use return."


def described(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return NO_EXIT
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"


def place_of(error: BaseException, code: str) -> Output:
    """The `trace` of an error of this code, and the `line` for the editor to mark, or 0.

    The lines that the page has added below the code are left out, because the student cannot see them.
    """
    lines = code.split("\n")
    steps = [step for step in traceback.walk_tb(error.__traceback__) if _is_a_cell(step[0].f_globals)]
    if not steps and isinstance(error, SyntaxError) and error.lineno:
        number = min(error.lineno, len(lines))
        return {"trace": [numbered(number, lines[number - 1].strip())], "line": number}

    file = steps[0][0].f_code.co_filename if steps else ""
    steps = [step for step in steps if step[0].f_code.co_filename != file or step[1] <= len(lines)]
    here = [number for frame, number in steps if frame.f_code.co_filename == file]
    trace = listed(steps, lambda frame: frame.f_code.co_filename == file)
    return {"trace": trace, "line": here[-1] if here else 0}


def _is_a_cell(global_names: dict[str, object]) -> bool:
    return global_names.get("__name__") == "__main__"
