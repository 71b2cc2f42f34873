"""What an export publishes of an instructor's folder, and what it refuses."""

import io
import json
import sys
import tempfile
from base64 import b64encode
from contextlib import redirect_stdout
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from lecture_lib.course.faults import Refusal
from lecture_lib.course.folder import read_course
from svm_lecture import cli
from svm_lecture.edition.notebook import students_edition
from svm_lecture.site.publishing import publish
from tests.course.exporting import export

NOTE = {"slideshow": {"slide_type": "notes"}}
HOMEWORK = Path(__file__).parents[2] / "homework" / "source" / "svm_and_logistic" / "problems.ipynb"


def picture(kind):
    content = io.BytesIO()
    Image.new("RGB", (4, 4)).save(content, kind)
    return b64encode(content.getvalue()).decode()


def tagged(source, *tags, **metadata):
    """A code cell with the output of an earlier run."""
    outputs = [nbformat.v4.new_output("stream", text="an old SECRET")]
    return new_code_cell(source, outputs=outputs, metadata={"tags": list(tags), **metadata})


def displaying(label, bundle):
    return new_code_cell(f"# {label}\ndisplay({bundle!r}, raw=True)")


def untidy_cells():
    pasted = {"a.png": {"image/png": picture("PNG")}, "my 圖.png": {"image/png": picture("PNG")}}
    script = "<div></div><script>const drawn = 1</script>"
    return [
        new_markdown_cell("```python\n# A comment\n```"),
        new_markdown_cell(
            '# The **title**\n\n<img alt="pasted" src="attachment:a.png"> ![pasted](attachment:my%20圖.png)',
            attachments=pasted | {"a": {"image/png": "SECRET"}},
        ),
        tagged(""),
        tagged("slow()", "skip-execution", executionInfo={"user": "SECRET"}),
        tagged("print('SECRET')", "remove-cell"),
        new_markdown_cell("SECRET", metadata={"tags": ["remove_cell"]}),
        tagged("print('SEC' + 'RET')", "remove-output"),
        tagged("concealed = 6 * 9\nprint(concealed)", "hide-code"),
        tagged(
            "from lecture_lib import Exercise\nexercise = Exercise(lambda concealed: 1, lambda rng: [(1,)])"
        ),
        tagged(
            "import os\nfrom lecture_lib import *\n\nconcealed = Right(os.getcwd(), 'b')\n"
            "Quiz('Which?', concealed, Wrong('c', 'd'))"
        ),
        tagged("import os, warnings\nwarnings.warn('SEC' + 'RET')\nprint(os.getcwd())\nwarnings"),
        tagged("import numpy\nnumpy.loadtxt(os.path.abspath('lost.csv'))", "raises-exception"),
        displaying("Plotly", {"application/vnd.plotly.v1+json": {"data": []}}),
        displaying("JavaScript", {"application/javascript": "1", "text/plain": "<Javascript object>"}),
        displaying("Altair", {"text/html": script}),
        displaying("With a picture", {"text/html": script, "image/gif": picture("GIF")}),
        tagged("", "SECRET", papermill={"input_path": "SECRET"}, colab={"referenced_widgets": ["SECRET"]}),
        new_code_cell(
            "secret = {'path': 'SEC' + 'RET'}\n"
            "display({'text/plain': 'Shown'}, raw=True, metadata={'text/plain': secret, 'tool': secret})"
        ),
        new_markdown_cell(
            "Which? <!-- SECRET ![](attachment:b) -->\n\n[//]: # (SECRET)",
            attachments={"b": {"image/png": "SECRET"}},
        ),
        new_code_cell(
            "for form in 'text/html', 'text/markdown':\n"
            "    display({form: 'Shown <!-- SEC' + 'RET -->'}, raw=True)"
        ),
        nbformat.v4.new_raw_cell("A <b>raw</b> cell"),
    ]


def make_course(folder, settings, *cells):
    (folder / "data").mkdir(parents=True)
    (folder / "course.toml").write_text(settings, encoding="utf-8")
    (folder / "data" / "my values.csv").write_text("3\n4\n")
    (folder / "helpers.py").write_text("FACTOR = 6\n")
    (folder / "marks.csv").write_text("SECRET")
    Image.new("RGB", (4, 4)).save(folder / "plot.png")
    nbformat.write(new_notebook(cells=list(cells)), folder / "week 9.ipynb")
    return read_course(folder)


def unpacked(name, content):
    """Every file, including those inside zip files and wheels."""
    yield name, content
    if name.endswith((".zip", ".whl")):
        archive = ZipFile(io.BytesIO(content))
        for member in archive.namelist():
            yield from unpacked(f"{name}/{member}", archive.read(member))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    course = make_course(
        folder / "course",
        """# A SECRET comment
        title = "<b>Week 9</b> & $5"
        introduction = "Read <!-- SECRET --> **this** and [the lesson](<week 9.ipynb>)."
        notebooks = ["week 9.ipynb", "untidy.ipynb"]
        files = ["data", "helpers.py", "plot.png"]""",
        new_markdown_cell(
            "# Mine\n\nWhy? ![A plot](plot.png)\n\n[Values](data/my%20values.csv) [Marks](marks.csv)"
        ),
        new_markdown_cell("This SECRET is on the midterm.", metadata=NOTE),
        new_code_cell("print('SECRET')", metadata=NOTE),
        new_code_cell(
            "import helpers, numpy\n"
            "open('written.txt', 'w').write('SEC' + 'RET')\n"
            "print(helpers.FACTOR * numpy.loadtxt('data/my values.csv').sum())",
            outputs=[nbformat.v4.new_output("stream", text="an old SECRET")],
        ),
        new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
    )
    nbformat.write(new_notebook(cells=[new_markdown_cell("SECRET")]), course.folder / "exam.ipynb")
    (folder / "site" / ".git").mkdir(parents=True)
    (folder / "site" / ".DS_Store").touch()
    (folder / "site" / ".nojekyll").touch()
    (course.folder / "data" / "my values.csv~").write_text("SECRET")
    metadata = {
        "papermill": {"input_path": "SECRET"},
        "colab": {"authorship_tag": "SECRET"},
        "kernelspec": {"name": "SECRET", "display_name": "SECRET"},
    }
    nbformat.write(new_notebook(cells=untidy_cells(), metadata=metadata), course.folder / "untidy.ipynb")
    (folder / "earlier" / "notebooks" / "answers").mkdir(parents=True)
    for name in ("week 8.ipynb", "answers/8.csv"):
        (folder / "earlier" / "notebooks" / name).write_text("SECRET")
    publish(folder / "earlier", folder / "site")
    with (folder / "terminal.txt").open("w", encoding="utf-8") as terminal, redirect_stdout(terminal):
        cli.run_export(cli.parse(["export", str(folder / "site"), "--dir", str(course.folder)]))
    return folder / "site"


@pytest.fixture(scope="module")
def terminal(site):
    return site.with_name("terminal.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def files(site):
    paths = [path for path in site.rglob("*") if path.is_file()]
    return dict(file for path in paths for file in unpacked(path.as_posix(), path.read_bytes()))


def page(site, name):
    return BeautifulSoup((site / name).read_text(encoding="utf-8"), "html.parser")


def test_no_note_and_no_unlisted_file_is_published(files):
    assert not [name for name, content in files.items() if b"SECRET" in content]
    # The site, the zip and the wheel in the zip each have the instructor's notebooks, and none of ours.
    notebooks = sorted(name.rpartition("/")[2] for name in files if name.endswith(".ipynb"))
    assert notebooks == ["untidy.ipynb"] * 3 + ["week 9.ipynb"] * 3
    assert sum(name.endswith("data/my values.csv") for name in files) == 3
    assert any(name.endswith("dist-info/licenses/LICENSE") for name in files)


def test_the_instructor_is_told_what_was_left_out_and_what_was_removed(site, terminal):
    assert "are not published:\n  exam.ipynb\n" in terminal
    assert "data/my values.csv~ has the name of a backup" in terminal
    assert "removed from the site:\n  answers/8.csv\n  week 8.ipynb\n" in terminal
    assert not (site / "notebooks" / "answers").exists()


def test_warnings_and_paths_reach_only_the_instructor(site, files, terminal):
    assert "`import os, warnings` gave this warning" in terminal and "UserWarning: SECRET" in terminal
    lessons = [content for name, content in files.items() if "untidy" in name.rpartition("/")[2]]
    for folder in (str(site.parent), sys.prefix + "/lib", tempfile.gettempdir()):
        assert not any(json.dumps(folder)[1:-1].encode() in content for content in lessons), folder
    assert "lost.csv not found" in page(site, "untidy.html").select_one(".failed").text


def test_hidden_code_is_not_on_the_page_and_is_collapsed_in_the_notebook(site):
    lesson = page(site, "untidy.html")
    assert "concealed" not in str(lesson)
    assert lesson.select_one(".printed").text == "54\n" and "Which?" in lesson.text
    cells = nbformat.read(site / "notebooks" / "untidy.ipynb", 4).cells
    collapsed = [cell for cell in cells[1:] if cell.metadata.get("jupyter", {}).get("source_hidden")]
    assert len(collapsed) == 3 and all("concealed" in cell.source for cell in collapsed)


def test_the_page_has_its_title_its_pictures_and_its_raw_cell(site):
    lesson = page(site, "untidy.html")
    assert lesson.title.text == "The title"
    expected = [f"data:image/{kind};base64,{picture(kind)}" for kind in ("png", "png", "gif")]
    assert [image["src"] for image in lesson.select("img")] == expected
    assert "A <b>raw</b> cell" in lesson.text


def test_an_output_that_needs_a_script_is_reported_to_the_reader_and_to_the_instructor(site, terminal):
    lesson = page(site, "untidy.html")
    assert lesson.text.count("This page cannot show this output.") == 2
    assert lesson.text.count("A script draws this output.") == len(lesson.select("main script")) == 1
    assert all(f"`# {label}` has an output" in terminal for label in ("Plotly", "JavaScript", "Altair"))
    assert "With a picture" not in terminal


def answer(source, **grading):
    return new_code_cell(source, metadata={"nbgrader": {"solution": True, **grading}})


@pytest.mark.parametrize(
    "cells",
    [
        nbformat.read(HOMEWORK, 4).cells,
        [answer("x = 42")],
        [new_code_cell("def f():\n    ### BEGIN SOLUTION\n    return 42\n    ### END SOLUTION")],
        [answer("### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS", checksum="0")],
        [new_markdown_cell("=== BEGIN MARK SCHEME ===\n=== END MARK SCHEME ===")],
    ],
)
def test_an_nbgrader_source_is_refused_even_if_it_is_listed(tmp_path, cells):
    course = make_course(tmp_path / "course", 'notebooks = ["week 9.ipynb"]', *cells)
    with pytest.raises(Refusal, match="week 9.ipynb is an nbgrader source"):
        export(tmp_path / "site", course.notebook_paths())
    assert not (tmp_path / "site").exists()


def test_the_students_version_of_an_assignment_is_accepted(tmp_path):
    cells = [answer("# YOUR CODE HERE", checksum="0"), new_markdown_cell("We mark it with BEGIN SOLUTION.")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "released.ipynb")
    assert students_edition(tmp_path / "released.ipynb").cells == cells


def test_the_lesson_runs_with_the_listed_files_and_links_only_to_them(site):
    lesson = page(site, "week 9.html")
    assert lesson.select_one(".printed").text.strip() == "42.0"
    assert lesson.select_one(".prose img")["src"].startswith("data:image/png")
    assert [link["href"] for link in lesson.select(".prose a:not(.anchor)")] == [
        "notebooks/data/my%20values.csv"
    ]
    assert "IntSlider(value" not in lesson.text and "works only in the running notebook" in lesson.text


def test_the_contents_page_has_the_title_as_text_and_the_introduction_as_markdown(site):
    contents = page(site, "index.html")
    assert contents.title.text == contents.h1.text == "<b>Week 9</b> & $5"
    assert contents.select_one(".prose strong").text == "this"
    assert contents.select_one(".prose a")["href"] == "week%209.html"
    assert "MIT License" in (site / contents.select_one("footer a")["href"]).read_text(encoding="utf-8")
    (wheel,) = (name for name in ZipFile(site / "course.zip").namelist() if name.endswith(".whl"))
    assert f"pip install {wheel.removeprefix('course/')}" in contents.text


@pytest.mark.parametrize(
    ("settings", "cell", "message"),
    [
        ("", new_code_cell("open('data/my values.csv')"), 'FileNotFoundError.*\n.*Add "data/my values.csv"'),
        ("", new_code_cell("import numpy; numpy.loadtxt('data/my values.csv')"), 'Add "data/my values.csv"'),
        ("", new_code_cell("import lecture_lib; lecture_lib.load_table('marks.csv')"), 'Add "marks.csv"'),
        ("", new_code_cell("import helpers"), 'ModuleNotFoundError.*\n.*Add "helpers.py"'),
        ("", new_markdown_cell("![A plot](plot.png)"), 'week 9.ipynb shows the picture.*Add "plot.png"'),
        ("", new_markdown_cell('<video src="film.mp4"></video>'), 'shows the file.*Add "film.mp4"'),
        ("", new_markdown_cell("![A plot](attachment:lost.png)"), "shows the attachment lost.png"),
        ("", new_markdown_cell('<img alt="" src="attachment:lost.png">'), "shows the attachment lost.png"),
        ("", new_markdown_cell("![A plot](C:/Users/me/plot.png)"), "only on this computer"),
        ('files = ["lost.csv"]', new_markdown_cell(""), "lists the file lost.csv, but it is not in"),
        ('notebooks = ["lost.ipynb"]', new_markdown_cell(""), "lists the notebook lost.ipynb, but"),
        ('files = ["week 9.ipynb"]', new_markdown_cell(""), "under notebooks instead"),
    ],
)
def test_a_missing_file_fails_for_the_instructor_with_its_name(tmp_path, settings, cell, message):
    course = make_course(tmp_path / "course", settings, cell)
    with pytest.raises(Refusal, match=message):
        export(tmp_path / "site", course.notebook_paths())
    assert not (tmp_path / "site").exists()
