"""An error, as the reader of a page sees it."""

import traceback

NO_EXIT = "Your code called exit, which ends a whole program. Remove it. To end a function, use return."


def described(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return NO_EXIT
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno}: {error.msg}\n{(error.text or '').rstrip()}"
    in_cell = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    place = f" in line {in_cell[0].lineno}" if in_cell else ""
    return f"{type(error).__name__}{place}: {error}"
