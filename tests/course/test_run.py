"""run.py, on a copy whose requirements are empty, so that nothing needs the network."""

import os
import runpy
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "run.py", tmp_path)
    for name in ("pyproject.toml", "requirements.txt", "requirements-live.txt", "requirements-dev.txt"):
        (tmp_path / name).write_text(f"# {name}\n")
    return runpy.run_path(str(tmp_path / "run.py"))["main"].__globals__


def test_too_old_a_python(run, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match="3.11 or later"):
        run["main"]([])


def test_no_venv_module(run, monkeypatch):
    monkeypatch.setattr(subprocess, "call", lambda *args, **options: 1)
    with pytest.raises(SystemExit, match="python3-venv"):
        run["main"]([])


def test_it_installs_again_only_after_a_failure_or_a_change(run, tmp_path, capfd):
    def installs(requirements="requirements.txt"):
        run["set_up"](requirements)
        return "Installing" in capfd.readouterr().out

    (tmp_path / "requirements.txt").write_text("--no-index\n./missing-folder")
    with pytest.raises(SystemExit, match="run this command again"):
        installs()
    capfd.readouterr()
    (tmp_path / "requirements.txt").write_text("--no-index")
    assert installs()
    assert installs(), "the packages do not import, so the install is broken"
    run["works"] = lambda code: True
    assert not installs()
    assert installs(run["requirements_for"](["export", "site", "--live"]))
    assert installs("requirements-dev.txt")
    assert not installs("requirements-live.txt")
    assert not installs()
    (tmp_path / "pyproject.toml").write_text("# changed")
    assert installs()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (
            "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device",
            "disk is full",
        ),
        ("HINT: this system does not have Windows Long Path support enabled.", "260 characters"),
        ("OSError: [WinError 32] The process cannot access the file", "cannot be written"),
        (
            "broken by 'NewConnectionError'\nERROR: No matching distribution found for anyio",
            "Check the network",
        ),
        ("ERROR: No matching distribution found for numpy==2.5.5", "no ready-made version"),
        ("error: subprocess-exited-with-error", "no ready-made version"),
        ("something else", "usual causes"),
    ],
)
def test_a_failed_install_names_its_cause(run, output, cause):
    assert cause in run["cause_of_failure"](output)


def test_a_failed_install_keeps_the_log_and_does_not_print_it(run, tmp_path, capfd):
    (tmp_path / "requirements.txt").write_text("--no-index\nno-such-package")
    with pytest.raises(SystemExit, match="install.log"):
        run["set_up"]("requirements.txt")
    assert "no-such-package" in run["LOG"].read_text(encoding="utf-8")
    assert "no-such-package" not in "".join(capfd.readouterr())


def test_the_link_to_the_library_is_ascii_in_any_folder(run, tmp_path):
    run["ROOT"] = tmp_path / "José Á"
    run["VENV"] = run["ROOT"] / ".venv"
    link = run["VENV"] / "Lib" / "site-packages" / "_svm_lecture.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(run["ROOT"]), encoding="utf-8")
    run["link_library"]()
    assert (link.parent / link.read_text(encoding="ascii").strip()).resolve() == run["ROOT"].resolve()


def test_the_library_is_found_without_that_link(tmp_path):
    root = tmp_path / "José Á"
    (root / "svm_lecture").mkdir(parents=True)
    (root / "svm_lecture" / "cli.py").write_text("print('found')")
    shutil.copy(Path(__file__).parents[2] / "run.py", root)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / ".venv"], check=True)
    code = "import sys; sys.path[0] = sys.argv[1]; import run; run.set_up = str; run.main([])"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    output = subprocess.check_output([sys.executable, "-c", code, root], cwd=tmp_path, env=environment)
    assert output.strip() == b"found"


def test_two_commands_install_one_after_the_other(run):
    installs = []

    def install(requirements):
        time.sleep(0.3)
        installs.append(requirements)

    run.update(install=install, is_installed=lambda requirements: bool(installs))
    with ThreadPoolExecutor() as pool:
        list(pool.map(run["set_up"], ["requirements.txt"] * 2))
    assert len(installs) == 1
