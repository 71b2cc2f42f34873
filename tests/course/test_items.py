"""The names under which a student's browser stores an answer or a verdict."""

import json
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

from lecture_lib import Exercise, Quiz
from lecture_lib.feedback.quiz import Prediction
from lecture_lib.mime import DESCRIPTION
from lecture_lib.practice import regularization as practice
from svm_lecture.site.items import mark_code, mark_questions

RELEASED = Path(__file__).parents[1] / "released" / "4a57e10" / "my-progress.json"


def showing(described):
    return new_code_cell("code", outputs=[new_output("display_data", {DESCRIPTION: described.describe()})])


def test_the_answers_of_a_release_still_find_their_questions_and_options():
    questions = [value for value in vars(practice).values() if isinstance(value, Quiz | Prediction)]
    html = "".join(f"<div data-question>{question._repr_html_()}</div>" for question in questions)
    items = mark_questions(BeautifulSoup(html, "html.parser"), list(map(showing, questions)), "01")
    options = {f"question {item['question']}": item["options"] for item in items}
    answered = [record for record in json.loads(RELEASED.read_bytes())["records"] if "answer" in record]
    assert answered
    for record in answered:
        assert (record["answer"]["text"], record["answer"]["right"]) in options[record["names"][0]]


def version(worked, case):
    page = BeautifulSoup('<div class="task" data-cell="0"><div class="code"></div></div>', "html.parser")
    (item,) = mark_code(page, [showing(Exercise(worked, lambda _: [case]))], "01")
    return item["task"]


def test_a_task_has_a_new_version_with_another_solution_or_other_cases():
    def double(x):
        return 2 * x

    def triple(x):
        return 3 * x

    assert version(double, (1.0,)) == version(double, (1.0 + 1e-12,))
    assert len({version(double, (1.0,)), version(double, (2.0,)), version(triple, (1.0,))}) == 3
