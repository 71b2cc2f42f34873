"""The code of earlier lessons, which a page sends from the student's progress."""

from lecture_lib.own_code.stores import Saved, Store
from lecture_lib.own_code.tasks import Task

from .tasks import as_typed


class Progress(Store):
    advice = "When one of these tasks passes its Check in this browser, this lesson uses your function."
    if_missing = "The lesson of such a task is not on this site."

    def __init__(self, lessons: dict[str, list[str]]) -> None:
        """For each lesson of the site, the code that last ran in each of its tasks."""
        self._lessons = lessons

    def copies(self, task: Task) -> list[Saved]:
        if task.notebook not in self._lessons:
            return []
        return [Saved(f"{task.notebook}.html", list(map(as_typed, self._lessons[task.notebook])))]
