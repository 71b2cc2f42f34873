"""A task in a page. The student writes the function, and the page adds the line that checks it."""

import re
from dataclasses import dataclass
from typing import Any

from .outputs import Output
from .shell import PageShell, described

NOT_DEFINED = (
    "Your code defines no function with the name {name}. Check the spelling of the name after def, and that "
    "this line is not indented."
)


@dataclass
class Task:
    """`original` is the whole cell of the notebook, in which `checks` are the lines that check `names`."""

    original: str
    checks: list[str]
    names: list[str]

    def attempt(self, source: str, variables: dict[str, Any], shell: PageShell) -> list[Output]:
        """Run the student's code with variables of its own. The lesson gets only the task's functions."""
        lines = ["" if self._is_check(line) else line for line in source.split("\n")]
        code = "\n".join(lines)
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
        """A student may paste the whole cell of the notebook, and its check must not run twice."""
        return _without_spacing(line) in map(_without_spacing, self.checks)


def _without_spacing(line: str) -> str:
    return re.sub(r"\s|#.*", "", line)
