"""The scratch cell of a page. It works on copies, and leaves the lesson as it found it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np

from .outputs import Output
from .shell import PageShell
from .tasks import outputs_with_place

TASK_FAILS = (
    "The code of the task above has an error, so the scratch cell may lack its functions. Press Check to see "
    "the error."
)


def run_scratch(source: str, task_code: str, variables: dict[str, Any], shell: PageShell) -> list[Output]:
    """The task's code runs first, with no check, so that the student can try a function that is wrong."""
    with shell.using(variables), _settings_kept():
        _, error = shell.outputs_of(task_code)
        outputs, _ = outputs_with_place(source, shell)
    return [{"note": TASK_FAILS}, *outputs] if error else outputs


@contextmanager
def _settings_kept() -> Iterator[None]:
    with matplotlib.rc_context(), np.printoptions(), np.errstate(), warnings.catch_warnings():
        yield
        is_interactive = matplotlib.is_interactive()
    matplotlib.interactive(is_interactive)  # only the first plot of a page sets this, and later ones need it
