"""The pictures of a Markdown cell: those that are pasted into it, and those in files beside it."""

import mimetypes
import os
import re
from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup


def attachments_in_use(cell: Any) -> dict[str, Any]:
    return {name: forms for name, forms in cell.attachments.items() if _address_of(name).search(cell.source)}


def embed_attachments(source: str, cell: Any) -> str:
    """In Markdown's own syntax and in HTML alike."""
    attachments = cell.get("attachments", {})
    for name in sorted(attachments, key=len, reverse=True):  # one name may begin with another
        if forms := attachments[name]:
            source = _address_of(name).sub(_data_address(forms), source)
    return source


def embed_pictures(fragment: BeautifulSoup, folder: Path) -> None:
    """Only the files inside this folder."""
    for image in fragment.select("img[src]"):
        path = Path(os.path.abspath(folder / unquote(str(image["src"]))))
        if path.is_relative_to(os.path.abspath(folder)) and os.path.isfile(path):
            image["src"] = embedded(path)


def embedded(picture: Path) -> str:
    """An address that holds the picture itself."""
    kind, _ = mimetypes.guess_type(picture)
    return f"data:{kind};base64,{b64encode(picture.read_bytes()).decode()}"


def _address_of(name: str) -> re.Pattern[str]:
    """Matches the attachment's address, in which each character may be percent-encoded."""
    characters = [f"(?:{re.escape(each)}|(?i:{_percent_encoded(each)}))" for each in name]
    return re.compile(rf"attachment:{''.join(characters)}(?![\w.%-])")


def _percent_encoded(character: str) -> str:
    return "".join(f"%{byte:02x}" for byte in character.encode())


def _data_address(forms: dict[str, Any]) -> str:
    kind = min(forms, key=lambda kind: not kind.startswith("image/"))
    content = str(forms[kind])
    if content.lstrip().startswith("<"):  # an SVG may be stored as text
        content = b64encode(content.encode()).decode()
    return f"data:{kind};base64,{quote(''.join(content.split()), safe='/+=')}"
