"""Fingers on a panel with many points, in a phone's browser. The page has no Python."""

import json
import re
from functools import partial

import numpy as np
import pytest
from playwright.sync_api import expect

from lecture_lib import Dots, Panel, Points
from svm_lecture.site.modules import PANEL, import_map
from tests.browser.driving import Watched, until
from tests.catalogue import Page

HTML = """<!doctype html><meta name="viewport" content="width=device-width">
<style>{css}</style><script type="importmap">{imports}</script>
<div id="host" style="margin: 300px 0 3000px"></div>
<script type="module">
import {{ showPanel }} from "panel.js";
window.connection = showPanel(host, {opening}, () => {{}}, new AbortController().signal);
</script>"""
GRID = [[float(u), float(v)] for u in range(-10, 11) for v in range(-4, 5)]
LABELS = np.resize([1, -1], len(GRID)).tolist()


def draw(figure):
    dots = Dots(figure.subplots())
    return lambda X, y: dots.show(X, y)


class Phone:
    def __init__(self, browser, opening):
        self.watched = Watched(
            browser, viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True
        )
        self.page = self.watched.page
        css = (PANEL / "panel.css").read_text(encoding="utf-8")
        self.page.set_content(
            HTML.format(css=css, imports=json.dumps(import_map()), opening=json.dumps(opening))
        )
        box = self.page.locator("img").bounding_box()
        self.start = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
        self._touch = self.watched.context.new_cdp_session(self.page)

    def swipe(self, by, rest=0.0):
        """The events carry their own times, so a busy machine does not turn a swipe into a rest."""
        now = self.page.evaluate("Date.now()") / 1000
        self._send("touchStart", [self.start], now)
        for step in range(1, 6):
            self._send("touchMove", [self.start + np.multiply(by, step / 5)], now + rest + step / 100)
        self._send("touchEnd", [], now + rest + 0.06)

    def _send(self, kind, places, time):
        points = [{"x": x, "y": y} for x, y in places]
        self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": time})

    def changes(self):
        """How many points have moved, and how many have another label."""
        points = self.page.evaluate("connection.request.points")
        return np.not_equal(points["X"], GRID).any(axis=1).sum(), np.not_equal(points["y"], LABELS).sum()

    def scrolled(self):
        return self.page.evaluate("scrollY")


@pytest.fixture(scope="module")
def opening():
    return Page(Panel("Many points", draw, points=Points(GRID, LABELS))).opening


@pytest.fixture
def phone(browser, opening):
    phone = Phone(browser, opening)
    yield phone
    assert not phone.watched.problems
    phone.watched.context.close()


@pytest.mark.parametrize("by", [(0, -150), (100, -100)])
def test_a_swipe_among_many_points_scrolls_and_changes_no_data(phone, by):
    phone.swipe(by)
    until(lambda: phone.scrolled() > 50, seconds=5)
    assert phone.changes() == (0, 0)


@pytest.mark.parametrize(("by", "rest"), [((0, -40), 0.5), ((80, 10), 0)])
def test_a_finger_that_rests_first_or_moves_sideways_drags_a_point(phone, by, rest):
    phone.swipe(by, rest)
    assert (phone.changes(), phone.scrolled()) == ((1, 0), 0)


def test_a_tap_flips_a_label_and_a_long_press_does_not(phone):
    phone.swipe((0, 0), rest=0.5)
    assert phone.changes() == (0, 0)
    phone.page.touchscreen.tap(*phone.start)
    until(lambda: phone.changes() == (0, 1), seconds=5)


def test_points_with_no_classes_are_edited_with_a_finger_a_mouse_and_the_keyboard(browser):
    panel = Panel("Many points", lambda figure: partial(draw(figure), y=None), points=Points(GRID))
    phone = Phone(browser, Page(panel).opening)
    page = phone.page

    def points():
        return page.evaluate("connection.request.points")

    expect(page.locator(".lecture-tools button")).to_have_text(["add a point", "remove"])
    phone.swipe((80, 10))
    assert np.not_equal(points()["X"], GRID).any(axis=1).sum() == 1
    page.get_by_role("button", name="remove").tap()
    page.touchscreen.tap(*phone.start)
    until(lambda: len(points()["X"]) == len(GRID) - 1, seconds=5)

    page.evaluate("connection.change({points: {X: [[-9, 0]], ringed: null}})")
    page.get_by_role("button", name="add a point").click()
    page.mouse.click(*phone.start)
    assert len(points()["X"]) == 2
    page.get_by_role("application").focus()
    for key, count in [("f", 2), ("a", 3), ("Delete", 2), ("Delete", 1), ("Delete", 1)]:
        page.keyboard.press(key)
        assert (len(points()["X"]), set(points())) == (count, {"X", "ringed"})
    expect(page.locator(".lecture-error")).to_have_text("The panel must keep at least one point.")
    expect(page.get_by_role("status")).to_contain_text("Point 1 of 1 is at −9, 0.")
    assert not re.search("class|label|flip", page.locator(".lecture-panel").aria_snapshot())
    assert "flip" not in page.locator(".lecture-keys").text_content()
    assert not phone.watched.problems
    phone.watched.context.close()
