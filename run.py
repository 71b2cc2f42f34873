"""Set the course up in .venv, and start it.

python run.py              open the notebooks in JupyterLab
python run.py present 03   show one as slides
python run.py export OUT   write the course as a static site
python run.py test         run the tests
"""

# Older Pythons must be able to parse this file, to be told that they are too old.
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def works(code: str) -> bool:
    try:
        return subprocess.call([str(PYTHON), "-c", code], cwd=str(VENV), stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_environment() -> None:
    print("Making a Python environment in .venv ...", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(
            "\nPython could not make the environment .venv. If its venv module is missing, install it "
            "(on Debian or Ubuntu: sudo apt install python3-venv). Then run this command again."
        )


def fingerprint(requirements: str) -> str:
    pins = b"".join(
        (ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt", requirements)
    )
    return hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()


def set_up(requirements: str) -> None:
    """Install, unless these pins were installed from this folder and the packages are still there."""
    stamp = VENV / "installed"
    # Finding a module is instant, where importing these would take seconds.
    needed = (
        "lecture_lib",
        "jupyterlab",
        "voila",
        "ipykernel",
        "anywidget",
        "sklearn",
        "numpy",
        "matplotlib",
    )
    present = "import importlib.util as u; assert all(map(u.find_spec, " + repr(needed) + "))"
    if stamp.exists() and fingerprint(requirements) in stamp.read_text() and works(present):
        return
    unfinished = VENV / "installing"  # pip cannot mend a package that it was killed in the middle of
    if unfinished.exists() or not works("import pip, sys; assert sys.version_info >= (3, 11)"):
        make_environment()
    print("Installing the packages. This needs the network and a few minutes, once.", flush=True)
    stamp.unlink(missing_ok=True)
    unfinished.touch()
    failed = subprocess.call([str(PYTHON), "-m", "pip", "install", "-r", requirements], cwd=ROOT)
    if failed >= 0:
        unfinished.unlink()
    if failed:
        sys.exit(
            "\nThe install failed, and pip says why above. Check the network, then run this command again."
        )
    stamp.write_text(fingerprint(requirements) + " " + fingerprint("requirements.txt"))


def main(args: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        found = sys.version.split()[0]
        sys.exit("svm-lecture needs Python 3.11 or later, and this is " + found + ". Install a newer one.")
    testing = args[:1] == ["test"]
    try:
        set_up("requirements-dev.txt" if testing else "requirements.txt")
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the command again to finish setting up.")
    command = [str(PYTHON), "-m", *(["pytest", *args[1:]] if testing else ["lecture_lib.course.cli", *args])]
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    if testing:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(command[0], command)  # so that every signal reaches the server
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the console sends Ctrl-C to the child as well
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
