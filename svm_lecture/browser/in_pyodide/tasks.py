"""A task in a page. The student writes the function, and the page adds the line that checks it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent

from .errors import described, place_of
from .outputs import Output
from .shell import PageShell
from .variables import Variables

CHECK = re.compile(r"\s*(\w+\s*=\s*)?(?P<owner>\w+)[\w.]*\.(use|check)\(\s*\w+\s*\)\s*(#.*)?")
NOT_DEFINED = (
    "Your code defines no function with the name {name}. Check the spelling of the name after def, and that "
    "this line is not indented."
)
USING_WORKED = "Until your function is correct, the rest of this page uses <b>the worked solution</b>."


def as_typed(pasted: str) -> str:
    """Text from a web page may be indented, and may have no-break spaces."""
    return dedent(pasted.replace("\N{NO-BREAK SPACE}", " "))


def outputs_with_place(
    code: str, shell: PageShell, checks: Sequence[str] = ()
) -> tuple[list[Output], BaseException | None]:
    """Run the code of an editor, and then the checks. An error has the line numbers of the editor."""
    if not code.partition("\n")[0].strip():
        code = f"#{code}"  # IPython would remove the first lines if they were empty
    error: BaseException | None
    if error := shell.syntax_error_in(code):  # with the checks, it might name a line that is not shown
        outputs = [{"error": described(error)}]
    else:
        outputs, error = shell.outputs_of("\n".join([code, *checks]))
    if error:
        outputs[-1] |= place_of(error, code)
    return outputs, error


@dataclass
class Task:
    """`original` is the whole cell of the notebook, in which `checks` are the lines that check `names`."""

    original: str
    checks: list[str]
    names: list[str]

    def code_of(self, source: str) -> str:
        """What the student has written, with the same line numbers, and with no check."""
        lines = as_typed(source).split("\n")
        return dedent("\n".join("" if self._is_check(line) else line for line in lines))

    def attempt(self, source: str, before: Variables, shell: PageShell) -> list[Output]:
        """Run the student's code with variables of its own. The lesson gets only the task's functions."""
        _, lesson_error = shell.outputs_of(self.original)  # later cells then have the worked solution
        own = {name: value for name, value in before.copied().items() if name not in self.names}
        with shell.using(own):
            outputs, error = outputs_with_place(self.code_of(source), shell, self.checks)
        if isinstance(error, NameError) and error.name in self.names and not outputs[-1]["trace"]:
            outputs[-1]["error"] = NOT_DEFINED.format(name=error.name)
        if not error:
            shell.user_ns.update({name: own[name] for name in self.names})
        elif not lesson_error and any(".use(" in check for check in self.checks):
            outputs.append({"forms": {"text/html": USING_WORKED}})
        return outputs

    def _is_check(self, line: str) -> bool:
        """A student may paste whole cells of the notebook. Only this task is checked, and only once."""
        owners = {match["owner"] for match in map(CHECK.fullmatch, self.checks) if match}
        match = CHECK.fullmatch(line)
        return match is not None and match["owner"] in owners
