"""The first assignment, and the collecting and grading of a class by nbgrader's own command line."""

import copy
import csv
import io
import os
import shutil
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from nbgrader.api import Gradebook

from homework.grading.collecting import student_id
from homework.grading.senders import senders_in
from tests.homework.assignments import FIRST, cells_by_name, nbgrader, zipped

ASSIGNMENT = FIRST.name
NOTEBOOK = FIRST.notebook
ANSWERS = FIRST.answers

# Each mistake is a part of a problem, a piece of its solution, and the text that replaces this piece.
MISTAKES = {
    "scores without the bias": ("1", "X @ w + b", "X @ w"),
    "mean of the hinge losses": ("1", "C / (w @ w)", "C / (w @ w) / len(y)"),
    "norm not squared": ("1", "(w @ w)", "np.linalg.norm(w)"),
    "misclassified points left out": ("1", "margins.sum()", "margins[margins > 0].sum()"),
    "negative scale": ("1", "piece_start = 0.0", "piece_start = -np.inf"),
    "corners are not candidates": ("1", "piece_start = corner", "pass"),
    "class weights left out": ("2a", "p * C_pos", "p * C_neg"),
    "score not normalized": ("2a", "(positive_weight + negative_weight)", "(C_pos * C_neg)"),
    "scores not clipped": ("2b", "np.clip(s, -1, 1)", "s"),
    "probabilities clipped instead of scores": (
        "2b",
        "clipped = np.clip(s, -1, 1)",
        "return np.clip(C_neg * (1 + s) / (C_neg * (1 + s) + C_pos * (1 - s)), 0, 1)",
    ),
    "labels as targets in the bins": ("3", "(y > 0)", "y"),
    "absolute value for each point": ("3", "weights=differences", "weights=abs(differences)"),
    "no absolute value for each bin": ("3", "np.abs(bin_sums).sum()", "abs(bin_sums.sum())"),
    "a separate bin for 1": ("3", "np.arange(M)", "np.arange(M + 1)"),
    "bins contain their right end": ("3", 'left_ends, g, side="right") - 1', "left_ends[1:], g)"),
    "bin from a rounded product": (
        "3",
        'np.searchsorted(left_ends, g, side="right") - 1',
        "np.minimum(g * M, M - 1).astype(int)",
    ),
    "left ends from a rounded width": ("3", "np.arange(M) / M", "np.linspace(0, 1, M + 1)[:-1]"),
    "mean of an empty bin": (
        "3",
        "np.abs(bin_sums).sum()",
        "np.sum(abs(bin_sums / np.bincount(bin_of_point)) * np.bincount(bin_of_point))",
    ),
    "gradient of the log-loss": ("4a", "2 * errors * slopes", "errors"),
    "signs of Platt's paper": ("4a", "theta(A * s + B)", "theta(-A * s - B)"),
    "overflow in the slope": (
        "4a",
        "probabilities * (1 - probabilities)",
        "np.exp(-A * s - B) * probabilities**2",
    ),
    "curvature of the sigmoid left out": ("4b", " + errors * curvatures", ""),
    "Hessian of the sum": ("4b", " / len(s)", ""),
    "distance between the coefficients": ("5a", "difference @ K @ difference", "difference @ difference"),
    "indices sorted": ("5a", "difference[keep]", "difference[np.sort(keep)]"),
    "argument changed": ("5a", "beta.astype(float)", "beta"),
    "old coefficients kept": ("5b", "K[keep] @ beta", "kept_gram @ beta[keep]"),
    "Gram matrix inverted": (
        "5b",
        "lstsq(kept_gram, kept_scores, rcond=None)[0]",
        "inv(kept_gram) @ kept_scores",
    ),
    "factors in the wrong order": ("6a", "W @ K", "K @ W"),
    "scores held constant": ("6a", " + W @ K", ""),
    "Hessian inverted": ("6a", "solve(jacobian, -2 * beta)", "solve(K @ jacobian, -2 * K @ beta)"),
    "sum of the validation losses": ("6b", "np.mean", "np.sum"),
    "label left out of the chain rule": ("6b", "-y_val * theta", "theta"),
}


SEARCH = """
def best_scale(w, b, X, y, C):
    margins = y * (X @ w + b)

    def slope(t):
        return t * (w @ w) - C * margins[t * margins < 1].sum()

    if slope(0) >= 0:
        return 0.0
    low, high = 0.0, 1.0
    while slope(high) < 0:
        high *= 2
"""
BISECTION = """
    for _ in range(55):
        middle = (low + high) / 2
        low, high = (middle, high) if slope(middle) < 0 else (low, middle)
    return high
"""
ROOT_FINDER = """
    return optimize.brentq(slope, low, high, xtol=1e-14, maxiter=500)
"""
BEST_CANDIDATE = """
def best_scale(w, b, X, y, C):
    margins = [y[n] * (X[n] @ w + b) for n in range(len(y))]

    def f(t):
        return t * t * (w @ w) / 2 + C * sum(max(1 - t * margin, 0) for margin in margins)

    corners = sorted([0.0] + [1 / margin for margin in margins if margin > 0])
    candidates = list(corners)
    for left, right in zip(corners, corners[1:] + [corners[-1] + 2]):
        violations = [margin for margin in margins if margin * (left + right) / 2 < 1]
        candidates.append(max(C * sum(violations) / (w @ w), 0))
    return min(candidates, key=f)
"""


def answers_with(*mistakes):
    return FIRST.answers_with(*(MISTAKES[mistake] for mistake in mistakes))


@pytest.mark.parametrize("method", [BISECTION, ROOT_FINDER], ids=["bisection", "SciPy"])
def test_a_search_for_the_best_scale_loses_points_although_its_results_are_right(method):
    answers = ANSWERS | {"answer_1": SEARCH + method}
    assert FIRST.failed_tests(answers) == {"test_1_special"}
    without_the_rule = {"rule": "def assert_no_search(*arguments): pass"}
    assert FIRST.failed_tests(answers | without_the_rule) == set()


def test_another_exact_method_for_the_best_scale_keeps_its_points():
    assert FIRST.failed_tests(ANSWERS | {"answer_1": BEST_CANDIDATE}) == set()


def test_every_left_end_belongs_to_its_own_bin():
    calibration_error = FIRST.run(ANSWERS)["calibration_error"]
    for M in (3, 10, 49, 100):
        for m in range(M):
            g = np.array([m / M, (m + 0.5) / M])
            assert calibration_error(g, np.array([1, -1]), M) == pytest.approx(abs(g.mean() - 0.5)), (m, M)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_typical_mistake_fails_only_the_tests_of_its_own_part(mistake):
    part = MISTAKES[mistake][0]
    failed = FIRST.failed_tests(answers_with(mistake))
    assert failed
    assert all(name.startswith(f"test_{part}") for name in failed)


@pytest.fixture(scope="module")
def course(new_course):
    return new_course(FIRST)


def students_version(course):
    return nbformat.read(course / "release" / NOTEBOOK, as_version=4)


def answered(course, sources, deleted=None):
    notebook = students_version(course)
    notebook.cells = [cell for name, cell in cells_by_name(notebook).items() if name != deleted]
    for name, source in sources.items():
        cells_by_name(notebook)[name].source = source
    return notebook


def duplicate(notebook, name, source=None):
    """Put a copy below the cell, as JupyterLab does. It keeps the metadata, and gets a new ID."""
    original = cells_by_name(notebook)[name]
    cell = copy.deepcopy(original)
    cell.update(id=f"{original.id}_copy", source=source or original.source)
    notebook.cells.insert(notebook.cells.index(original) + 1, cell)


def right_notebook(course):
    # A right answer that divides by zero, and so causes a warning, must keep its points.
    right = dict(ANSWERS)
    right["answer_1"] = right["answer_1"].replace("margins[margins > 0]", "margins[1 / margins > 0]")
    assert right != ANSWERS
    notebook = answered(course, right | {"answer_2b": "an earlier attempt"}, deleted="test_3_special")
    for name in ("problem_1", "answer_1", "test_2a"):
        duplicate(notebook, name)
    duplicate(notebook, "answer_2b", ANSWERS["answer_2b"])
    duplicate(notebook, "answer_4a", cells_by_name(students_version(course))["answer_4a"].source)
    return notebook


def partly_right_notebook(course):
    partly = answers_with(
        "negative scale",  # loses 2 of the 4 points of problem 1
        "a separate bin for 1",  # loses 1 of the 3 points of problem 3
        "curvature of the sigmoid left out",  # passes the visible test, but loses the 2 points of 4 (b)
        "Gram matrix inverted",  # loses 1 of the 3 points of 5 (b)
    )
    del partly["answer_6a"]  # loses 3 points, but keeps those of 6 (b)
    partly["test_4b"] = "pass"  # nbgrader restores the test
    return answered(course, partly)


def unlucky_notebook(course):
    def starting_with(statement, name):
        return ANSWERS[name].replace("### BEGIN SOLUTION", statement)

    changes = {
        "answer_2a": "import a_package_that_is_not_installed\n" + ANSWERS["answer_2a"],
        "answer_4a": starting_with("import sys; print('here', file=sys.stderr)", "answer_4a"),
        "answer_5a": starting_with("raise KeyboardInterrupt", "answer_5a"),  # as nbgrader ends a slow cell
    }
    notebook = answered(course, ANSWERS | changes)
    duplicate(notebook, "answer_3", answers_with("a separate bin for 1")["answer_3"])
    return notebook


def files_of_a_class(course):
    """The names are those of Moodle and of Canvas."""
    empty = students_version(course)
    skipping = students_version(course)
    cells_by_name(skipping)["test_2a"].metadata.tags = ["skip-execution"]
    own_zip = {"work/mine.ipynb": partly_right_notebook(course), "work/.ipynb_checkpoints/old.ipynb": empty}
    return {
        "Zoë O'Right, Jr_1_assignsubmission_file/problems (1).ipynb": right_notebook(course),
        "partly_LATE_2_902_work.zip": zipped(own_zip),
        "empty_3_assignsubmission_file_problems.ipynb": empty,
        "unlucky_4_904_problems.ipynb": unlucky_notebook(course),
        "pdf_5_905_problems.pdf": "%PDF",
        "pdf_5_912_code.zip": "This is no zip file.",
        "damaged_6_906_problems.ipynb": nbformat.writes(empty)[:999],
        "two_7_907_problems.ipynb": "",
        "two_7_908_problems.ipynb": empty,
        "crash_8_909_problems.ipynb": answered(course, {"answer_1": "import os; os._exit(1)"}),
        "skipping_9_910_problems.ipynb": skipping,
        "deleting_10_911_problems.ipynb": answered(course, ANSWERS, deleted="setup"),
    }


def exported_marks(course):
    printed = nbgrader(course, "export", "--to", "grades.csv", fails=True)
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    assert "The marks are incomplete" in printed
    assert all(row["note"] in printed and float(row["max_score"]) == 25 for row in rows.values())
    return rows


@pytest.fixture(scope="module")
def marks(course):
    archive = course / "downloaded" / ASSIGNMENT / "archive"
    archive.mkdir(parents=True)
    (archive / "course_2030_1_homework.zip").write_bytes(zipped(files_of_a_class(course)))
    nbgrader(course, "zip_collect", ASSIGNMENT)
    nbgrader(course, "autograde", ASSIGNMENT, fails=True)
    for student, age in (("Zoë_O_Right_Jr_1", 0), ("empty_3", 1000)):
        page = (course / "feedback" / student / NOTEBOOK).with_suffix(".html")
        page.parent.mkdir(parents=True)
        page.write_text(f"For {student}", encoding="utf-8")
        graded = (course / "autograded" / student / NOTEBOOK).stat().st_mtime
        os.utime(page, (graded + 1 - age, graded + 1 - age))
    return exported_marks(course)


@pytest.mark.parametrize(("student", "score"), [("Zoë_O_Right_Jr_1", 25), ("partly_2", 16), ("empty_3", 0)])
def test_a_submission_gets_its_marks(marks, student, score):
    assert (float(marks[student]["score"]), marks[student]["note"]) == (score, "")


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("pdf_5", "no file problems.ipynb"),
        ("damaged_6", "damaged"),
        ("two_7", "several notebooks"),
        ("crash_8", "autograde failed"),
        ("skipping_9", "test_2a was not run"),
    ],
)
def test_a_submission_that_was_not_graded_has_no_score(marks, student, reason):
    assert marks[student]["score"] == marks[student]["raw_score"] == ""
    assert reason in marks[student]["note"]


@pytest.mark.parametrize(
    ("student", "remark"),
    [
        ("unlucky_4", "answer_2a raised ModuleNotFoundError"),
        ("unlucky_4", "answer_3 occurs more than once"),
        ("unlucky_4", "test_4a passed, but"),
        ("unlucky_4", "test_5a ran out of time"),
        ("deleting_10", "setup is missing"),
    ],
)
def test_points_that_may_be_lost_by_accident_get_a_note(marks, student, remark):
    assert float(marks[student]["score"]) < 25
    assert remark in marks[student]["note"]


def uploaded(course, lms):
    folder = course / "upload" / ASSIGNMENT
    with (folder / f"{lms}_marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    with ZipFile(folder / f"{lms}_feedback.zip") as archive:
        return rows, {name: archive.read(name) for name in archive.namelist()}


def test_moodle_gets_its_grading_worksheet_and_no_feedback_of_an_earlier_grading(course, marks):
    rows, feedback = uploaded(course, "moodle")
    assert rows == [
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ["Participant 1", "Zoë O'Right, Jr", "25.0", ""],
        ["Participant 3", "empty", "0.0", ""],
    ]
    assert feedback == {
        "Zoë O'Right, Jr_1_assignsubmission_file_feedback.html": "For Zoë_O_Right_Jr_1".encode()
    }
    assert marks["Zoë_O_Right_Jr_1"]["name"] == "Zoë O'Right, Jr"


def test_canvas_gets_only_the_graded_students_and_feedback_under_the_names_of_their_files(course, marks):
    rows, feedback = uploaded(course, "canvas")
    assert rows[:2] == [["Student", "ID", "Section", ASSIGNMENT], ["Points Possible", "", "", "25.0"]]
    graded = [("deleting", "10"), ("partly", "2"), ("unlucky", "4")]
    assert rows[2:] == [[name, number, "", marks[f"{name}_{number}"]["score"]] for name, number in graded]
    names = ["deleting_10_911_problems.ipynb", "partly_LATE_2_902_work.zip", "unlucky_4_904_problems.ipynb"]
    assert list(feedback) == names
    notebook = nbformat.reads(ZipFile(io.BytesIO(feedback[names[1]])).read("feedback.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert "16 of 25 points" in notebook.cells[0].source
    assert "| `test_3_special` | 0 of 1 |" in notebook.cells[0].source


def test_feedback_in_canvas_is_for_the_newest_notebook_and_an_anonymous_student_has_no_number(tmp_path):
    names = ["ada_1_9_old.ipynb", "ada_LATE_1_10_new.ipynb", "ada_1_11_notes.pdf", "anon_123_45_6_mine.ipynb"]
    (tmp_path / "class.zip").write_bytes(zipped(dict.fromkeys(names, "")))
    assert {student: each.file_name for student, each in senders_in(tmp_path).items()} == {"ada_1": names[1]}


def test_after_a_file_or_a_test_changes_there_is_no_score_until_the_next_grading(course, marks):
    for student in ("empty_3", "new"):
        path = course / "submitted" / student / NOTEBOOK
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(answered(course, ANSWERS), path)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as gradebook:
        gradebook.update_or_create_source_cell("test_3_special", "problems", ASSIGNMENT, checksum="changed")
    rows = exported_marks(course)
    assert rows.keys() == marks.keys() | {"new"}
    assert rows["empty_3"]["score"] == rows["new"]["score"] == rows["partly_2"]["score"] == ""
    assert "submission has changed" in rows["empty_3"]["note"]
    assert "tests have changed" in rows["partly_2"]["note"]


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Participant_12_assignsubmission_file_", "Participant_12"),
        ("Ada King_12_assignsubmission_onlinetext", "Ada_King_12"),
        ("kingada_12_345_problems_2_3_final.ipynb", "kingada_12"),
        ("kingada_LATE_12_text.html", "kingada_12"),
        ("LATE_anon_a1B2c_345_problems_2_3_final.ipynb", "anon_a1B2c"),
        ("problems.ipynb", None),
    ],
)
def test_the_student_in_the_name_of_a_file(name, student):
    assert student_id((name,)) == student


def test_a_file_of_an_unknown_student_stops_the_collection(course, tmp_path):
    folder = tmp_path / "homework"
    shutil.copytree(course, folder, ignore=shutil.ignore_patterns("downloaded", "submitted"))
    archive = folder / "downloaded" / ASSIGNMENT / "archive"
    archive.mkdir(parents=True)
    (archive / "class.zip").write_bytes(zipped({"ada_1_2_problems.ipynb": "", "whose.ipynb": ""}))
    assert "whose.ipynb does not say whose" in nbgrader(folder, "zip_collect", ASSIGNMENT, fails=True)
    assert not (folder / "submitted").exists()
