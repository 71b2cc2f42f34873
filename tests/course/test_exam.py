"""What `svm-lecture exam` and `svm-lecture quizzes` make of a course's problems, read back from the files."""

import html
import io
import re
from contextlib import redirect_stdout
from decimal import Decimal
from xml.etree import ElementTree
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib.course.faults import Refusal
from lecture_lib.course.notebooks import PACKAGE
from svm_lecture import cli
from svm_lecture.private import write_new

SEED = 987654321
MESSAGE = r"You added: $\frac{a}{b} \in \{1\}$, a < b ~ #1 &amp; `\#` {1:NM:=2} \ "
PROBLEMS = f"""
from lecture_lib import Answer, Problem, Version

def draw_ratio(rng):
    a = int(rng.integers(1, 91))
    return Version(
        f"Divide {{a}} <by> 16, and say if it is odd.",
        Answer("$q$", a / 16, {{{MESSAGE!r}: a + 16, "You multiplied.": -16 * a}}),
        Answer("parity", a % 2),
        solution=f"Worked for {{a}}.",
    )

def draw_third(rng):
    a = 3 * int(rng.integers(1000)) + 1
    return Version(f"A third of {{a}}?", Answer("$t$", a / 3), solution="Worked.")

ratio = Problem("A <ratio>", draw_ratio)
"""
FEW = "Problem('Few', lambda rng: Version(f'{rng.integers(5)}?', Answer('a', 1), solution='s'))"


def save(path, *sources):
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in (PROBLEMS, *sources)]), path)
    return path


def command(*words):
    args = cli.parse(list(map(str, words)))
    with redirect_stdout(io.StringIO()) as printed:
        args.run(args)
    return printed.getvalue()


def page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def dividends(text):
    return [int(number) for number in re.findall(r"Divide (\d+)", text)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The second problem has the name of the first, and the last is a review of the first."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "course.toml").write_text('title = "ML </title> & co"\nnotebooks = ["week9.ipynb"]')
    save(folder / "week9.ipynb", "ratio", "Problem('A <ratio>', draw_third, 2)", "ratio.for_review('Week 9')")
    return folder


@pytest.fixture(scope="module")
def exam(course):
    command("exam", course / "exam", "--dir", course, "--versions", 12, "--seed", SEED)
    return course / "exam"


@pytest.fixture(scope="module")
def lms(course):
    command("quizzes", course / "lms", "--dir", course)
    return course / "lms"


def test_each_paper_has_each_problem_once_and_nothing_of_the_key(exam):
    assert {path.name for path in exam.iterdir()} == {
        f"{kind}-{letter}.html" for kind in ("paper", "key") for letter in "ABCDEFGHIJKL"
    }
    for letter in "AL":
        paper = page(exam / f"paper-{letter}.html")
        assert paper.h1.text == "ML </title> & co"
        assert f"version {letter}" in paper.header.text and "Name" in paper.header.text
        assert [heading.text for heading in paper.select("h2")] == [f"Problem {n}: A <ratio>" for n in (1, 2)]
        assert not paper.select("script, link, img")
        (a,) = dividends(paper.text)
        for secret in ("Worked", "You ", str(SEED), f"{a / 16:.2f}"[:-1]):
            assert secret not in str(paper.body)
        assert str(SEED) not in str(paper)


def test_a_key_has_the_answers_the_mistakes_and_the_solution_of_its_own_paper(exam):
    for letter in "ABCDEFGHIJKL":
        paper = page(exam / f"paper-{letter}.html")
        key = page(exam / f"key-{letter}.html")
        (a,) = dividends(paper.text)
        third = int(re.search(r"third of (\d+)", paper.text)[1])
        numbers = [cell.select("math")[-1]["alttext"] for cell in key.select(".answer, .mistake")]
        last = [float(re.findall(r"-?[\d.]+", tex)[-1]) for tex in numbers]
        assert last == pytest.approx([a / 16, a + 16, -16 * a, a % 2, round(third / 3, 2)], abs=0.00051)
        assert rf"\frac{{{third}}}{{3}}" in numbers[-1]
        assert f"Worked for {a}." in key.text and "You multiplied." in key.text
        assert key.select_one(".version span").text == paper.select_one(".version span").text


def test_no_numbers_are_in_two_papers_or_also_in_a_notebook_or_a_pool(exam, lms):
    names = {}
    exec(PROBLEMS, names)
    shown = [*names["ratio"].versions(), *names["ratio"].for_review("Week 9").versions()]
    published = dividends(" ".join(version.statement for version in shown))
    papers = [a for path in exam.glob("paper-*") for a in dividends(page(path).text)]
    pool = dividends((lms / "moodle.xml").read_text(encoding="utf-8"))
    assert len({*published, *papers, *pool}) == 24 + 12 + 10


def test_neighbours_get_different_answers(exam):
    first, second = (dividends(page(exam / f"paper-{letter}.html").text)[0] for letter in "AB")
    assert first % 2 != second % 2


def test_the_printed_seed_gives_the_same_papers_again(course, tmp_path):
    printed = command("exam", tmp_path / "first", "--dir", course)
    seed = re.search(r"The seed is (\d+)", printed)[1]
    command("exam", tmp_path / "second", "--seed", seed, course / "week9.ipynb")
    first, second = (
        {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in ("first", "second")
    )
    assert first == second and len(first) == 4


@pytest.mark.parametrize("name", ["paper-A.html", "key-C.html"])
def test_an_earlier_exam_is_kept(course, tmp_path, name):
    (tmp_path / name).write_text("printed")
    with pytest.raises(Refusal, match=f"{name} already exists"):
        command("exam", tmp_path, "--dir", course, "--seed", 2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["printed"]


def test_a_write_that_fails_leaves_the_folder_as_it_was(tmp_path):
    (tmp_path / "second").write_text("mine")
    with pytest.raises(FileExistsError):
        write_new(tmp_path, {"first": b"new", "second": b"new"})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["exam", "quizzes"])
@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("site", "is an exported site"),
        ("site/notebooks/new", "is an exported site"),
        ("copied/exam", "is an exported site"),
        ("course/data/exam", "course.toml lists it"),
        ("other/handouts/exam", "course.toml lists it"),
        (PACKAGE / "exam", "each export publishes"),
    ],
)
def test_no_answers_are_written_where_students_would_get_them(tmp_path, name, out, cause):
    files = {
        "site/.svm-lecture-site": "",
        "copied/index.html": "",
        "copied/LICENSE-svm-lecture.txt": "",
        "course/course.toml": 'files = ["data"]',
        "course/data/table.csv": "",
        "other/course.toml": 'files = ["handouts"]',
    }
    for file, text in files.items():
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text(text)
    notebook = save(tmp_path / "course" / "week9.ipynb", "1 / 0")
    before = set(tmp_path.rglob("*"))
    with pytest.raises(Refusal, match=cause):
        command(name, tmp_path / out, notebook)
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("ratio", ["--versions", 0], "from 1 to 26"),
        ("ratio", ["--versions", 27], "from 1 to 26"),
        ("ratio", ["--seed", -1], "not be negative"),
        ("1", [], "None of these notebooks shows a Problem"),
        (FEW, [], '"Few" in week9.ipynb has 0'),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, code, options, cause):
    with pytest.raises(Refusal, match=cause):
        command("exam", tmp_path / "out", save(tmp_path / "week9.ipynb", code), *options)
    assert not (tmp_path / "out").exists()


def test_a_problem_with_only_published_versions_gets_no_pool(tmp_path):
    printed = command("quizzes", tmp_path, save(tmp_path / "week9.ipynb", FEW, "ratio"))
    assert '"Few" is left out' in printed
    assert "Few" not in (tmp_path / "moodle.xml").read_text(encoding="utf-8")


def gaps(text):
    """For each field of a Cloze question, its (score, number, tolerance, feedback) as Moodle reads them."""
    fields = []
    for field in re.findall(r"\{1:NUMERICAL:(.*?)(?<!\\)\}", text, re.DOTALL):
        options = [
            re.fullmatch(r"(=|%0%)(-?[\d.]+):([\d.]+)#(.*)", each).groups() for each in field.split("~")
        ]
        fields.append([(sign, float(x), float(error), as_feedback(why)) for sign, x, error, why in options])
    return fields


def as_feedback(text):
    return html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


LMS_MESSAGE = (
    r"You added: \(\frac{a}{b} \in \{1\}\), a &lt; b ~ #1 &amp;amp; <code>\#</code> {1:NM:=2} " + "\\"
)


def test_moodle_gets_a_category_for_each_problem_with_a_field_for_each_number(lms):
    categories = {}
    for entry in ElementTree.parse(lms / "moodle.xml").getroot():
        if entry.get("type") == "category":
            questions = categories[html.unescape(entry.findtext("category/text")).split(" / ")[-1]] = []
        else:
            questions.append(entry)
    assert {name: len(each) for name, each in categories.items()} == {
        "week9": 0,
        "A <ratio>": 10,
        "A <ratio> (problem 2)": 10,
    }
    for number, question in enumerate(categories["A <ratio>"], start=1):
        text = question.findtext("questiontext/text")
        (a,) = dividends(text)
        mistakes = [("%0%", a + 16, 0.0005, LMS_MESSAGE), ("%0%", -16 * a, 0.0005, "You multiplied.")]
        assert gaps(text) == [[("=", a / 16, 0.0005, "Right."), *mistakes], [("=", a % 2, 0.0005, "Right.")]]
        assert question.findtext("name/text") == f"A &lt;ratio&gt;, version {number:02}"
        assert f"Worked for {a}." in question.findtext("generalfeedback/text")
    assert gaps(categories["A <ratio> (problem 2)"][0].findtext("questiontext/text"))[0][0][2] == 0.005


def test_canvas_gets_a_graded_quiz_that_draws_one_question_for_each_number(lms):
    with ZipFile(lms / "canvas.zip") as package:
        _, quiz, settings = (ElementTree.fromstring(package.read(name)) for name in package.namelist())
    assert [settings.findtext(f"{{*}}{key}") for key in ("quiz_type", "points_possible")] == [
        "assignment",
        "3",
    ]
    groups = quiz.findall(".//{*}section/{*}section")
    names = ["A <ratio>, part 1", "A <ratio>, part 2", "A <ratio> (problem 2)"]
    assert [group.get("title") for group in groups] == names
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1"] * 3
    assert len({item.get("ident") for item in quiz.findall(".//{*}item")}) == 30
    for item in groups[0].findall("{*}item"):
        text = item.findtext("{*}presentation//{*}mattext")
        (a,) = dividends(text)
        assert "&lt;by&gt;" in text and r"\(q\) =" in text
        # Canvas would give the point for a mistake too, if a condition had its number.
        numbers = [Decimal(each.text) for each in item.findall(".//*[@respident]")]
        assert numbers == [Decimal(a) / 16 + Decimal(error) for error in ("0", "-0.0005", "0.0005")]
        feedback = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in item.findall("{*}itemfeedback")
        }
        assert f"If you got {a + 16}:</b> {LMS_MESSAGE}" in feedback["general_incorrect_fb"]
        assert f"Worked for {a}." in feedback["general_fb"]
