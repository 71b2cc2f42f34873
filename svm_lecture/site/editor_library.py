"""Getting prism-code-editor, the library of a live page's editors. Downloads are checked and cached."""

import logging
from pathlib import Path

import pooch

from ..files import copy_files

VERSION = "5.4.0"  # also in package.json
FOLDER = f"prism-code-editor-{VERSION}"
ADDRESS = f"https://cdn.jsdelivr.net/npm/prism-code-editor@{VERSION}/"
CHECKSUMS = Path(__file__).with_suffix(".sha256")  # of the files that prism.js loads, and of the licence
PLAIN_EDITORS = (
    "The editor's library could not be downloaded from {address} ({reason}). The site works without it, but "
    "its editors have no colours and no line numbers. To get those, export again with the network."
)


def write_editor_library(site: Path) -> str:
    """Return the name of its folder. That is empty after a failure, because an export needs no network."""
    pooch.get_logger().setLevel(logging.WARNING)
    library = pooch.create(pooch.os_cache("svm-lecture") / FOLDER, ADDRESS)
    library.load_registry(CHECKSUMS)
    try:
        files = {name: Path(library.fetch(name)) for name in library.registry}
    except (OSError, ValueError) as error:  # the errors of a download are OSErrors too
        is_other_file = type(error) is ValueError  # pooch found another checksum
        reason = "a file has the wrong checksum" if is_other_file else type(error).__name__
        print(PLAIN_EDITORS.format(address=ADDRESS, reason=reason))
        return ""
    # The list of what Git ignores often has dist/, and the files would then not be published.
    copy_files({name.removeprefix("dist/"): path for name, path in files.items()}, site / FOLDER)
    return FOLDER
