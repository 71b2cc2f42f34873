"""What must hold of every problem. The tests of each lesson solve its problems independently."""

import re
from itertools import combinations

import pytest

from lecture_lib import Problem
from lecture_lib.feedback.problem import SHOWN
from tests.catalogue import all_practice, through_json

PROBLEMS = all_practice(Problem)
DRAWS = 40
FOR_EXAMS = 20  # versions that each problem must have beyond the published ones


def test_each_function_has_a_name_of_its_own():
    topics = {(problem.name, problem.draw) for problem in PROBLEMS.values()}
    assert len({name for name, _ in topics}) == len(topics)


@pytest.mark.parametrize("name", PROBLEMS)
def test_the_published_versions_are_distinct_small_and_the_same_in_every_run(name):
    problem = PROBLEMS[name]
    described = problem.describe()
    assert described == problem.describe()
    assert len({version["statement"] for version in described["versions"]}) == SHOWN
    assert len({tuple(version.values) for version in problem.versions()}) >= 3, "the answer hardly changes"
    assert len(problem._repr_html_().encode()) < 60_000


# The review only shows other versions of the lessons' problems.
@pytest.mark.parametrize("name", [name for name in PROBLEMS if not name.startswith("review.")])
def test_many_versions_can_be_shown_and_no_mistake_gives_the_answer(name):
    problem = PROBLEMS[name]
    versions = through_json(problem.describe(DRAWS, seed=0))["versions"]  # a bad formula raises
    assert len(versions) >= FOR_EXAMS
    assert {version.key for version in problem.versions()}.isdisjoint(version["key"] for version in versions)
    with_mistakes = [any(answer["mistakes"] for answer in version["answers"]) for version in versions]
    assert sum(with_mistakes) >= 0.8 * len(versions), "the usual mistakes too often give the right answer"
    texts = set()
    for version in versions:
        texts |= {version["statement"], version["solution"]}
        for answer in version["answers"]:
            numbers = [answer["value"], *(mistake["value"] for mistake in answer["mistakes"])]
            assert all(abs(a - b) > 2 * problem.tolerance for a, b in combinations(numbers, 2))
            texts |= {answer["label"], *(mistake["why"] for mistake in answer["mistakes"])}
    for html in texts:
        prose = re.sub(r"<math.*?</math>|<code.*?</code>", "", html, flags=re.DOTALL)
        assert not re.search(r"[\\{}$]", prose), "this TeX is outside a formula"
        assert not re.search(r"np\.|\d\.\d{7}|<mn>\d*\.0</mn>", html), "write this number with latex()"
