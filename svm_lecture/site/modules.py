"""Our modules, for the one script of the site. A page on disk cannot load a module from a file."""

import re
from base64 import b64encode
from pathlib import Path

from lecture_lib.course.notebooks import PACKAGE

PANEL = PACKAGE / "live" / "page"
FOLDERS = (PANEL, PACKAGE / "feedback" / "page", Path(__file__).with_name("scripts"))
IMPORTED_FILE = re.compile(r' from "[./\w]*/(\w+\.js)"')


def import_map() -> dict[str, dict[str, str]]:
    """A data address for each module. The modules then import each other by their names alone."""
    imports = {}
    for path in sorted(path for folder in FOLDERS for path in folder.glob("*.js")):
        source = IMPORTED_FILE.sub(r' from "\1"', path.read_text(encoding="utf-8"))
        imports[path.name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return {"imports": imports}
