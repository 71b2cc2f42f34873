"""The Python of a live lesson page. It runs in a web worker, and `site/scripts/lesson.js` calls it."""

import json
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property

import matplotlib
from IPython.display import display

from lecture_lib.feedback.exercise import Feedback
from lecture_lib.live.panel import Panel
from lecture_lib.live.parts import parts_of
from lecture_lib.live.view import Message, View
from lecture_lib.own_code.stores import choose_store

from .earlier import Progress
from .outputs import Output
from .scratch import run_scratch
from .shell import PageShell
from .tasks import USING_WORKED, Task, outputs_with_place
from .variables import Variables

OWN_HELPERS = "If you have defined this name in another task, copy its definition into this one."
USING_YOURS = "The rest of this page now uses <b>your function</b>."
SCRATCH = -1  # the number of the scratch cell, for `show` and `answer`


@dataclass
class Run:
    """The code with which a cell last ran, and what it started from."""

    source: str
    task: Task | None
    before: Variables


@dataclass
class ShownPanel:
    """It draws nothing until the page asks, so that the panels above the reader's place cost no time."""

    panel: Panel

    @cached_property
    def view(self) -> View:
        return View(self.panel.painter, self.panel.title, self.panel.alt)

    def opened(self) -> Output:
        if error := self.view.opening["frame"]["error"]:
            return {"error": error}
        return {"panel": self.view.opening | {"parts": parts_of(self.panel.painter)}}


class Lesson:
    """The cells of one page. Each of its public methods is a message from the page."""

    def __init__(self) -> None:
        matplotlib.use("module://matplotlib_inline.backend_inline")
        self._shell = PageShell.start()
        self._runs: list[Run] = []
        self._outputs: dict[int, list[Output]] = {}
        assert self._shell.display_formatter
        formatter = self._shell.display_formatter.ipython_display_formatter
        formatter.for_type(Panel, lambda panel: self._add({"panel": ShownPanel(panel)}))
        formatter.for_type("lecture_lib.tables.upload.Upload", lambda _: self._add({"upload": True}))
        formatter.for_type(Feedback, self._add_feedback)

    def __call__(self, message: str) -> str:
        method, *arguments = json.loads(message)
        return json.dumps(getattr(self, method)(*arguments), default=_base64_or_text)

    def run(self, cell: int, source: str, task: Message | None) -> Message:
        """Run a cell with the values that the cells above it left."""
        if cell < len(self._runs):
            self._return_to(cell)
        outputs = self._outputs[cell] = self._run_next(source, Task(**task) if task else None)
        error = next((output["error"] for output in outputs if "error" in output), "")
        verdicts = [output["passed"] for output in outputs if "passed" in output]
        checks = len(task["checks"]) if task else 1  # they come after any hint that was asked for
        return {"error": error, "passed": bool(verdicts) and all(verdicts[-checks:]) and not error}

    def scratch(self, source: str, cell: int, task_source: str, task: Message | None) -> None:
        """Run the scratch cell with the values that the cells above `cell` left, and its task's code."""
        now = self._present_variables()
        before = self._runs[cell].before if cell < len(self._runs) else now
        task_code = Task(**task).code_of(task_source) if task else task_source
        self._outputs[SCRATCH] = run_scratch(source, task_code, before.copied(), self._shell)
        self._shell.variables = now.restored()  # a function of the lesson may have changed the originals

    def keep_earlier_code(self, lessons: dict[str, list[str]]) -> None:
        choose_store(Progress(lessons))

    def show(self, cell: int) -> list[Output]:
        """The cell's outputs, with the first message of each panel."""
        return [output["panel"].opened() if "panel" in output else output for output in self._outputs[cell]]

    def answer(self, cell: int, number: int, request: Message) -> Message | None:
        """A frame of one of the cell's panels, unless the cell has run again and no longer shows it."""
        panels = [output["panel"] for output in self._outputs.get(cell, []) if "panel" in output]
        return panels[number].view.answer(request) if number < len(panels) else None

    def upload(self, file: Message | None, typed: dict[str, str]) -> Message:
        """Give the upload button this file and these texts for its boxes, and return what it shows."""
        from lecture_lib.tables.upload import upload_button  # importing it downloads the widget packages

        upload = upload_button()
        upload.forget.click()
        for box in upload.boxes.values():
            box.value = typed.get(box.description, "")
        if file:
            upload.receive(file["name"], file["size"], b64decode(file["content"]))
        return {
            "summary": upload.summary,
            "boxes": [(box.description, box.placeholder) for box in upload.boxes.values()],
        }

    def _return_to(self, cell: int) -> None:
        """Undo this cell and those below it."""
        start = max(k for k in range(cell + 1) if self._runs[k].before.can_be_restored)
        repeated = self._runs[start:cell]
        self._shell.variables = self._runs[start].before.restored()
        del self._runs[start:]
        for run in repeated:
            self._run_next(run.source, run.task)

    def _present_variables(self) -> Variables:
        return Variables(self._shell.variables, self._runs[-1].before if self._runs else None)

    def _run_next(self, source: str, task: Task | None) -> list[Output]:
        before = self._present_variables()
        self._runs.append(Run(source, task, before))
        if task is None:
            return outputs_with_place(source, self._shell)[0]
        return task.attempt(source, before, self._shell)

    def _add(self, output: Output) -> None:
        self._shell.outputs.add_if_room(output)

    def _add_feedback(self, feedback: Feedback) -> None:
        """The page has its own folds for the hints and the solution."""
        sentences = [OWN_HELPERS] if "NameError" in feedback.detail else []
        if feedback.folds:
            sentences.append(USING_YOURS if feedback.passed else USING_WORKED)
        forms = {"text/html": feedback.as_html("".join(f"<div>{each}</div>" for each in sentences))}
        self._shell.outputs.add({"forms": forms, "passed": feedback.passed, "line": feedback.line})
        if feedback.picture is not None:
            display(feedback.picture)


def _base64_or_text(content: object) -> str:
    return b64encode(content).decode() if isinstance(content, bytes) else str(content)
