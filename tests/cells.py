"""Running the text of a cell without Jupyter, as a lesson page does."""

import linecache
from itertools import count
from unittest.mock import patch

import numpy as np

NUMBERS = count()


class Notebook:
    def __init__(self, **names):
        self.names = {"__name__": "__main__", "np": np, **names}

    def run(self, source):
        file = f"<cell {next(NUMBERS)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        exec(compile(source, file, "exec"), self.names)

    def feedback(self, source):
        """Run a cell, and return what its last call of `use` showed."""
        with patch("IPython.display.display") as display:
            self.run(source)
        return display.call_args.args[0]

    def answer(self, name, source):
        """Run the source as the cell of a task."""
        return self.feedback(f"{source.strip()}\n\n\n{name} = practice.{name}.use({name})")
