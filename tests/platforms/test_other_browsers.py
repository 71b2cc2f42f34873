"""A deck and the site in Firefox and in WebKitGTK, through Selenium. WebKitGTK needs a display."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from lecture_lib.course.notebooks import ORIGINALS, find
from tests.browser.driving import FIND_DOT, serving, until
from tests.conftest import missing
from tests.course.exporting import export


def program(name):
    return shutil.which(name) or missing(f"{name} is not on the PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it can reach only loopback
    if binary := os.environ.get("FIREFOX_BINARY"):  # geckodriver refuses a script that starts Firefox
        options.binary_location = binary
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(params=[firefox, webkit])
def browser(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        driver.set_page_load_timeout(120)
        yield driver


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    export(out, [find("01", ORIGINALS)])
    return out


def select(browser, selector):
    return browser.find_elements(By.CSS_SELECTOR, selector)


def exists(browser, selector):
    """Unlike `select`, this does not fail in WebKit if the element is removed at that moment."""
    return browser.execute_script("return document.querySelector(arguments[0]) !== null", selector)


def test_a_deck_with_a_slider_and_a_dragged_point(browser, tmp_path):
    def numbers():
        return browser.execute_script(
            "return document.querySelector('section.present .lecture-numbers')?.textContent"
        )

    with serving(tmp_path, "present", "01", "--short") as server:
        browser.get(server.printed_url)
        until(lambda: exists(browser, ".slides") and not exists(browser, "#loading"), 120)
        assert len(select(browser, "mjx-container")) > 20
        slides = select(browser, ".slides > section")
        for _ in range(slides.index(select(browser, "section:has(.lecture-panel)")[0])):
            ActionChains(browser).send_keys(Keys.PAGE_DOWN).perform()
        assert "margin violations: 6" in until(numbers)

        select(browser, "section.present [type=range]")[0].send_keys(Keys.END)
        until(lambda: "margin violations: 0" in numbers())

        before = numbers()
        (picture,) = select(browser, "section.present img")
        x, y = until(
            lambda: browser.execute_script(f"return ({FIND_DOT})(...arguments)", picture, [0, 114, 178])
        )
        mouse = ActionChains(browser)
        mouse.w3c_actions.pointer_action.move_to_location(x, y)
        mouse.click_and_hold().move_by_offset(-30, 40).move_by_offset(-30, 40).release().perform()
        until(lambda: numbers() != before)
        assert browser.execute_script("return getSelection().toString()") == ""


def test_a_lesson_of_the_site_with_its_formulas_slider_and_folds(browser, site):
    browser.get((site / "01_regularization.html").as_uri())
    browser.execute_async_script("MathJax.Hub.Register.StartupHook('End', arguments[0])")
    assert len(select(browser, ".MathJax")) > 200

    select(browser, "figure.panel [type=range]")[0].send_keys(Keys.END)
    until(lambda: "violations: 0" in select(browser, "figure.panel:has(input) .lecture-numbers")[0].text)

    formula = select(browser, ".answer .MathJax")[0]
    assert not formula.is_displayed()
    select(browser, ".answer summary")[0].send_keys(Keys.ENTER)
    assert formula.is_displayed() and 5 < formula.size["width"] < 30  # the formula is one letter
