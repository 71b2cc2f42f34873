"""An IPython that keeps a cell's outputs in a list, for a lesson page to show."""

import io
import traceback
import warnings
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

Output = dict[str, Any]  # its one key says what it is: "printed", "forms", "error" or a kind of `page.py`

MAX_PRINTED = 20_000  # characters in a row, so that an endless loop cannot fill the memory
SHORTENED = "\n… The rest of this output is not shown."


class _Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        PageShell.instance().outputs.append({"forms": data})

    def clear_output(self, wait: bool = False) -> None:
        PageShell.instance().outputs.clear()


class _ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page does not number its outputs."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        PageShell.instance().outputs.append({"forms": format_dict})


class _Printer(io.TextIOBase):
    def write(self, text: str) -> int:
        outputs = PageShell.instance().outputs
        if text and not (outputs and "printed" in outputs[-1]):
            outputs.append({"printed": ""})
        if text and len(outputs[-1]["printed"]) <= MAX_PRINTED:
            printed = outputs[-1]["printed"] + text
            outputs[-1]["printed"] = printed[:MAX_PRINTED] + SHORTENED * (len(printed) > MAX_PRINTED)
        return len(text)


class PageShell(InteractiveShell):
    outputs: list[Output]

    @classmethod
    def start(cls) -> "PageShell":
        warnings.showwarning = _print_warning
        return cls.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            display_pub_class=_Publisher,
            displayhook_class=_ResultHook,
            separate_out2="",
            cache_size=0,
        )

    def outputs_of(self, source: str) -> list[Output]:
        """Run a cell. If it fails, its last output is the error."""
        self.outputs = []
        with redirect_stdout(_Printer()), redirect_stderr(_Printer()):
            result = self.run_cell(source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            self.outputs.append({"error": _described(error)})
        return self.outputs

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """`outputs_of` reports the error, in fewer words."""

    showsyntaxerror = showindentationerror = showtraceback

    def enable_gui(self, gui: object = None) -> None:
        """Matplotlib asks for an event loop, which its inline pictures do not need."""


def _print_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    """Without the name of a file, which means nothing to the reader of a page."""
    print(f"{category.__name__}: {message}")


def _described(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} in line {error.lineno}: {error.msg}\n{(error.text or '').rstrip()}"
    in_cell = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == "<module>"]
    place = f" in line {in_cell[0].lineno}" if in_cell else ""
    return f"{type(error).__name__}{place}: {error}"
