"""run.py, on a copy whose requirements are empty, so that nothing needs the network."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "run.py", tmp_path)
    for name in ("pyproject.toml", "requirements.txt", "requirements-dev.txt"):
        (tmp_path / name).touch()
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
    assert installs("requirements-dev.txt")
    assert not installs()
    (tmp_path / "pyproject.toml").write_text("# changed")
    assert installs()
