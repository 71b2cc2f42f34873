"""The course as pages that need no kernel and no network."""

from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

import nbformat

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import SETTINGS, Course

from ..edition.edition import Edition
from ..edition.staging import scratch_folder, staging_folder
from ..executing import prepare_for_saving
from ..files import copy_files, files_in
from .bundle import INSTRUCTIONS, LICENCE, licence_text, write_zip
from .decks import SiteDecks
from .first_cell import add_first_cell, write_library
from .git import add_git_attributes, branch_of, name_files_that_git_ignores
from .modules import script_with
from .pages import REVIEW, SEARCH, SitePages
from .private_copy import check_same_kind, mark_as_private
from .publishing import check_destination, publish
from .showable import check_markdown, check_notebook

if TYPE_CHECKING:
    from ..browser.build import LiveSite

UNUSED_MATHJAX = {"localization", "SVG", "a11y"}  # folders that the pages never load


def export(
    out: Path, edition: Edition, live: bool = False, pyodide: str | None = None, notes: bool = False
) -> None:
    """`live` adds Python and JupyterLite, with the Pyodide of the address or the folder `pyodide`.

    With `notes`, it is the presenter's private copy, whose decks have the speaker notes.
    """
    _check_names(edition)
    _check_texts(edition)
    check_destination(out)
    check_same_kind(out, edition.course, notes)
    with staging_folder(out) as site, scratch_folder() as scratch:
        live_site = _live_site(site / "live", edition, pyodide) if live else None
        _build(site, scratch / "work", edition, live_site, _colab_folder(edition.course, out), notes)
        add_git_attributes(site, out)
        if notes:
            mark_as_private(site, out)
        removed = publish(site, out)
    name_files_that_git_ignores(out)
    _name_removed_files(removed, live)
    print(f"Done. Open {out / 'index.html'}")
    if notes:
        print("This copy has the speaker notes, so do not publish it. Press S on a slide to read them.")
    if live:
        print("Python in the browser needs a web server. To try it, run this in that folder:")
        print("python -m http.server --bind 127.0.0.1")


def _check_names(edition: Edition) -> None:
    for path in edition.notebooks:
        if path.stem.lower() in ("index", SEARCH, REVIEW):
            raise Refusal(f"The site has a page {path.stem}.html of its own, so rename {path.name}.")
    for name in edition.course.file_names():
        if name.lower() in (SETTINGS, INSTRUCTIONS.lower(), LICENCE.lower()):
            raise Refusal(f"The export writes a file {name} itself, so remove it from the list of files.")


def _check_texts(edition: Edition) -> None:
    introduction = edition.course.introduction
    check_markdown(introduction, f"The introduction in {SETTINGS}", introduction)
    for path, notebook in edition.notebooks.items():
        check_notebook(notebook, path.name)


def _live_site(folder: Path, edition: Edition, pyodide: str | None) -> "LiveSite":
    if not all(map(find_spec, ("jupyterlite_core", "jupyterlite_pyodide_kernel", "pooch"))):
        raise Refusal(
            "--live needs JupyterLite, which is not installed. Install this package again with its extra, "
            'as in pip install "PATH[live]", where PATH is its folder or its wheel.'
        )
    from ..browser.build import LiveSite

    return LiveSite(folder, edition, pyodide)


def _editor_folder(site: Path) -> str:
    from .editor_library import write_editor_library  # it needs the extra `live`

    return write_editor_library(site)


def _colab_folder(course: Course, out: Path) -> str:
    """The address at which Colab opens the published notebooks, if the site is on GitHub."""
    if not course.repository:
        return ""
    return f"https://colab.research.google.com/github/{course.repository}/blob/{quote(branch_of(out))}/notebooks/"


def _build(
    site: Path, scratch: Path, edition: Edition, live: "LiveSite | None", colab: str, notes: bool
) -> None:
    course = edition.course
    published = site / "notebooks"
    pages = SitePages(site, edition, live is not None, colab, _editor_folder(site) if live else "", notes)
    python = live.python_settings() if live else None
    decks = SiteDecks(site, edition, python, notes)
    for path, notebook in edition.run(published, extension="site"):
        check_notebook(notebook, path.name)  # again, for its new outputs
        pages.add_lesson(path, notebook, python)
        decks.add(path, notebook)
        prepare_for_saving(notebook)
        nbformat.write(notebook, published / path.name)
    if live:
        live.build(published, scratch)
    for path, notebook in edition.notebooks.items():  # only now, because the live notebooks have the library
        add_first_cell(notebook, course)
        nbformat.write(notebook, published / path.name)
        _write_download_script(published / path.name, site / "downloads")
    wheel = write_zip(site / "course.zip", published, course.title, scratch)
    pages.write(wheel)
    decks.write()
    if course.address:
        write_library(site, course.address, scratch)

    (site / LICENCE).write_text(licence_text(), encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave out names that begin with an underscore
    mathjax = files_in(Path(str(files("jupyter_server_mathjax") / "static")))
    used = {name: path for name, path in mathjax.items() if UNUSED_MATHJAX.isdisjoint(name.split("/"))}
    copy_files(used, site / "mathjax")


def _name_removed_files(removed: list[Path], live: bool) -> None:
    """Only the instructor's own notebooks and files, and not the pages and frames made from them."""
    names = [file.relative_to("notebooks").as_posix() for file in removed if file.parts[0] == "notebooks"]
    if names:
        print("These were in the earlier export but are not in this one, so they were removed from the site:")
        print("\n".join(f"  {name}" for name in names))
        print("Each export replaces the whole site. To keep them, export them together with the others.")
    if any(file.parts[0] == "live" for file in removed) and not live:
        print("The live notebooks of the earlier export were removed. To keep them, add --live.")


def _write_download_script(notebook: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / f"{notebook.name}.js").write_bytes(script_with(notebook.read_text(encoding="utf-8")))
