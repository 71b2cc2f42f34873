"""An IPython that keeps a cell's outputs in a list, for a lesson page to show."""

import ast
import io
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .errors import described
from .outputs import Output, Outputs

NO_INPUT = "A page cannot wait for typed input, so input() does not work here. Write the value in your code."


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        PageShell.instance().outputs.add_forms(data)

    def clear_output(self, wait: bool = False) -> None:
        PageShell.instance().outputs = Outputs()


class _ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page does not number its outputs."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        PageShell.instance().outputs.add_forms(format_dict)


class _Printer(io.TextIOBase):
    def write(self, text: str) -> int:
        shell = PageShell.instance()
        shell.outputs.add_printed(text)
        assert shell.history_manager
        shell.history_manager.outputs.clear()  # IPython keeps all that was printed, with no limit
        return len(text)


class _NoKeyboard(io.StringIO):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise RuntimeError(NO_INPUT)


class PageShell(InteractiveShell):
    outputs: Outputs

    @classmethod
    def start(cls) -> "PageShell":
        warnings.showwarning = _print_warning
        sys.stdin = _NoKeyboard()
        return cls.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            display_pub_class=_Publisher,
            displayhook_class=_ResultHook,
            display_page=True,  # the help of `np.maximum?` is then an output
            separate_out2="",
            cache_size=0,
        )

    @property
    def variables(self) -> dict[str, Any]:
        """The names that the cells have defined, without IPython's own."""
        hidden = {name for name, value in self.user_ns_hidden.items() if self.user_ns.get(name) is value}
        return {name: value for name, value in self.user_ns.items() if name not in hidden}

    @variables.setter
    def variables(self, variables: dict[str, Any]) -> None:
        for name in self.variables:
            del self.user_ns[name]
        self.user_ns.update(self.user_ns_hidden | variables)

    @contextmanager
    def using(self, variables: dict[str, Any]) -> Iterator[None]:
        """Meanwhile, cells run with these variables, and their functions keep them as global variables."""
        usual = self.user_module, self.user_ns
        variables.update(self.user_ns_hidden | variables)
        self.user_module, self.user_ns = self.prepare_user_module(user_ns=variables)
        try:
            yield
        finally:
            self.user_module, self.user_ns = usual

    def outputs_of(self, source: str) -> tuple[list[Output], BaseException | None]:
        """Run a cell. If it fails, its last output describes the error."""
        if typo := self.syntax_error_in(source):  # IPython's own message can be "incomplete input"
            return [{"error": described(typo)}], typo
        self.outputs = Outputs()
        with redirect_stdout(_Printer()), redirect_stderr(_Printer()):
            result = self.run_cell(source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            self.outputs.add({"error": described(error)})
        return self.outputs.shown, error

    def syntax_error_in(self, source: str) -> SyntaxError | None:
        try:
            ast.parse(self.transform_cell(source))
        except SyntaxError as error:
            return error
        return None

    def ask_exit(self) -> None:
        """IPython's `exit()` calls this."""
        raise SystemExit

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """`outputs_of` reports the error, in fewer words."""

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: object = None) -> None:
        """Matplotlib asks for an event loop, which its inline pictures do not need."""


def _print_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    """Without the name of a file, which means nothing to the reader of a page."""
    if not str(message).startswith("To exit:"):  # IPython's advice is for a terminal
        print(f"{category.__name__}: {message}")
