"""Our modules, for the one script that a page loads. A page on disk cannot load a module from a file."""

import json
import re
from base64 import b64encode
from pathlib import Path

from lecture_lib.course.notebooks import PACKAGE

from ..files import COMMAND
from ..rendering import Templates

PANEL = PACKAGE / "live" / "page"
FOLDERS = (PANEL, PACKAGE / "feedback" / "page", COMMAND / "site" / "scripts")
DECKS = (COMMAND / "slides" / "scripts", COMMAND / "slides" / "scripts" / "exported")
IMPORTED_FILE = re.compile(r'( from |^import |await import\()"(\.[./\w]*\.js)"', re.MULTILINE)


def import_map(further: tuple[Path, ...] = ()) -> dict[str, dict[str, str]]:
    """A data address for each module of the site and of these folders, under the module's name."""
    paths = sorted(path for folder in (*FOLDERS, *further) for path in folder.glob("*.js"))
    return {"imports": {_name(path): _data_address(path) for path in paths}}


def loader_script(further: tuple[Path, ...] = ()) -> bytes:
    loader = Templates(__file__).plain("loader.js").render()
    return loader.replace("IMPORT_MAP", json.dumps(import_map(further))).encode()


def script_with(text: str) -> bytes:
    """For `textOfScript` in page.js. A page on disk cannot read a file beside it, but it can run a script."""
    return f"document.currentScript.dataset.text = {json.dumps(text)};\n".encode("ascii")


def _name(path: Path) -> str:
    """A module of the decks may have the same file name as one of the pages."""
    folder = path.resolve().parent
    return f"slides/{path.name}" if folder in DECKS else path.name


def _data_address(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    with_names = IMPORTED_FILE.sub(lambda match: f'{match[1]}"{_name(path.parent / match[2])}"', source)
    return f"data:text/javascript;base64,{b64encode(with_names.encode()).decode()}"
