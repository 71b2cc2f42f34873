"""Keeping the site whole when it is published through a git repository."""

import shutil
import subprocess
from pathlib import Path

from .publishing import listed_files

ATTRIBUTES = Path(".gitattributes")
UNCHANGED = "# Git must not change the line endings of the site's files.\n* -text\n"


def add_git_attributes(site: Path, out: Path) -> None:
    """A file of the instructor's own stays."""
    if not (out / ATTRIBUTES).exists() or ATTRIBUTES in listed_files(out):
        (site / ATTRIBUTES).write_bytes(UNCHANGED.encode())
    elif b"* -text" not in (out / ATTRIBUTES).read_bytes():
        print(f'Add the line "* -text" to {out / ATTRIBUTES}, so that git changes no line endings.')


def name_files_that_git_ignores(out: Path) -> None:
    """A .gitignore for Python projects leaves out folders such as build, which the site needs."""
    if not shutil.which("git"):
        return
    names = "\0".join(file.as_posix() for file in listed_files(out))
    command = ["git", "check-ignore", "--stdin", "-z"]
    result = subprocess.run(command, cwd=out, input=names.encode(), capture_output=True)
    ignored = sorted(result.stdout.decode().split("\0")[:-1])
    if ignored and "index.html" not in ignored:  # otherwise the whole site is left out, on purpose
        print(
            f"Git ignores {len(ignored)} of the site's files, such as {ignored[0]}, so a site that you "
            "publish through git would be incomplete. This command shows the rule to remove: "
            f"git check-ignore -v {ignored[0]}"
        )


def branch_of(out: Path) -> str:
    """The branch that will hold the site. A folder that is not a clone is taken to go to main."""
    if not ((out / ".git").exists() and shutil.which("git")):
        return "main"
    result = subprocess.run(["git", "branch", "--show-current"], cwd=out, capture_output=True)
    return result.stdout.decode().strip() or "main"
