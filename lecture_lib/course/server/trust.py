"""Signing our notebooks, or JupyterLab would strip the styles of their outputs and ask before presenting.

A signed notebook's outputs may run scripts. So only the content that we shipped is signed.
"""

import shutil
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import suppress

import nbformat
from nbformat.sign import NotebookNotary

from ..folder import read_course
from ..notebooks import IN_CHECKOUT, LESSONS, ORIGINALS


def trust_originals() -> None:
    """The server must start even if this fails, as on a full disk."""
    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        for content in _committed_lessons() if IN_CHECKOUT else _installed_notebooks():
            with suppress(ValueError):  # a damaged one is JupyterLab's to report
                notary.sign(nbformat.reads(content.decode(), as_version=4))


def _installed_notebooks() -> Iterator[bytes]:
    for name in read_course(ORIGINALS).notebooks or LESSONS:
        yield (ORIGINALS / name).read_bytes()


def _committed_lessons() -> Iterator[bytes]:
    """People work in a clone's folder, so a file there may be anyone's, even under a lesson's name."""
    if not ((ORIGINALS.parent / ".git").exists() and shutil.which("git")):
        return
    for name in LESSONS:
        result = subprocess.run(
            ["git", "cat-file", "blob", f"HEAD:./{name}"], cwd=ORIGINALS, capture_output=True
        )
        if result.returncode == 0:
            yield result.stdout
