import os
import signal
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from lecture_lib.course.copies import hand_out
from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.driving import serving


def command(*words, cwd):
    line = [sys.executable, "-m", "svm_lecture.cli", *words]
    return subprocess.run(line, cwd=cwd, capture_output=True, text=True, timeout=120)


def test_a_number_finds_the_courses_notebook_before_a_copy(tmp_path):
    hand_out(tmp_path)
    (tmp_path / "01_regularization-Copy1.ipynb").touch()
    assert find("1", tmp_path).name == "01_regularization.ipynb"
    assert find("01_regularization-Copy1", tmp_path).stem.endswith("Copy1")


def test_an_unknown_number_lists_the_notebooks(tmp_path):
    result = command("present", "42", cwd=tmp_path)
    assert result.returncode == 1 and "01_regularization.ipynb" in result.stderr


def test_a_port_in_use_gets_one_plain_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = command("--port", str(port), "--no-browser", cwd=tmp_path)
    assert result.returncode == 1 and f"Port {port} is in use" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_the_server_needs_its_token_and_stops_on_ctrl_c(tmp_path):
    with serving(tmp_path, "present", "01") as server:
        assert server.printed_url.startswith("http://127.0.0.1:")
        opener = build_opener(ProxyHandler({}))
        assert "/login" in opener.open(server.printed_url.split("?")[0]).url
        with pytest.raises(HTTPError, match="403"):
            opener.open(server.url("api/kernels").split("?")[0])
        assert server.api("kernels") == []
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0


def test_the_version_is_the_newest_one_in_the_changelog(tmp_path):
    name, version = command("--version", cwd=tmp_path).stdout.split()
    changelog = (ORIGINALS.parent / "CHANGELOG.md").read_text(encoding="utf-8")
    assert name == "svm-lecture" and changelog.split("\n## ")[1].startswith(f"{version}\n")
    assert not list(tmp_path.iterdir())
