"""The links and the embedded files of a page, which must point at what is published."""

import os
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from ..edition.selection import how_to_list

EMBEDDING = ".prose :is(img, video, audio, source, track, iframe, embed)[src], .prose object[data]"


def relink(page: BeautifulSoup, source: str, course: Course, published: Path) -> None:
    """Point each link at the published page or file. A link that has no target becomes plain text."""
    stems = {name: quote(Path(name).stem) for name in course.notebooks or ()}
    for element in page.select(EMBEDDING):  # the pictures that were found are embedded by now
        attribute = "data" if element.name == "object" else "src"
        address = str(element[attribute])
        _check_reachable(address, source)
        if name := _local_name(address):
            if not (published / name).is_file():
                what = "picture" if element.name == "img" else "file"
                raise Refusal(
                    f"{source} shows the {what} {name}, so nothing was written. {how_to_list(name)}"
                )
            element[attribute] = urlsplit(address)._replace(path=f"notebooks/{quote(name)}").geturl()
    for link in page.select(".prose a[href]"):
        address = str(link["href"])
        name = _local_name(address)
        if not name:
            continue
        if name in stems:
            link["href"] = urlsplit(address)._replace(path=f"{stems[name]}.html").geturl()
        elif name in course.file_names():
            link["href"] = f"notebooks/{address}"
        else:
            link.unwrap()
            if not name.endswith(".ipynb"):  # a course may leave lessons out on purpose
                print(f"{source} links to {name}, which is not published. {how_to_list(name)}", flush=True)


def _local_name(address: str) -> str:
    """The file that a relative address names, or else an empty text."""
    parts = urlsplit(address)
    is_relative = not (parts.scheme or parts.netloc or parts.path.startswith("/"))
    return unquote(parts.path).removeprefix("./") if is_relative else ""


def _check_reachable(address: str, source: str) -> None:
    """Refuse the address of a picture that no student's browser could load."""
    parts = urlsplit(address)
    if parts.scheme == "attachment":
        raise Refusal(
            f"{source} shows the attachment {unquote(parts.path)}, which its cell does not have, "
            "so nothing was written. Paste the picture into that cell again."
        )
    has_drive = len(parts.scheme) == 1
    if parts.scheme == "file" or has_drive or (address.startswith("/") and os.path.isfile(unquote(address))):
        raise Refusal(
            f"{source} shows {address}, which is only on this computer, so nothing was written. "
            f"Copy it into the course folder, use its relative path, and list it in {SETTINGS}."
        )
