"""A task in a page. The student writes the function, and the page adds the line that checks it."""

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from .errors import described
from .outputs import Output
from .shell import PageShell

CHECK = re.compile(r"\s*(\w+\s*=\s*)?(?P<owner>\w+)[\w.]*\.(use|check)\(\s*\w+\s*\)\s*(#.*)?")
NOT_DEFINED = (
    "Your code defines no function with the name {name}. Check the spelling of the name after def, and that "
    "this line is not indented."
)


def as_typed(pasted: str) -> str:
    """Text from a web page may be indented, and may have no-break spaces."""
    return dedent(pasted.replace("\N{NO-BREAK SPACE}", " "))


@dataclass
class Task:
    """`original` is the whole cell of the notebook, in which `checks` are the lines that check `names`."""

    original: str
    checks: list[str]
    names: list[str]

    def attempt(self, source: str, variables: dict[str, Any], shell: PageShell) -> list[Output]:
        """Run the student's code with variables of its own. The lesson gets only the task's functions."""
        lines = as_typed(source).split("\n")
        code = dedent("\n".join("" if self._is_check(line) else line for line in lines))
        if typo := shell.syntax_error_in(code):  # with the checks, it might name a line that is not shown
            return [{"error": described(typo)}]
        own = {name: value for name, value in variables.items() if name not in self.names}
        with shell.using(own):
            outputs, error = shell.outputs_of("\n".join([code, *self.checks]))
        if isinstance(error, NameError) and error.name in self.names:
            outputs[-1] = {"error": NOT_DEFINED.format(name=error.name)}
        if not error:
            shell.user_ns.update({name: own[name] for name in self.names})
        return outputs

    def _is_check(self, line: str) -> bool:
        """A student may paste whole cells of the notebook. Only this task is checked, and only once."""
        owners = {match["owner"] for match in map(CHECK.fullmatch, self.checks) if match}
        match = CHECK.fullmatch(line)
        return match is not None and match["owner"] in owners
