"""Set the course up in .venv, and start it.

python run.py              open the notebooks in JupyterLab
python run.py present 03   show one as slides
python run.py export OUT   write the course as a static site (with --live, it also runs in the browser)
python run.py quizzes OUT  write the quizzes and the problems for Moodle and for Canvas
python run.py exam OUT     write exam papers and their keys
python run.py test         run the tests
"""

# Older Pythons must be able to parse this file, to be told that they are too old.
import hashlib
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOG = VENV / "install.log"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
# Each of these files includes the one before it.
REQUIREMENTS = ["requirements.txt", "requirements-live.txt", "requirements-dev.txt"]
NEEDED = ("ipykernel", "jupyterlab", "voila", "anywidget", "sklearn", "numpy", "matplotlib")
LONGEST_FOLDER = 97  # Windows allows 259 characters, and the longest path below this folder adds 162

LONG_PATH = (
    "Windows allows only 260 characters in a path, and this folder's path is too long for that. "
    "Move the folder to a short path, such as C:\\svm-lecture."
)
# What pip prints, and what it means. A failed connection also ends with "No matching distribution".
CAUSES = (
    (
        r"No space left|Errno 28|WinError 112|quota exceeded",
        "The disk is full. The install needs about 1.5 GB.",
    ),
    (r"Long Path|WinError 206", LONG_PATH),
    (
        r"Permission denied|Read-only file|WinError (5|32)\b",
        "A file in .venv cannot be written. Close the programs that use it, such as a running JupyterLab, "
        "and pause any program that synchronizes this folder.",
    ),
    (
        r"ConnectionError|ProxyError|SSLError|Timeout|timed out|Connection broken",
        "The packages could not be downloaded. Check the network and your proxy settings.",
    ),
    (
        r"No matching distribution|Failed building wheel|subprocess-exited-with-error",
        "A package has no ready-made version for this Python and this computer. "
        "Use a Python that docs/installing.md recommends, and delete the folder .venv.",
    ),
)


def works(code: str) -> bool:
    try:
        return subprocess.call([str(PYTHON), "-c", code], cwd=str(VENV), stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def included_in(requirements: str) -> "list[str]":
    return REQUIREMENTS[: REQUIREMENTS.index(requirements) + 1]


def fingerprint(requirements: str) -> str:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", *included_in(requirements)))
    return hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()


def is_installed(requirements: str) -> bool:
    """Whether these pins were installed from this folder, and the packages are still there."""
    stamp = VENV / "installed"
    # Finding a module is instant, where importing these would take seconds.
    present = "import importlib.util as u; assert all(map(u.find_spec, " + repr(NEEDED) + "))"
    return stamp.exists() and fingerprint(requirements) in stamp.read_text() and works(present)


def take_turn(lock: sqlite3.Connection) -> None:
    """Wait until no other command is installing. SQLite's lock works on every system, and ends with us."""
    announced = False
    while True:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not announced:
            print("Another command is installing the packages. Waiting for it to finish ...", flush=True)
            announced = True


def make_environment() -> None:
    print("Making a Python environment in .venv ...", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(
            "\nPython could not make the environment .venv. If its venv module is missing, install it "
            "(on Debian or Ubuntu: sudo apt install python3-venv). Then run this command again."
        )


def run_pip(requirements: str) -> "tuple[int, str]":
    """pip's exit status and its output. The screen gets only a few lines of progress."""
    command = [str(PYTHON), "-m", "pip", "install", "-r", requirements]
    lines = []
    downloaded = 0
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=dict(os.environ, PYTHONIOENCODING="utf-8"),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            lines.append(line)
            if line.startswith("Collecting "):
                downloaded += 1
                if downloaded % 30 == 0:
                    print("  Fetching package number " + str(downloaded) + " ...", flush=True)
            elif line.startswith("Installing collected packages"):
                print("  Unpacking the packages. This is the longest step ...", flush=True)
    return pip.returncode, "".join(lines)


def cause_of_failure(output: str) -> str:
    for pattern, cause in CAUSES:
        if re.search(pattern, output):
            return cause
    if WINDOWS and len(str(ROOT)) > LONGEST_FOLDER:
        return LONG_PATH
    return (
        "The usual causes are a missing network, a full disk, an antivirus program, "
        "or on Windows a folder with a long path."
    )


def link_library() -> None:
    """Let programs that we do not start, such as an editor, find lecture_lib through .venv.

    pip wrote this folder's path in UTF-8, but Python 3.11 reads the file in the system's code page,
    and may then fail to start. A relative path has only ASCII characters.
    """
    for link in VENV.glob("**/site-packages/*svm_lecture.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")


def install(requirements: str) -> None:
    unfinished = VENV / "installing"  # pip cannot repair a package that it left half written
    if unfinished.exists() or not works("import pip, sys; assert sys.version_info >= (3, 11)"):
        make_environment()
    print("Installing the packages. This needs the network and a few minutes, once.", flush=True)
    stamp = VENV / "installed"
    stamp.unlink(missing_ok=True)
    unfinished.touch()
    status, output = run_pip(requirements)
    stopped_while_unpacking = status != 0 and "Installing collected packages" in output
    if not stopped_while_unpacking:
        unfinished.unlink()
    LOG.write_text(output, encoding="utf-8")
    if status != 0:
        sys.exit(
            "\nThe install failed. " + cause_of_failure(output) + " Then run this command again.\n"
            "The full output of pip is in " + str(LOG)
        )
    link_library()
    stamp.write_text(" ".join(map(fingerprint, included_in(requirements))))


def set_up(requirements: str) -> None:
    if is_installed(requirements):
        return
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=1)) as lock:
        take_turn(lock)
        if not is_installed(requirements):
            install(requirements)


def requirements_for(args: "list[str]") -> str:
    if args[:1] == ["test"]:
        return "requirements-dev.txt"
    return "requirements-live.txt" if "--live" in args else "requirements.txt"


def prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))


def main(args: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = sys.version.split()[0]
        sys.exit("svm-lecture needs Python 3.11 or later, and this is " + found + ". Install a newer one.")
    testing = args[:1] == ["test"]
    try:
        set_up(requirements_for(args))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the command again to finish setting up.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(
            "\nThe course cannot be installed in " + str(ROOT) + " (" + str(error) + "). "
            "Check that the disk has 1.5 GB free, and that you may write to this folder."
        )
    command = [str(PYTHON), "-m", *(["pytest", *args[1:]] if testing else ["svm_lecture.cli", *args])]
    prepend("PATH", PYTHON.parent)
    prepend("PYTHONPATH", ROOT)  # Python skips the link in .venv if macOS has marked it as hidden
    if testing:
        os.chdir(ROOT)
    if not WINDOWS:
        os.execv(command[0], command)  # so that every signal reaches the server
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console sends Ctrl-C to the child as well
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
