"""The questions that `svm-lecture quizzes` writes, read back from its two files."""

import io
from contextlib import redirect_stdout
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lecture_lib import Answer, Problem, Quiz, Right, Version, Wrong
from lecture_lib.course.faults import Refusal
from lecture_lib.course.notebooks import ORIGINALS
from lecture_lib.feedback.quiz import Prediction
from lecture_lib.mime import DESCRIPTION
from lecture_lib.practice import regularization as practice
from svm_lecture import cli
from svm_lecture.lms.questions import read_questions
from tests.catalogue import all_practice

IMPORTS = "from lecture_lib import Quiz, Right, Wrong"
QTI_RESOURCES = ".//{*}resource[@type='imsqti_xmlv1p2']"
AWKWARD = "a < b && c ]]> <i>é</i> &amp; \"支持\" 'x' {{ 1 }} 🙂"


def source(question):
    return f"Quiz({question!r}, Wrong('no', 'It is not.'), Right('yes', 'It is.'))"


def tagged(code, *tags):
    return new_code_cell(code, metadata={"tags": list(tags)})


def showing(quiz, code="quiz"):
    """A cell that has this quiz as its output."""
    return new_code_cell(code, outputs=[new_output("display_data", {DESCRIPTION: quiz.describe()})])


def save(path, *cells):
    nbformat.write(new_notebook(cells=[new_code_cell(IMPORTS), *cells]), path)


def command(*words):
    """What the command prints."""
    args = cli.parse(["quizzes", *map(str, words)])
    with redirect_stdout(io.StringIO()) as printed:
        args.run(args)
    return printed.getvalue()


def visible(html):
    return BeautifulSoup(f"<p>{html}</p>", "html.parser").text


def from_moodle(out):
    """For each category, its questions as (text, [(option, score, explanation), ...])."""
    groups = {}
    for entry in ElementTree.parse(out / "moodle.xml").getroot():
        if entry.get("type") == "cloze":
            continue
        if entry.get("type") == "category":
            questions = groups[visible(entry.findtext("category/text"))] = []
            continue
        options = [
            (answer.findtext("text"), int(answer.get("fraction")), answer.findtext("feedback/text"))
            for answer in entry.findall("answer")
        ]
        questions.append((entry.findtext("questiontext/text"), options))
    return groups


def from_canvas(out):
    """The same for each quiz that the manifest lists."""
    with ZipFile(out / "canvas.zip") as package:
        files = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(QTI_RESOURCES)
        quizzes = [ElementTree.fromstring(package.read(file.get("href")))[0] for file in files]
    return {
        quiz.get("title"): [qti_question(item) for item in quiz.findall(".//{*}item")] for quiz in quizzes
    }


def qti_question(item):
    """Choose each option in turn, and apply the item's conditions to that choice."""
    feedback = {each.get("ident"): each.findtext(".//{*}mattext") for each in item.findall("{*}itemfeedback")}
    options = []
    for label in item.findall(".//{*}response_label"):
        score = 0
        explanation = None
        for condition in item.findall(".//{*}respcondition"):
            if condition.findtext(".//{*}varequal") != label.get("ident"):
                continue
            score = int(condition.findtext("{*}setvar", score))
            for link in condition.findall("{*}displayfeedback"):
                explanation = feedback[link.get("linkrefid")]
            if condition.get("continue") == "No":
                break
        options.append((label.findtext(".//{*}mattext"), score, explanation))
    return item.findtext("{*}presentation/{*}material/{*}mattext"), options


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The folder that the command writes for an instructor's course, and what it prints."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "course.toml").write_text(
        'title = "ML 1/2"\nnotebooks = ["z.ipynb", "empty.ipynb", "a.ipynb"]\nfiles = ["question.txt"]'
    )
    (folder / "question.txt").write_text("From a file?")
    save(
        folder / "z.ipynb",
        new_markdown_cell("# Is a < b & c/d]]>?"),
        showing(Quiz("Old?", Right("a", "b"), Wrong("c", "d")), source("Edited?")),
        tagged(source("Removed?"), "remove-cell"),
        new_code_cell(source("In the notes?"), metadata={"slideshow": {"slide_type": "notes"}}),
        tagged(source("Skipped?"), "skip-execution"),
        new_code_cell(f"{source('Not shown?')}\n{source('Last in its cell?')}"),
        new_code_cell("Quiz(open('question.txt').read(), Right('a', 'b'), Wrong('c', 'd'))"),
        new_code_cell(
            "Quiz('A number?', Right(1, 'b'), Wrong(2, 'd'))", metadata={"tags": ["raises-exception"]}
        ),
    )
    save(folder / "empty.ipynb")
    save(folder / "a.ipynb", new_code_cell(f"t = {AWKWARD!r}\nQuiz(t, Right(t, t), Wrong('0', ''))"))
    save(folder / "exam.ipynb", new_code_cell(source("In the exam?")))
    return folder / "out", command(folder / "out", "--dir", folder)


def test_the_files_have_the_questions_that_a_student_sees_now_in_the_order_of_the_course(written):
    out, _ = written
    first, second = from_moodle(out).values()
    assert [text for text, _ in first] == ["Edited?", "Last in its cell?", "From a file?"]
    assert first[0][1] == [("no", 0, "<b>No.</b> It is not."), ("yes", 100, "<b>Right.</b> It is.")]
    assert list(from_canvas(out).values()) == [first, second]
    assert sorted(path.name for path in out.iterdir()) == ["canvas.zip", "moodle.xml"]


def test_each_notebook_with_questions_is_a_group_with_its_title(written):
    out, _ = written
    assert list(from_moodle(out)) == ["ML 1//2 / Is a < b & c//d]]>?", "ML 1//2 / a"]
    assert list(from_canvas(out)) == ["Is a < b & c/d]]>?", "a"]


def test_canvas_finds_the_settings_of_a_practice_quiz_for_each_quiz(written):
    """Its importer takes a file of such a resource, if that file is in the folder of a quiz's identifier."""
    out, _ = written
    with ZipFile(out / "canvas.zip") as package:
        files = {name: ElementTree.fromstring(package.read(name)) for name in package.namelist()}
    resources = files["imsmanifest.xml"].findall(".//{*}resource")
    listed = [each[0].get("href") for each in resources if each.get("type").endswith("application-resource")]
    quizzes = [files[each.get("href")][0] for each in files["imsmanifest.xml"].findall(QTI_RESOURCES)]
    assert listed == [f"{quiz.get('ident')}/assessment_meta.xml" for quiz in quizzes] and len(listed) == 2
    for name, quiz in zip(listed, quizzes, strict=True):
        settings = [files[name].findtext(f"{{*}}{key}") for key in ("title", "quiz_type", "allowed_attempts")]
        assert settings == [quiz.get("title"), "practice_quiz", "-1"]


def test_text_stays_text(written):
    out, _ = written
    ((question, [(option, _, explanation), _]),) = from_canvas(out)["a"]
    assert [visible(question), visible(option)] == [AWKWARD, AWKWARD]
    assert visible(explanation) == f"Right. {AWKWARD}"


def test_no_space_is_lost_in_moodle(written):
    """Moodle ignores each piece of text in which its XML parser finds only spaces."""
    out, _ = written
    pieces = []
    parser = expat.ParserCreate()
    parser.CharacterDataHandler = pieces.append
    parser.Parse((out / "moodle.xml").read_bytes(), True)
    kept = "".join(piece for piece in pieces if not piece.isspace())
    assert f"Right. {AWKWARD}" in visible(kept)


def test_the_command_names_what_it_leaves_out(written):
    _, printed = written
    warnings = [line for line in printed.splitlines() if "does not show" in line]
    for warning, start in zip(warnings, ["Skipped?", "Not shown?", "A number?"], strict=True):
        assert start in warning
    assert "exam.ipynb" in printed
    assert "Running empty.ipynb\n  It adds 0 quiz question(s)" in printed


def test_a_lesson_of_ours_is_chosen_by_its_number(tmp_path):
    command(tmp_path, "--dir", ORIGINALS, "01")
    questions, *_ = from_moodle(tmp_path).values()
    quizzes = [value for value in vars(practice).values() if isinstance(value, Quiz)]
    answers = [option for _, options in questions for option, score, _ in options if score]
    assert sorted(answers) == sorted(quiz.answer for quiz in quizzes)


def test_every_quiz_of_our_lessons_is_read_and_no_prediction():
    quizzes = list(all_practice(Quiz).values())
    cells = [showing(question) for question in [*quizzes, *all_practice(Prediction).values()]]
    questions = read_questions(new_notebook(cells=cells), Path("all.ipynb"))
    assert len(questions) == len(quizzes) > 0
    assert "$" not in repr(questions)


def read_question(*cells):
    (question,) = read_questions(new_notebook(cells=list(cells)), Path("week9.ipynb"))
    return question


def test_a_problem_in_a_cell_with_the_tag_quiz_is_no_missing_quiz(capsys):
    cell = showing(Problem("One", lambda rng: Version("1?", Answer("a", 1), solution="1.")))
    cell.metadata.tags = ["quiz"]
    assert read_questions(new_notebook(cells=[cell]), Path("week9.ipynb")) == []
    assert capsys.readouterr().out == ""


def test_the_name_of_a_question_has_the_heading_above_it_and_its_first_words():
    headings = new_markdown_cell("# Week 9\n## Prediction: the effect of $C$\n```\n# a comment\n```")
    quiz = Quiz(r"Is $x^2 < \lambda$?" + " Think." * 50, Right("a", "b"), Wrong("c", "d"))
    name = read_question(headings, new_markdown_cell("A text."), showing(quiz)).name
    assert name.startswith("01. The effect of C: Is x^2<λ? Think.")
    assert len(name) <= 255


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (r"Is $a<b$, or $\beta$?", r"Is \(a&lt;b\), or \(\beta\)?"),
        ("$a$$b$", r"\(a\)\(b\)"),
        (r"$$\sum_n x_n$$ and $y$", r"$$\sum_n x_n$$ and \(y\)"),
        (r"\(x\)", r"\(x\)"),
        (r"From \$5 to \$6", "From $5 to $6"),
        (r"$x = \$5$", r"\(x = \$5\)"),
        ("It costs $5.", "It costs $5."),
        ("`$a$ < b` and $c$", r"<code>$a$ &lt; b</code> and \(c\)"),
        ("`$a` and `$b`", "<code>$a</code> and <code>$b</code>"),
        ("What is $\theta(0)$, or $\frac12 \beta$?", r"What is \(\theta(0)\), or \(\frac12 \beta\)?"),
        ("A miss costs $50 and an alarm costs $5.", "A miss costs $50 and an alarm costs $5."),
        (
            r"$$\begin{aligned} a &= \arg\min b \end{aligned}$$",
            r"$$\begin{aligned} a &amp;= \arg\min b \end{aligned}$$",
        ),
        ("This:\n```python\nif v < 1:\n    print(v)\n```", "This:\n<pre>if v &lt; 1:\n    print(v)</pre>"),
    ],
)
def test_formulas_get_the_delimiters_of_an_lms(text, html):
    question = read_question(showing(Quiz(text, Right(text, text), Wrong("a", "b"))))
    right = question.options[0]
    assert (question.html, right.html, right.explanation) == (html, html, f"<b>Right.</b> {html}")


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        (Wrong("\beta", "b"), "control character"),
        (Wrong("a", "`\frac12`"), "control character"),
        (Wrong(" ", "b"), "empty question or option"),
    ],
)
def test_a_text_that_an_lms_cannot_import_is_refused(option, cause):
    with pytest.raises(Refusal, match=f"week9.ipynb, the cell that begins with `quiz`.*{cause}"):
        read_question(showing(Quiz("Which?", Right("a", "b"), option)))


@pytest.mark.parametrize(
    ("settings", "code", "cause"),
    [
        ("", "1", "None of these notebooks shows a Quiz"),
        ("", "1 / 0", "Cell 2 of week9.ipynb failed.*ZeroDivisionError"),
        ("", "### BEGIN SOLUTION", "nbgrader source"),
        ("files = ['lost.csv']", "1", "lists the file lost.csv"),
        (r'title = "$\beta$"', "1", "title .* control character"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, settings, code, cause):
    (tmp_path / "course.toml").write_text(settings)
    save(tmp_path / "week9.ipynb", new_code_cell(code))
    with pytest.raises(Refusal, match=cause):
        command(tmp_path / "out", tmp_path / "week9.ipynb")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["moodle.xml", "canvas.zip"])
def test_an_existing_file_is_refused_before_any_notebook_runs(tmp_path, name):
    save(tmp_path / "week9.ipynb", new_code_cell("1 / 0"))
    (tmp_path / name).write_text("mine")
    with pytest.raises(Refusal, match=f"{name} already exists"):
        command(tmp_path, tmp_path / "week9.ipynb")
    with pytest.raises(Refusal, match="is a file"):
        command(tmp_path / name, tmp_path / "week9.ipynb")
    assert (tmp_path / name).read_text() == "mine"


def test_a_file_that_appears_during_the_run_is_kept(tmp_path):
    mine = tmp_path / "out" / "canvas.zip"
    mine.parent.mkdir()
    writing = f"import pathlib\npathlib.Path({str(mine)!r}).write_text('mine')"
    save(tmp_path / "week9.ipynb", new_code_cell(writing), new_code_cell(source("Which?")))
    with pytest.raises(Refusal, match="canvas.zip already exists"):
        command(mine.parent, tmp_path / "week9.ipynb")
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"
