"""The practice exam hides its topics, and the results in its marking schemes are right."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from pytest import approx
from scipy.optimize import approx_fprime, minimize
from sklearn.linear_model import PoissonRegressor

from lecture_lib import Problem
from lecture_lib.practice import review
from tests.catalogue import all_practice, cells_of

QUESTIONS = [getattr(review, f"question_{n}") for n in range(1, 11)]
LAM = 0.7
RNG = np.random.default_rng(0)
X, X_NEW = RNG.normal(size=(2, 6, 3))
COUNTS = np.array([0, 3, 1, 7, 0, 2])


def lesson_of(question):
    return question.describe(1)["lesson"].removeprefix("lesson ")


def test_the_parts_cover_their_lessons_and_mix_them():
    lessons = [int(lesson_of(question)) for question in QUESTIONS]
    assert set(lessons[:6]) == {1, 2, 3, 4, 5} and set(lessons[6:]) == {6, 7, 8}
    assert np.diff(lessons).all() and lessons[:6] != sorted(lessons[:6])


@pytest.mark.parametrize("number", range(1, 11))
def test_a_question_names_the_lesson_that_has_its_problem_with_other_numbers(number):
    question = QUESTIONS[number - 1]
    ((name, original),) = [
        (name, problem)
        for name, problem in all_practice(Problem).items()
        if problem.draw is question.draw and problem is not question
    ]
    line = f"from lecture_lib.practice import {name.split('.')[0]} as practice"
    assert any(line in cell.source for cell in cells_of(lesson_of(question)))
    assert {each.key for each in original.versions()}.isdisjoint(each.key for each in question.versions())


def test_neither_the_code_nor_the_unfolded_output_names_a_topic():
    imports, *cells = (cell for cell in cells_of("12") if cell.cell_type == "code")
    assert imports.source == "from lecture_lib.practice import review as practice"
    for number, (cell, question) in enumerate(zip(cells, QUESTIONS, strict=True), 1):
        assert cell.source == f"practice.question_{number}"
        html = BeautifulSoup(cell.outputs[0].data["text/html"], "html.parser")
        assert question.name in html.details.extract().text
        assert question.name not in html.text and "lesson" not in html.text.lower()


def test_each_scheme_has_as_many_marks_as_its_question():
    derivations = [cell.source for cell in cells_of("12") if "<summary>Marking scheme" in cell.source]
    assert len(derivations) == 2
    for source in derivations:
        question, scheme = source.split("<details>")
        steps = [len(re.findall(r"^(-|\d\.) ", part, re.MULTILINE)) for part in scheme.split("**Part")[1:]]
        assert steps == list(map(int, re.findall(r"\((\d) marks?\)", question)))


def test_the_projection_has_a_larger_L1_norm():
    z, w = np.array([[2, 1]]), np.array([1, 0])
    parallel = np.linalg.pinv(z) @ z @ w
    assert parallel == approx([0.8, 0.4]) and np.linalg.norm(parallel, 1) == approx(1.2)


def kernel(A, B):
    return (A @ B.T) ** 2


def transform(A):
    """There are nine features and only six points, so w could leave their span."""
    return np.einsum("ni,nj->nij", A, A).reshape(len(A), -1)


def poisson_objective(variables):
    """The objective of question 12 and its gradient, as its marking scheme has them."""
    beta, b = variables[:-1], variables[-1]
    K = kernel(X, X)
    s = K @ beta + b
    d = np.exp(s) - COUNTS
    objective = LAM * beta @ K @ beta + np.sum(np.exp(s) - COUNTS * s)
    return objective / len(X), np.append(K @ (2 * LAM * beta + d), d.sum()) / len(X)


def test_the_gradient_of_kernel_poisson_regression():
    variables = np.random.default_rng(1).normal(size=7) / 20
    differences = approx_fprime(variables, lambda v: poisson_objective(v)[0])
    assert poisson_objective(variables)[1] == approx(differences, abs=1e-4)


def test_kernel_poisson_regression_is_that_of_scikit_learn_on_the_features():
    *beta, b = minimize(poisson_objective, np.zeros(7), jac=True, tol=1e-10).x
    theirs = PoissonRegressor(alpha=2 * LAM / len(X), tol=1e-10, solver="newton-cholesky")
    theirs.fit(transform(X), COUNTS)
    assert beta @ transform(X) == approx(theirs.coef_, abs=1e-5)
    assert np.exp(kernel(X_NEW, X) @ beta + b) == approx(theirs.predict(transform(X_NEW)), rel=1e-4)
    assert beta == approx((COUNTS - theirs.predict(transform(X))) / (2 * LAM), abs=1e-5)
    assert sum(beta) == approx(0, abs=1e-5)
