"""A page is live in half the time if its lesson needs neither scikit-learn nor more of SciPy than linalg."""

import subprocess
import sys

LESSONS = [f"{number:02}" for number in range(9)]


def test_only_the_end_of_a_lesson_imports_scikit_learn():
    command = [sys.executable, "-m", "tests.in_pyodide.main_paths", *LESSONS, "09"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    quick, _, own_data = lines.rpartition("\n09 ")
    assert quick == "\n".join(f"{number} is quick" for number in LESSONS)
    assert "This imports" in own_data  # that lesson needs scikit-learn, so the guard works
