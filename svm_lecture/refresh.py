"""For developers: `python -m svm_lecture.refresh [NN …]` runs notebooks and saves their outputs."""

import sys
from pathlib import Path

import nbformat

from lecture_lib.course.folder import listed
from lecture_lib.course.notebooks import ORIGINALS, find

from .executing import execute, prepare_for_saving


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.parent, extension="worked")
    notebook.metadata.clear()
    prepare_for_saving(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [find(name, ORIGINALS) for name in sys.argv[1:]] or listed(ORIGINALS):
        print(path.name, flush=True)
        refresh(path)
