"""A printed question is code that gives the same question."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lecture_lib import Prediction, Quiz, Right, Wrong
from lecture_lib.feedback.as_code import Call, as_code
from tests.catalogue import all_practice


def pasted(question):
    imports, _, call = str(question).partition("\n\n")
    names = {}
    exec(imports, names)
    return eval(call, names)


def test_each_of_our_questions_can_be_pasted():
    questions = all_practice(Quiz | Prediction)
    assert {type(question) for question in questions.values()} == {Quiz, Prediction}
    for name, question in questions.items():
        copy = pasted(question)
        assert (type(copy), vars(copy)) == (type(question), vars(question)), name
        assert max(map(len, str(question).splitlines())) <= 110, name


def test_the_code_is_what_a_person_would_write():
    why = r"The loss is $1 - ys$ below 1, and so it is not 0 at this point, where $\xi = 1 - 0$ holds."
    quiz = Quiz(r"What is $\xi$?", Wrong("$0$", why), Right("$1$", 'It is "inside".'))
    assert str(quiz).splitlines() == [
        "from lecture_lib import Quiz, Right, Wrong",
        "",
        "Quiz(",
        r'    r"What is $\xi$?",',
        "    Wrong(",
        '        "$0$",',
        '        "The loss is $1 - ys$ below 1, and so it is not 0 at this point, where "',
        r'        r"$\xi = 1 - 0$ holds.",',
        "    ),",
        """    Right("$1$", 'It is "inside".'),""",
        ")",
    ]


@given(st.text("\\\"'$ \n\r\t\0aξ😀\u2028", max_size=120))
def test_any_text_is_kept(text):
    call = as_code(Call("str", [text])).partition("\n\n")[2]
    assert eval(call) == text


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["Up"], "two to eight options"), ([Right("Up", "Yes."), "Down"], "plain string")],
)
def test_a_prediction_refuses_bad_options(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Prediction("Which way?", *options)
