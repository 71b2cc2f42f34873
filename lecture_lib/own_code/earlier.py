"""A lesson asks for the functions of earlier tasks, and says whose they are."""

import inspect
from dataclasses import dataclass
from html import escape
from typing import Any

from ..feedback import Function
from ..feedback.card import CALM, RIGHT, card
from .finding import SECONDS, Finder, Found
from .stores import store
from .tasks import task_named

GROUPS = {
    "solved": "This lesson uses <b>your own solution</b> of",
    "fails": "Your code does not pass its check, so this lesson uses <b>the worked solution</b> of",
    "open": "This lesson uses <b>the worked solution</b> of",
    "missing": "This lesson cannot find your code, so it uses <b>the worked solution</b> of",
}
ONLY_IN_ITS_LESSON = (
    "If a function passes in its own lesson but not here, put everything that it needs into the cell of "
    f"its task. A function also fails here if its check takes more than {SECONDS} seconds."
)


def earlier_functions(*names: str) -> Any:
    """For each name, the student's function if it passes its task, and otherwise the worked solution.

    One name gives one function, and several give a tuple.
    """
    from IPython.display import display

    finder = Finder(calling_namespace())
    functions: tuple[Function, ...] = tuple(map(finder.function_of, map(task_named, names)))
    display(Origins(finder.used_by(names)))
    return functions[0] if len(functions) == 1 else functions


def calling_namespace() -> dict[str, Any]:
    """The global names of the cell that called the caller of this function."""
    frame = inspect.currentframe()
    assert frame and frame.f_back and frame.f_back.f_back
    return frame.f_back.f_back.f_globals


@dataclass
class Origins:
    found: list[Found]

    def __repr__(self) -> str:
        return "\n".join(
            f"{each.task.name}: {'your' if each.state == 'solved' else 'the worked'} solution of {each.task}"
            for each in self.found
        )

    def _repr_html_(self) -> str:
        states = {each.state for each in self.found}
        sentences = [
            f"{opening} {_listing([_entry(each) for each in self.found if each.state == state])}."
            for state, opening in GROUPS.items()
            if state in states
        ]
        if states & {"open", "fails"}:
            sentences.append(store().advice)
        if "fails" in states:
            sentences.append(ONLY_IN_ITS_LESSON)
        if "missing" in states:
            sentences.append(store().if_missing)
        paragraphs = "".join(f'<div style="margin: 0.3em 0">{sentence}</div>' for sentence in sentences)
        return card(paragraphs, RIGHT if states == {"solved"} else CALM)


def _entry(found: Found) -> str:
    place = str(found.task)
    if found.address:
        place = f'<a href="{escape(found.address)}#{found.task.anchor}">{place}</a>'
    return f"<code>{found.task.name}</code> ({place})"


def _listing(entries: list[str]) -> str:
    *others, last = entries
    return f"{', '.join(others)} and {last}" if others else last
