"""Drawing the versions of a problem, and writing its numbers."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from lecture_lib import Answer, Problem, Version, latex
from lecture_lib.feedback.card import inline
from lecture_lib.feedback.numbers import with_parentheses
from svm_lecture.cells import descriptions
from svm_lecture.edition.notebook import hides_code
from svm_lecture.executing import execute
from svm_lecture.extensions.questions import with_unpublished


def squares(numbers=range(1, 41), name="A square"):
    def draw(rng):
        x = rng.choice(numbers)
        answer = Answer("$x^2$", x**2, {"You doubled it.": 2 * x, "You did nothing.": x})
        return Version(f"Square ${latex(x)}$.", answer, solution=f"It is ${latex(x**2)}$.", given={"x": x})

    return Problem(name, draw)


def drawn(problem, *arguments):
    return [version.given["x"] for version in problem.versions(*arguments)]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (np.int64(-2), "-2"),
        (2.0, "2"),
        (-1e-17, "0"),
        (0.1 + 0.2, "0.3"),
        (0.0025, "0.0025"),
        (0.375, r"\frac{3}{8}"),
        (-1 / 3, r"-\frac{1}{3}"),
        (Fraction(1, 2), r"\frac{1}{2}"),
        (1 / (1 + np.e), "0.269"),
        (-np.exp(-9), "0.000"),
        ([1, -0.5], "({1}, {-0.5})"),
    ],
)
def test_a_number_is_written_as_by_hand(value, text):
    assert latex(value) == f"{{{text}}}"


def plain(tex):
    """As a notebook shows it until it is trusted."""
    html = inline(with_parentheses(f"${tex}$"))
    return BeautifulSoup(html, "html.parser").text


def test_a_negative_number_gets_parentheses_only_where_it_needs_them():
    x = latex(-2)
    assert plain(rf"{x} \cdot {x} - {x} + {x}^2 = {x}") == "−2·(−2)−(−2)+(−2)^2=−2"
    assert plain(f"{x}^2 + {latex(1 / 3)}^2") == "(−2)^2+((1/3))^2"


def test_the_entries_of_a_matrix_and_a_table_stay_apart_in_plain_text():
    assert plain(latex([[1, 2], [3, 4]])) == "(1, 2; 3, 4)"
    assert plain(latex({"x": [1, 2], "y": [-1, 1]})) == "x: 1, 2; y: −1, 1"


def test_the_lesson_the_review_and_an_exam_have_no_version_in_common():
    problem = squares()
    review = problem.for_review("Notebook 01")
    assert drawn(problem) == drawn(squares())
    assert sorted(drawn(problem) + drawn(review) + drawn(problem, 99, 7)) == list(range(1, 41))
    assert drawn(review, 5, 7) == drawn(problem, 5, 7) != drawn(problem, 5, 8)


def test_a_problem_with_few_versions_shows_them_all_and_has_none_for_an_exam():
    problem = squares([3, 4, 5])
    assert sorted(drawn(problem)) == sorted(drawn(problem.for_review("01"))) == [3, 4, 5]
    assert problem.versions(2, seed=1) == []


def test_two_problems_never_share_an_id():
    problems = [squares(), squares(name="Other"), squares([50, 51]), squares().for_review("01")]
    assert len({problem.describe()["id"] for problem in problems}) == 4
    assert squares().describe(2, seed=5)["id"] == squares().describe()["id"]


def test_a_mistake_is_left_out_where_it_gives_the_answer():
    def mistakes(x):
        (version,) = squares([x]).describe()["versions"]
        return {mistake["value"]: mistake["why"] for mistake in version["answers"][0]["mistakes"]}

    assert mistakes(3) == {6: "You doubled it.", 3: "You did nothing."}
    assert list(mistakes(2)) == [2] and list(mistakes(2.0004)) == [2.0004]
    assert mistakes(0) == {}


def test_two_mistakes_with_one_number_are_both_named():
    answer = Answer("x", 1, {"First.": 2, "Second.": 2.0004, "Third.": np.inf})
    assert answer.distinct_mistakes(0.0005) == {2: "First. Another mistake gives the same number. Second."}


def test_an_answer_that_could_be_taken_for_0_is_never_asked():
    assert sorted(drawn(squares([0, 0.01, 0.09, 0.1]))) == [0, 0.1]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda _: None, "were rejected"),
        (lambda _: ("Text", 1), "must return a Version"),
        (lambda _: Version("Text", 1, solution=""), "write each answer as Answer"),
        (lambda _: Version("Text", Answer("w", [1, 2]), solution=""), "must be one number"),
        (lambda _: Version("Text", Answer("w", 1, {2: "Message"}), solution=""), "must be a string"),
        (lambda _: Version("Text", Answer("w", 1), Answer("w", 2), solution=""), "a label of its own"),
        (lambda _: Version("Text", Answer("w", 1), solution=r"$\nothing$"), "cannot be shown"),
        (lambda rng: Version("Text", Answer("w", rng.integers(9)), solution=""), "different answers"),
    ],
)
def test_an_author_is_told_what_is_wrong(draw, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Problem("Name", draw).describe()


def test_without_its_script_a_problem_for_review_has_its_topic_and_solution_only_in_the_fold():
    html = BeautifulSoup(squares([7], "A <square>").for_review("Notebook 01")._repr_html_(), "html.parser")
    html.script.decompose()
    assert html.details.extract().text == "SolutionIt is 49.Topic: A <square> (Notebook 01)."
    assert html.text == "ProblemSquare 7.Give exact numbers, or round them to 3 decimal places.x^2 = ________"


def test_the_site_hides_the_code_of_a_problem_but_not_that_of_a_solver():
    assert hides_code(new_code_cell("def draw(rng):\n    return Version(\n text, answer, solution=steps)"))
    assert not hides_code(new_code_cell("solution = cvxpy.Problem(objective).solve()"))


@pytest.mark.integration
def test_a_command_gets_unpublished_versions_from_a_notebook():
    cell = new_code_cell("from tests.feedback.test_problem import squares\nsquares()")
    execute(new_notebook(cells=[cell]), Path(__file__).parents[2], with_unpublished(3, 7))
    assert descriptions(cell, "problem") == [squares().describe(3, 7)]
