"""The tests take the editor's library from its npm package, which has the same files as the CDN."""

import hashlib
from pathlib import Path

from svm_lecture.files import copy_files
from svm_lecture.site.editor_library import CHECKSUMS, FOLDER
from tests.conftest import missing

PACKAGE = Path(__file__).parents[2] / "node_modules" / "prism-code-editor"


def editor_files():
    if not PACKAGE.is_dir():
        missing("Run npm install, which gets the editor's library.")
    checksums = dict(map(str.split, CHECKSUMS.read_text().splitlines()))
    for name, checksum in checksums.items():  # or an export would download the file
        assert hashlib.sha256((PACKAGE / name).read_bytes()).hexdigest() == checksum, name
    return {name: PACKAGE / name for name in checksums}


def put_editor_into(cache):
    copy_files(editor_files(), cache / "svm-lecture" / FOLDER)
