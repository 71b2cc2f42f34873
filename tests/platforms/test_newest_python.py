"""The notebooks print the same results on the Python in NEWEST_PYTHON, with the pins and without them."""

import os
import shutil

import pytest

from tests.conftest import missing
from tests.platforms.environments import PYTHON_IN_VENV, ROOT, install, run


@pytest.fixture
def newest():
    return os.environ.get("NEWEST_PYTHON") or missing("Set NEWEST_PYTHON to the path of a Python.")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "José Ángel" / "svm lecture"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules"))
    yield folder
    shutil.rmtree(folder)  # an environment takes over a gigabyte


def check_notebooks(python, folder, pattern):
    install(python, "nbval", "pytest")
    options = ["-c", os.devnull, "--nbval", "--nbval-current-env"]
    options += ["--nbval-sanitize-with", ROOT / "tests" / "nbval.cfg"]
    report = run(python, "-m", "pytest", *options, *sorted(folder.glob(pattern)), cwd=folder)
    assert " passed" in report


def test_with_the_pins(newest, clone):
    progress = run(newest, "run.py", "export", "site", "00", cwd=clone)
    assert len(progress.splitlines()) < 30  # pip's own output has hundreds of lines
    assert (clone / "site" / "00_start_here.html").is_file()
    check_notebooks(clone / ".venv" / PYTHON_IN_VENV, clone / "notebooks", "0[159]_*.ipynb")


def test_from_the_wheel_with_no_pins(newest, clone):
    run(newest, "-m", "venv", "environment", cwd=clone)
    python = clone / "environment" / PYTHON_IN_VENV
    install(python, "-r", clone / "pyproject.toml")
    run(python, "-m", "pip", "install", ".", cwd=clone)  # pip builds the wheel, and installs it
    for package in "lecture_lib", "svm_lecture":
        shutil.rmtree(clone / package)
    run(python.with_name("svm-lecture"), "export", "site", "00", cwd=clone)
    check_notebooks(python, clone / "notebooks", "*.ipynb")
