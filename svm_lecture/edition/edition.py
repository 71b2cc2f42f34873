"""The notebooks and the files that students get. Both `export` and `quizzes` start from these."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import nbformat

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from ..executing import CellFailure
from ..files import copy_files
from ..logo import logo_file
from ..markdown.comments import markdown_without_comments
from .failures import describe_failures
from .notebook import students_edition
from .outputs import make_outputs_public
from .running import started
from .selection import check_files


class Edition:
    """`course` lists exactly these notebooks. `notebooks` has the students' version of each, by its path."""

    def __init__(self, course: Course, paths: list[Path]) -> None:
        paths = list(dict.fromkeys(paths))
        if not paths:
            raise Refusal("That folder has no notebooks. Name the course folder with --dir.")
        if len({path.stem.lower() for path in paths}) < len(paths):
            raise Refusal("Two of these notebooks have the same name. Give each a name of its own.")
        introduction = markdown_without_comments(course.introduction)
        self.course = replace(course, notebooks=tuple(path.name for path in paths), introduction=introduction)
        check_files(self.course)
        self.logo = logo_file(course)
        self.notebooks = {path: students_edition(path) for path in paths}

    def run(self, folder: Path, extension: str) -> Iterator[tuple[Path, Any]]:
        """Write the students' folder, and then give the notebooks in order, as soon as they have run.

        After a failure, the other notebooks still run, so that one refusal can name every failing cell.
        """
        folder.mkdir(parents=True)
        copy_files({name: self.course.folder / name for name in self.course.file_names()}, folder)
        (folder / SETTINGS).write_text(self.course.as_toml(), encoding="utf-8")
        for path, notebook in self.notebooks.items():  # one notebook may read or run another
            nbformat.write(notebook, folder / path.name)
        failures: list[str] = []
        with started(self.notebooks, folder, extension) as finished:
            for number, (path, notebook) in enumerate(self.notebooks.items(), start=1):
                print(f"[{number}/{len(self.notebooks)}] Running {path.name}", flush=True)
                try:
                    make_outputs_public(notebook, path, finished(path))
                except CellFailure as failure:
                    failures += describe_failures(failure, notebook, path, folder)
                if not failures:
                    yield path, notebook
        if failures:
            raise Refusal("\n\n".join(["Nothing was written, because of these failures.", *failures]))
