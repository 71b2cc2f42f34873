"""The questions as Moodle XML, with a category for each notebook, and in it one for each problem."""

import re
from decimal import Decimal
from html import escape

from ..rendering import Templates
from .pools import Answer, written
from .questions import Lesson


def moodle_xml(title: str, lessons: list[Lesson]) -> bytes:
    template = Templates(__file__).plain("moodle.xml.j2")
    return template.render(
        title=title, lessons=lessons, category=_category, as_name=_as_name, gap=_gap
    ).encode()


def _category(*names: str) -> str:
    """One slash begins a subcategory, and two stand for a slash in a name. Moodle trims each name."""
    return " / ".join(_as_name(name).replace("/", "//") for name in names)


def _as_name(text: str) -> str:
    """Moodle reads a name as HTML, and deletes what looks like a tag."""
    return escape(text, quote=False)


def _gap(answer: Answer, tolerance: Decimal) -> str:
    """A field for one number in a Cloze question. It is worth one point."""
    margin = written(tolerance)
    right = f"={written(answer.value)}:{margin}#Right."
    wrong = [f"%0%{written(number)}:{margin}#{_as_feedback(why)}" for number, why in answer.mistakes]
    return f"{{1:NUMERICAL:{'~'.join([right, *wrong])}}}"


def _as_feedback(html: str) -> str:
    r"""A ~ or a } would end it. Moodle decodes its entities once, and then takes the \ from \} and \#.

    A } gets no entity, because an editor in Moodle may decode that when the instructor saves the question.
    """
    escaped = escape(html, quote=False).replace("}", r"\}").replace(r"\#", r"\\#").replace("~", "&#126;")
    return re.sub(r"\\\Z", "&#92;", escaped)  # a last \ would hide the end
