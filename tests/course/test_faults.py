"""When the user or the machine stops the command, it says one sentence and loses nothing."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
import psutil
import pytest

from lecture_lib.course.copies import hand_out
from lecture_lib.course.faults import Refusal
from lecture_lib.course.notebooks import ORIGINALS, listed
from svm_lecture import cli
from svm_lecture.edition.staging import BUILDING, staging_folder
from tests.browser.driving import until
from tests.course.exporting import export

COMMAND = [sys.executable, "-m", "svm_lecture.cli"]


def write_notebook(path, source):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    return path


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def earlier_export(tmp_path):
    export(tmp_path / "site", [write_notebook(tmp_path / "quick.ipynb", "1 + 1")])
    return tmp_path / "site"


def start_endless_export(out):
    """The command's process and its kernel's, once the cell is running."""
    started = out.parent / "started"
    source = (
        "print('SEC' + 'RET', file=open('written.txt', 'w'), flush=True)\n"
        f"open({str(started)!r}, 'w').close()\nwhile True: pass"
    )
    cell = nbformat.v4.new_code_cell(source, outputs=[nbformat.v4.new_output("stream", text="an old SECRET")])
    notebook = out.parent / "endless.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata={"author": "SECRET"}), notebook)
    process = subprocess.Popen(
        [*COMMAND, "export", out, notebook],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(out.parent)},  # a kill leaves a temporary folder
    )
    until(started.exists, 60)
    (kernel,) = psutil.Process(process.pid).children()
    return process, kernel


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these to one process")
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_a_stopped_export_leaves_the_earlier_site_and_no_kernel(earlier_export, name):
    if signal.getsignal(getattr(signal, name)) is signal.SIG_IGN and name == "SIGHUP":
        pytest.skip("under nohup, the command rightly ignores SIGHUP")
    before = contents(earlier_export)
    process, kernel = start_endless_export(earlier_export)
    process.send_signal(getattr(signal, name))
    assert (
        process.communicate(timeout=30)[1] == "Stopped before the end, so run the command again to finish.\n"
    )
    assert contents(earlier_export) == before
    assert not kernel.is_running()


def test_two_notebooks_run_at_once_and_a_refusal_stops_the_other_kernel(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("svm_lecture.edition.running.cores", lambda: 2)
    mark = str(tmp_path / "process")
    waiting = f"import os\nwhile not os.path.exists({mark!r}): pass"
    signing = "import os, shutil\nprint(os.getpid(), file=open('id', 'w'), flush=True)"
    endless = f"{signing}\nshutil.move('id', {mark!r})\nwhile True: pass"
    first = write_notebook(tmp_path / "first.ipynb", waiting)
    second = write_notebook(tmp_path / "second.ipynb", endless)

    def refuse(*_):
        raise Refusal("The first page")

    monkeypatch.setattr("svm_lecture.executing.CELL_SECONDS", 60)
    monkeypatch.setattr("svm_lecture.site.pages.SitePages.add_lesson", refuse)
    with pytest.raises(Refusal, match="The first page"):
        export(tmp_path / "site", [first, second])
    assert not psutil.pid_exists(int(Path(mark).read_text()))
    assert capsys.readouterr().out == "[1/2] Running first.ipynb\n"


def test_a_killed_export_leaves_nothing_private_and_the_next_one_removes_its_folder(tmp_path):
    out = tmp_path / "site"
    subprocess.run(["git", "init", "-q", out], check=True)
    process, kernel = start_endless_export(out)
    with pytest.raises(Refusal, match="Another export is writing"), staging_folder(out):
        pass
    process.kill()
    kernel.kill()
    process.communicate()
    (left,) = out.glob(f"{BUILDING}*")
    files = [path.read_bytes() for path in left.rglob("*") if path.is_file()]
    assert any(b"while True" in file for file in files) and not any(b"SECRET" in file for file in files)
    assert subprocess.check_output(["git", "add", "-A", "--dry-run"], cwd=out) == b""
    export(out, [write_notebook(tmp_path / "quick.ipynb", "1 + 1")])
    assert (out / "quick.html").is_file() and not list(out.glob(f"{BUILDING}*"))


def test_a_full_disk_gets_one_sentence(earlier_export, monkeypatch):
    def full(source, destination, **options):
        raise OSError(errno.ENOSPC, "No space left on device", str(destination))

    before = contents(earlier_export)
    copy = shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda a, b, **_: (full if "mathjax" in str(b) else copy)(a, b))
    monkeypatch.setattr(cli, "stop_as_on_ctrl_c", lambda: None)
    words = ["export", str(earlier_export), str(earlier_export.parent / "quick.ipynb")]
    monkeypatch.setattr(sys, "argv", ["svm-lecture", *words])
    with pytest.raises(SystemExit, match=r"^The disk is full, [^.]*\.$"):
        cli.main()
    assert contents(earlier_export) == before


def test_an_export_into_a_disk_of_its_own(tmp_path, monkeypatch):
    out = tmp_path / "disk"
    (out / "lost+found").mkdir(parents=True)
    replace = os.replace

    def within_one_disk(source, destination):
        if Path(source).is_relative_to(out) != Path(destination).is_relative_to(out):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        replace(source, destination)

    monkeypatch.setattr(os, "replace", within_one_disk)
    export(out, [write_notebook(tmp_path / "quick.ipynb", "1 + 1")])
    assert (out / "quick.html").is_file()
    assert (out / "notebooks").stat().st_mode == (out / "lost+found").stat().st_mode  # not owner-only


def test_a_home_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | {"JUPYTER_DATA_DIR": str(tmp_path / "file" / "jupyter")}
    result = subprocess.run(
        [*COMMAND, "--no-browser"], env=environment, capture_output=True, text=True, timeout=60
    )
    assert result.stderr.startswith("Jupyter cannot write its own files to")
    assert len(result.stderr.splitlines()) == 1


def test_several_commands_can_start_together_on_a_new_folder(tmp_path):
    folders = [tmp_path / str(number) for number in range(20)]
    with ProcessPoolExecutor(4) as pool:
        list(pool.map(hand_out, [folder for folder in folders for _ in range(4)]))
    originals = {path.name: path.read_bytes() for path in listed(ORIGINALS)}
    for folder in folders:
        assert {path.name: path.read_bytes() for path in folder.glob("[!.]*")} == originals
        assert [path.name for path in folder.glob(".*")] == [".svm-lecture-copies"]
