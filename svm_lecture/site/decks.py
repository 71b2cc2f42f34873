"""The decks of the site."""

from urllib.parse import quote

from ..edition.edition import Edition
from ..slides.short_lecture import short_lecture


def address_of_lecture(edition: Edition) -> str:
    """That of the short lecture's first deck, or an empty text if no notebook has a short deck."""
    names = short_lecture(edition.course, {path.name: each for path, each in edition.notebooks.items()})
    return f"slides/{quote(names[0].removesuffix('.ipynb'))}.html?short=1" if names else ""
