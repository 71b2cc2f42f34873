"""The `svm-lecture` command."""

import argparse
import io
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from lecture_lib.course.copies import hand_out, notice_of_updates
from lecture_lib.course.faults import Refusal, explained, stop_as_on_ctrl_c
from lecture_lib.course.folder import read_course
from lecture_lib.course.notebooks import ORIGINALS, course_folder, find, first_notebook

if TYPE_CHECKING:
    from .edition.edition import Edition


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svm-lecture", description="How the SVM and logistic regression meet."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('svm-lecture')}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser("lab", help="open the notebooks in JupyterLab (the default)")
    present = commands.add_parser("present", help="show a notebook as live slides")
    present.add_argument("notebook", metavar="NN", help="a notebook's number, or its path")
    present.add_argument(
        "--short",
        action="store_true",
        help="show the slides of [short] in course.toml, or else the core slides",
    )
    for command in (lab, present):
        command.add_argument("--port", type=int, help="default: the first free one from 8888")
        command.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.set_defaults(run=run_lab)
    present.set_defaults(run=run_present)
    export = commands.add_parser(
        "export", help="write the course as a site with slides, which needs no Python"
    )
    export.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier export")
    export.add_argument("--live", action="store_true", help="add notebooks that run in the browser")
    export.add_argument(
        "--pyodide", metavar="URL_OR_FOLDER", help="where --live gets Pyodide (default: its CDN)"
    )
    export.add_argument(
        "--notes", action="store_true", help="write the presenter's private copy, with the speaker notes"
    )
    export.set_defaults(run=run_export)
    quizzes = commands.add_parser(
        "quizzes", help="write the quizzes and the problems for Moodle and for Canvas"
    )
    quizzes.add_argument("out", metavar="OUT", type=Path, help="the folder for moodle.xml and canvas.zip")
    quizzes.set_defaults(run=run_quizzes)
    exam = commands.add_parser("exam", help="write exam papers and their keys, from the problems")
    exam.add_argument("out", metavar="OUT", type=Path, help="a private folder that holds no other exam")
    exam.add_argument("--versions", type=int, default=2, help="the number of different papers (default: 2)")
    exam.add_argument("--seed", type=int, help="to write the same exam again (default: a random one)")
    exam.set_defaults(run=run_exam)
    for command in (export, quizzes, exam):
        command.add_argument(
            "notebooks",
            metavar="NN",
            nargs="*",
            help="numbers or paths (default: those that course.toml lists, or else the original lessons)",
        )
    for command in (lab, present, export, quizzes, exam):
        command.add_argument(
            "--dir",
            type=Path,
            help="the course folder (default: this folder if it has a course.toml, or else ./svm-lecture)",
        )
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    args, rest = parser().parse_known_args(words)
    if "notebooks" in args and not any(word.startswith("-") for word in rest):
        args.notebooks += rest  # before Python 3.12, argparse cannot read numbers that follow an option
        return args
    return parser().parse_args(words)


def working_folder(chosen: Path | None) -> Path:
    """The course folder, after its copies of the notebooks have been brought up to date."""
    folder = course_folder(chosen)
    if folder != ORIGINALS:
        for line in hand_out(folder):
            print(line, flush=True)
    return folder


def own_folder(name: str, chosen: Path | None) -> Path | None:
    """The folder of a notebook that is given by its path. Such a notebook needs no copies beside it."""
    path = Path(name).expanduser()
    return path.resolve().parent if chosen is None and path.is_file() else None


def chosen_edition(args: argparse.Namespace) -> "Edition":
    """What `export`, `quizzes` or `exam` takes from the course."""
    from .edition.edition import Edition
    from .edition.selection import default_notebooks, describe_selection

    folder = course_folder(args.dir)
    if args.notebooks:
        folder = own_folder(args.notebooks[0], args.dir) or folder
    if folder.is_dir():
        notice = [] if folder == ORIGINALS else notice_of_updates(folder)
        print(f"Reading the course in {folder}", *notice, sep="\n", flush=True)
    elif args.dir is None:
        print(f"There is no folder {folder}, so this reads the original course in {ORIGINALS}", flush=True)
        folder = ORIGINALS
    else:
        raise Refusal(f"There is no folder {folder}. Check the path after --dir.")
    course = read_course(folder)
    notebooks = [find(name, folder) for name in args.notebooks] or default_notebooks(course)
    edition = Edition(course, notebooks)
    for line in describe_selection(course, notebooks):
        print(line, flush=True)
    return edition


def run_export(args: argparse.Namespace) -> None:
    from .site.export import export

    if args.pyodide and not args.live:
        raise Refusal("--pyodide is only for a live site, so add --live.")
    export(args.out.expanduser().resolve(), chosen_edition(args), args.live, args.pyodide, args.notes)


def run_quizzes(args: argparse.Namespace) -> None:
    from .lms.export import export_quizzes

    export_quizzes(args.out.expanduser().resolve(), chosen_edition(args))


def run_exam(args: argparse.Namespace) -> None:
    from .exam.export import export_exam

    export_exam(args.out.expanduser().resolve(), chosen_edition(args), args.versions, args.seed)


def run_lab(args: argparse.Namespace) -> None:
    folder = working_folder(args.dir)
    if not folder.is_dir():
        raise Refusal(f"The folder {folder} could not be made. Choose another place with --dir.")
    notebook = first_notebook(folder)
    if notebook is None:
        print(f"None of the course's notebooks is in {folder}, so JupyterLab opens without one.", flush=True)
    from lecture_lib.course.server.app import (
        serve,  # slow to import, so only once there is something to serve
    )

    serve(folder, notebook, False, args.port, not args.no_browser)


def run_present(args: argparse.Namespace) -> None:
    folder = own_folder(args.notebook, args.dir) or working_folder(args.dir)
    notebook = find(args.notebook, folder)
    course = read_course(notebook.parent)  # report a mistake in its settings now, and not during the class
    from lecture_lib.course.server.app import serve

    from .logo import logo_file
    from .slides.checking import check_short_decks

    logo_file(course)
    if args.short:
        check_short_decks(course)
    root = folder if notebook.is_relative_to(folder) else notebook.parent
    serve(root, notebook, True, args.port, not args.no_browser, short=args.short)


def main() -> None:
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["lab", *words]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a code page may lack the letters of a path
    stop_as_on_ctrl_c()
    try:
        args = parse(words)
        args.run(args)
    except Refusal as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(explained(error))
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be closed
            print("Stopped before the end, so run the command again to finish.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
