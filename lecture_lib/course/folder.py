"""A course folder: its notebooks, the files that they need, and its optional `course.toml`."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from .faults import Refusal

SETTINGS = "course.toml"
TEXT_KEYS = ("title", "introduction", "author", "logo")
LIST_KEYS = ("notebooks", "files")
# What the value of each of these keys must look like, and an example.
PLACE_KEYS = {
    "address": (r"https?://[\w.:\[\]-]+(/[^\s?#\\]*)?", "https://example.org/ml/"),
    "repository": (r"[A-Za-z0-9-]+/[A-Za-z0-9._-]+", "OWNER/NAME"),
}
KEYS = (*TEXT_KEYS, *LIST_KEYS, *PLACE_KEYS, "short")
NEW_VERSION = ".new-version"  # in the name of a file that stands beside the user's own copy
TITLE = "Where the SVM and logistic regression meet"
INTRODUCTION = "These lessons teach how the support vector machine and logistic regression are related."
# The backup, lock and temporary files of editors and file managers, in lower case.
BY_PRODUCTS = (
    *("*~", "#*#", "*.bak", "*.backup", "*.old", "*.orig", "*.*.save", "*.asv", "*.wbk", "*.xlk"),
    *("~$*", "*.lock", "*.lck", "*.sw[op]", "*.tmp", "thumbs.db", "desktop.ini", "__macosx"),
    f"*{NEW_VERSION}*",
)


@dataclass(frozen=True)
class Course:
    """The fields after `folder` are the keys of `course.toml`. Names are relative, with forward slashes."""

    folder: Path
    title: str = TITLE
    introduction: str = INTRODUCTION
    notebooks: tuple[str, ...] | None = None  # None means all that are in the folder
    files: tuple[str, ...] = ()
    address: str = ""  # of the site. It ends with a slash
    repository: str = ""
    short: dict[str, list[str]] = field(default_factory=dict)  # the headings of each short deck
    author: str = ""
    logo: str = ""  # the name of a picture

    def notebook_paths(self) -> list[Path]:
        """The notebooks, in the order of the course. A listed one may be missing."""
        if self.notebooks is None:
            return listed(self.folder)
        return [self.folder / name for name in self.notebooks]

    def file_names(self) -> list[str]:
        """The listed files. A listed folder stands for its files that are neither hidden nor skipped."""
        return list(dict.fromkeys(name for name, reason in self._entries() if not reason))

    def skipped_files(self) -> dict[str, str]:
        """What a listed folder holds but does not stand for, with the reason for each."""
        included = {*self.files, *self.file_names()}
        return {name: reason for name, reason in self._entries() if name not in included and reason}

    def _entries(self) -> Iterator[tuple[str, str]]:
        for name in self.files:
            path = self.folder / name
            for file, reason in _visible_entries(path) if path.is_dir() else [(path, "")]:
                yield file.relative_to(self.folder).as_posix(), reason

    def as_toml(self) -> str:
        """The students' settings, without the author's comments. JSON's strings are valid in TOML."""
        values = {key: getattr(self, key) for key in ("title", "introduction", *LIST_KEYS)}
        return "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
            for key, value in values.items()
            if value is not None
        )


def listed(folder: Path) -> list[Path]:
    """The notebooks of this folder. A new version beside one of them is not part of the course."""
    paths = sorted(folder.glob("*.ipynb"))
    return [path for path in paths if not path.name.startswith(".") and NEW_VERSION not in path.name]


def is_link(path: Path) -> bool:
    """Unlike `Path.is_symlink` alone, this also finds the junctions of Windows."""
    return path.is_symlink() or path.resolve().parent != path.parent.resolve()


def read_course(folder: Path) -> Course:
    path = folder / SETTINGS
    if not path.is_file():
        return Course(folder)
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not in the encoding UTF-8. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise Refusal(
            f"{path} is not valid TOML: {error}. "
            'Put each text in straight quotation marks, as in title = "Week 9". '
            "Write a path with /, and put a formula that has a backslash in single quotation marks."
        ) from error
    for key, value in settings.items():
        _check_type(path, key, value)
        if key in LIST_KEYS:
            settings[key] = tuple(dict.fromkeys(_relative_name(path, key, name) for name in value))
        if key == "logo" and value:
            settings[key] = _relative_name(path, key, value)
        if key in PLACE_KEYS:
            settings[key] = _place(path, key, value)
    if "repository" in settings and "address" not in settings:
        raise Refusal(
            f"{path} has a repository but no address. Add it, because Colab gets the library there."
        )
    return Course(folder, **settings)


def _place(path: Path, key: str, value: object) -> str:
    """The value may be pasted from a browser's address bar."""
    pattern, example = PLACE_KEYS[key]
    text = str(value).strip().removesuffix("/index.html").rstrip("/")
    if key == "repository":
        text = text.removeprefix("https://github.com/").removesuffix(".git")
    if not re.fullmatch(pattern, text):
        raise Refusal(f'In {path}, {key} must have the form of this example: {key} = "{example}".')
    return quote(f"{text}/", safe=":/%[]~@+,=") if key == "address" else text


def _check_type(path: Path, key: str, value: object) -> None:
    if key not in KEYS:
        raise Refusal(f"{path} has the unknown key {key!r}. The keys are {', '.join(KEYS)}.")
    if key == "short":
        _check_short(path, value)
    if key in TEXT_KEYS and not isinstance(value, str):
        raise Refusal(f'In {path}, {key} must be a text in quotation marks, as in {key} = "Week 9".')
    if key in LIST_KEYS and not _is_list_of_texts(value):
        raise Refusal(f'In {path}, {key} must be a list of file names, as in {key} = ["first", "second"].')
    if key == "notebooks" and not value:
        raise Refusal(f"In {path}, the list of notebooks is empty. Delete that line to use all of them.")


def _check_short(path: Path, table: object) -> None:
    example = '"01_regularization.ipynb" = ["first heading", "second heading"]'
    if not isinstance(table, dict):
        raise Refusal(f"In {path}, write [short] on a line of its own, and below it lines such as {example}.")
    for name, headings in table.items():
        if name in KEYS:
            raise Refusal(
                f"In {path}, move the line with {name} above [short]. Only notebooks follow [short]."
            )
        if not (name.endswith(".ipynb") and headings and _is_list_of_texts(headings)):
            raise Refusal(
                f"In {path}, the entry {name!r} of [short] needs the whole name of a notebook in quotation "
                f"marks, and a list of at least one heading, as in {example}."
            )


def _is_list_of_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _relative_name(path: Path, key: str, name: str) -> str:
    given = PureWindowsPath(name)  # it accepts both kinds of slash, on every system
    if given.anchor or ".." in given.parts or not given.parts:
        raise Refusal(f"{path} lists {name!r}, which is not inside its folder. Copy it into that folder.")
    if key == "notebooks" and (len(given.parts) > 1 or given.suffix != ".ipynb"):
        raise Refusal(
            f"{path} lists the notebook {name!r}. Give the name of an .ipynb file in the same folder."
        )
    return given.as_posix()


def is_by_product(name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in BY_PRODUCTS)


def _visible_entries(folder: Path) -> Iterator[tuple[Path, str]]:
    """Each file with an empty text, and each skipped file or folder with the reason."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__pycache__")):
            continue
        if is_link(path):
            yield path, "is a link to another place"
        elif is_by_product(path.name):
            yield path, "has the name of a backup, lock or temporary file"
        elif path.is_dir():
            yield from _visible_entries(path)
        elif path.is_file():
            yield path, ""
