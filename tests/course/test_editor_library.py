"""Downloading the editor's library, from a copy of its package on loopback."""

import pytest

from svm_lecture.files import copy_files, files_in
from svm_lecture.site import editor_library
from svm_lecture.site.editor_library import FOLDER, write_editor_library
from tests.browser.editor_package import editor_files
from tests.browser.live_site import hosting


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache" / name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    copy_files(editor_files(), tmp_path / "cdn")
    with hosting(tmp_path / "cdn") as host:
        monkeypatch.setattr(editor_library, "ADDRESS", f"{host.address}/")
        yield host


def test_the_files_and_their_licence_are_downloaded_only_once(host, tmp_path):
    for site in "first", "second":
        assert write_editor_library(tmp_path / site) == FOLDER
    assert len(files_in(tmp_path / "second" / FOLDER)) == len(host.requests) == len(editor_files())
    assert "Jonas Pytte" in (tmp_path / "second" / FOLDER / "LICENSE").read_text()


def test_after_a_failed_download_the_export_goes_on_and_publishes_no_file_of_it(host, tmp_path, capsys):
    (tmp_path / "cdn" / "dist" / "index.js").write_text("<html>Log in to use this network</html>")
    assert write_editor_library(tmp_path / "site") == ""
    assert "wrong checksum" in capsys.readouterr().out
    host.shutdown()
    host.server_close()
    assert write_editor_library(tmp_path / "site") == ""
    assert "(ConnectionError). The site works without it" in capsys.readouterr().out
    assert not (tmp_path / "site").exists()
