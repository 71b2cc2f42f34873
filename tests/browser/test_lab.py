"""A student in the real JupyterLab, and in Notebook 7."""

import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

from tests.browser.driving import (
    changing,
    drag,
    find_dot,
    open_notebook,
    picture,
    run_all,
    scroll_to_panel,
    until,
)
from tests.browser.test_panels import MARGIN


@pytest.fixture(autouse=True)
def no_kernels_left(server):
    yield
    server.stop_kernels()


def typed_values(panel):
    return [box.input_value() for box in panel.locator(".lecture-value").all()]


def test_a_lesson_from_slider_to_quiz_to_slides(server, watched, page):
    run_all(page, server.url("lab/workspaces/lesson/tree/01_regularization.ipynb"))
    scroll_to_panel(page, "The dual variable of each point")
    panel = scroll_to_panel(page, "Slack variables and the hinge loss")
    assert panel.locator("img").count() == 1
    start = picture(panel)

    with changing(panel):
        panel.get_by_role("slider").first.press("ArrowRight")
    assert typed_values(panel) == ["0.13", "3.85"]
    with changing(panel):
        panel.get_by_role("slider").nth(1).press("End")
    assert typed_values(panel) == ["0.001", "500"]
    panel.get_by_text("Reset").click()
    until(lambda: picture(panel) == start)

    scroll_to_panel(page, "Slack variables and the hinge loss")  # Playwright may have scrolled for its click
    height = panel.bounding_box()["height"]
    numbers = panel.locator(".lecture-numbers").inner_text()
    with changing(panel):
        drag(page, find_dot(panel), (-50, 90))
    until(lambda: panel.locator(".lecture-numbers").inner_text() != numbers)
    assert panel.bounding_box()["height"] == pytest.approx(height, abs=1)

    quiz = page.locator(".lecture-quiz").first
    quiz.get_by_text("It is on the wrong side, close").click()
    expect(quiz.get_by_text("is measured from the margin boundary")).to_be_visible()
    expect(quiz.get_by_text("Right.")).to_be_hidden()
    quiz.get_by_text("on the correct side, inside").click()
    expect(quiz.get_by_text("Right.")).to_be_visible()
    assert quiz.locator("math").count() > 3 and "$" not in quiz.inner_text()

    with page.expect_popup() as deck:
        page.locator(".jp-NotebookPanel-toolbar").get_by_text("Slides").click()
    expect(page.get_by_title("Render with Voilà")).to_have_count(0)
    expect(deck.value.locator("section.present h1")).to_contain_text("regularization", timeout=60_000)
    assert not watched.problems


def test_notebook_7_and_taking_the_points_into_a_cell(server, page):
    server.write("points.ipynb", MARGIN, "print('N =', len(panel.X), 'orange =', sum(panel.y < 0))")
    run_all(page, server.url("notebooks/points.ipynb"))
    panel = scroll_to_panel(page, "Slack variables and the hinge loss")
    panel.get_by_role("slider").first.click()
    with changing(panel):
        page.keyboard.press("ArrowRight")
    panel.get_by_role("button", name="remove").click()
    x, y = find_dot(panel)
    with changing(panel):
        page.mouse.click(x, y)
    panel.get_by_text("add ■").click()
    for dx in (0, 40):
        with changing(panel):
            page.mouse.click(x + dx, y - 25)
    page.get_by_text("'orange ='").click()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("N = 31 orange = 17")).to_be_visible(timeout=30_000)


def test_formulas_keep_their_fonts_when_a_student_changes_between_the_two_front_ends(server, page):
    server.write("formula.ipynb", new_markdown_cell("The score is $s = w^T x + b$."))
    for view in ("lab/workspaces/formula/tree", "notebooks"):
        open_notebook(page, server.url(f"{view}/formula.ipynb"))
        page.locator("mjx-container").wait_for()
        states = page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))")
        assert "loaded" in states
        assert "error" not in states
