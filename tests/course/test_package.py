"""The wheel, installed away from the checkout and run from an empty folder."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import nbformat
import pytest
from jupyter_server.extension.config import ExtensionConfigManager

from lecture_lib.course.copies import hand_out
from lecture_lib.course.notebooks import ORIGINALS, listed
from lecture_lib.course.record import read_record
from tests.browser.driving import serving

PIP = [sys.executable, "-m", "pip", "-q"]
OFFLINE = ["--no-deps", "--no-index"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel's own command. Only its dependencies come from this environment."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [*PIP, "wheel", *OFFLINE, "--no-build-isolation", "-w", folder, ORIGINALS.parent], check=True
    )
    (wheel,) = folder.glob("*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", folder / "site", wheel], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder / "site"))
        yield (
            wheel,
            [str(folder / "site" / "bin" / ("svm-lecture.exe" if os.name == "nt" else "svm-lecture"))],
        )


def test_the_wheel_holds_the_notebooks_and_nothing_stray(installed):
    names = [Path(name) for name in zipfile.ZipFile(installed[0]).namelist()]
    assert sorted(path.name for path in names if path.suffix == ".ipynb") == [
        *(p.name for p in listed(ORIGINALS)),
        "starter.ipynb",
    ]
    assert {path.parts[0].split("-")[0] for path in names} == {"lecture_lib", "svm_lecture"}
    assert "LICENSE" in {path.name for path in names}


def voila_is_enabled(target):
    """Whether Jupyter would load Voilà's server extension, if Voilà were installed in this folder too."""
    settings = Path("etc", "jupyter", "jupyter_server_config.d")
    (target / settings).mkdir(parents=True, exist_ok=True)
    shutil.copy(sys.prefix / settings / "voila.json", target / settings)
    manager = ExtensionConfigManager(read_config_path=[str(target / settings.parent)])
    return manager.enabled("voila.server_extension")


def test_it_turns_off_the_server_extension_of_voila(installed, tmp_path):
    assert voila_is_enabled(tmp_path)
    assert not voila_is_enabled(installed[0].with_name("site"))


def test_it_copies_the_notebooks_to_the_default_folder(installed, tmp_path):
    result = subprocess.run([*installed[1], "present", "42"], cwd=tmp_path, capture_output=True, text=True)
    assert "no notebook 42" in result.stderr
    assert len(listed(tmp_path / "svm-lecture")) == len(listed(ORIGINALS))


def test_it_presents(installed, tmp_path):
    with serving(tmp_path, "present", "00", command=installed[1]) as server:
        page = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(server.printed_url).read().decode()
    assert "widget-view" in page and "This cell failed" not in page


def test_it_exports_the_edited_copy_and_a_student_runs_that_from_the_zip(installed, tmp_path):
    hand_out(tmp_path / "svm-lecture")
    edited = tmp_path / "svm-lecture" / "00_start_here.ipynb"
    notebook = nbformat.read(edited, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print(open('value.txt').read())"))
    nbformat.write(notebook, edited)
    edited.with_name("value.txt").write_text("from the instructor")
    edited.with_name("course.toml").write_text('files = ["value.txt"]')
    printed = subprocess.check_output([*installed[1], "export", "site", "00"], cwd=tmp_path, text=True)
    assert f"Reading the course in {edited.parent}" in printed
    page = (tmp_path / "site" / "00_start_here.html").read_text(encoding="utf-8")
    assert '"kind": "list"' in page and "from the instructor" in page

    student = tmp_path / "student"
    zipfile.ZipFile(tmp_path / "site" / "course.zip").extractall(student)
    assert edited.name in read_record(student / "course")
    (wheel,) = student.glob("course/*.whl")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", student / "library", wheel], check=True)
    assert not voila_is_enabled(student / "library")
    command = [str(student / "library" / "bin" / Path(installed[1][0]).name)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(student / "library"))
        with serving(student, "present", "00", command=command) as server:
            deck = (
                build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(server.printed_url).read().decode()
            )
    assert "from the instructor" in deck and "This cell failed" not in deck
    assert [path.name for path in listed(server.folder)] == [edited.name]
    for folder in (student / "course", server.folder):  # the time of the export orders the editions
        (origin,) = read_record(folder)[edited.name].versions.values()
        assert f"+course.{origin.release}-" in wheel.name


@pytest.mark.parametrize("options", [[], ["--execute"]])
def test_plain_nbconvert_shows_the_pictures(options):
    command = [sys.executable, "-m", "nbconvert", "--to", "html", "--stdout", *options, listed(ORIGINALS)[0]]
    html = subprocess.run(command, capture_output=True, check=True).stdout
    assert html.count(b'src="data:image/png') == listed(ORIGINALS)[0].read_bytes().count(b'"<Panel: ') > 0
