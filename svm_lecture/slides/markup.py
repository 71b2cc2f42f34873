"""The templates of a deck, which `present` and the export share."""

from typing import Any, NamedTuple

from ..rendering import Templates

TEMPLATES = Templates(__file__)
PAGE: Any = TEMPLATES.plain("deck.html.j2").module
SLIDES = TEMPLATES.exporter("slides.html.j2")


class Credit(NamedTuple):
    """What the title slide and the footer show."""

    title: str
    author: str
    logo: str  # an address, or an empty text
