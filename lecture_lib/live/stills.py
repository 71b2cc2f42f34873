"""The picture of a panel that a saved notebook shows, with a caption in place of the controls."""

import textwrap
from base64 import b64encode
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageDraw, ImageFont

from .. import style
from .controls import as_text
from .fonts import families_for, file_of, letters_of
from .isolation import font_families
from .painter import Painter
from .points import SIGNS

HOW_TO_USE = "Run the notebook to use the controls."
TITLE_HEIGHT = 38  # pixels, as is the next
LINE_HEIGHT = 24
LINE_LENGTH = 115  # characters


def still(painter: Painter, title: str, dpi: int) -> str:
    """The present values as a PNG in base64. A live panel gets a caption in place of its controls."""
    with painter.painted(painter.values, dpi) as (image, readout):
        picture = image.convert("RGB")
    if painter.is_live:
        picture = _with_caption(picture, title, settings(painter) | readout | legend(painter))
    return encoded(picture, "PNG")


def legend(painter: Painter) -> dict[str, str]:
    """Which class has which marker, if the reader's classes have names."""
    names = painter.points.class_names(painter.values["data"]) if painter.points else SIGNS
    return {} if names == SIGNS else {"circles": names[1], "squares": names[0]}


def settings(painter: Painter) -> dict[str, str]:
    """The present value of each control, under its label."""
    return {
        control.label or name: as_text(painter.values[name]) for name, control in painter.controls.items()
    }


def encoded(image: Image.Image, kind: str, **options: int) -> str:
    buffer = BytesIO()
    image.save(buffer, kind, **options)
    return b64encode(buffer.getvalue()).decode()


def _with_caption(picture: Image.Image, title: str, texts: dict[str, str]) -> Image.Image:
    """The title above the picture, and the settings and the readout below it."""
    note = texts.pop("note", "")
    pairs = [f"{name}: {text}".replace(" ", "\N{NO-BREAK SPACE}") for name, text in texts.items()]
    lines = textwrap.wrap("     ".join(pairs), LINE_LENGTH) + textwrap.wrap(note, LINE_LENGTH)
    first_line = TITLE_HEIGHT + picture.height + 6

    page = Image.new("RGB", (picture.width, first_line + LINE_HEIGHT * len(lines) + 6), "white")
    page.paste(picture, (0, TITLE_HEIGHT))
    pen = ImageDraw.Draw(page)
    _write(pen, 26, title, 21)
    hint_font = ImageFont.truetype(file_of(style.FONT), 16)
    pen.text((page.width - 8, 10), HOW_TO_USE, style.GREY, hint_font, "ra")
    for row, line in enumerate(lines):
        _write(pen, first_line + LINE_HEIGHT * row + 15, line, 16)
    return page


def _write(pen: ImageDraw.ImageDraw, baseline: int, text: str, size: int) -> None:
    """Each letter in the first font that has it. Pillow itself uses only one font for a text."""
    paths = [file_of(family) for family in families_for(text, font_families())]

    def path_for(letter: str) -> str:
        return next((path for path in paths if letter in letters_of(path)), paths[0])

    left = 8.0
    for path, letters in groupby(text, path_for):
        font = ImageFont.truetype(path, size)
        piece = "".join(letters)
        pen.text((left, baseline), piece, style.INK, font, "ls")
        left += font.getlength(piece)
