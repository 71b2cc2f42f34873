"""The questions as Moodle XML, with a category for each notebook."""

from html import escape

from ..rendering import Templates
from .questions import Lesson


def moodle_xml(title: str, lessons: list[Lesson]) -> bytes:
    template = Templates(__file__).plain("moodle.xml.j2")
    categories = [(_category(title, lesson.title), lesson.questions) for lesson in lessons]
    return template.render(categories=categories, as_name=_as_name).encode()


def _category(*names: str) -> str:
    """One slash begins a subcategory, and two stand for a slash in a name. Moodle trims each name."""
    return " / ".join(_as_name(name).replace("/", "//") for name in names)


def _as_name(text: str) -> str:
    """Moodle reads a name as HTML, and deletes what looks like a tag."""
    return escape(text, quote=False)
