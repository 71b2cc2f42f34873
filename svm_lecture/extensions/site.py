"""For the export: each of our objects is displayed with its description, and without a widget."""

from typing import Any

from IPython.display import display

from lecture_lib.mime import DESCRIPTION

from . import questions


def load_ipython_extension(shell: Any) -> None:
    questions.load_ipython_extension(shell)
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type("lecture_lib.live.panel.Panel", _show_panel)
    formatter.for_type("lecture_lib.feedback.exercise.Feedback", _show_feedback)
    formatter.for_type("lecture_lib.tables.upload.Upload", _show_upload)


def _show_panel(panel: Any) -> None:
    from lecture_lib.live.jupyter.display import show_still  # a notebook with no panel needs no Matplotlib

    show_still(panel, {DESCRIPTION: panel.describe()})


def _show_feedback(feedback: Any) -> None:
    is_task = feedback.exercise and not feedback.passed
    feedback.show({DESCRIPTION: feedback.exercise.describe()} if is_task else {})


def _show_upload(upload: Any) -> None:
    display({DESCRIPTION: upload.describe(), "text/plain": repr(upload)}, raw=True)
