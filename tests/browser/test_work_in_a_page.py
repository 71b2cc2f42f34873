"""A student loses no code in a live page, and sees no verdict that their code has not earned."""

import json
import re
from textwrap import indent

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, until
from tests.browser.own_site import export_without_pyodide, hosting_with_python
from tests.live_site.pages import restore, scroll_to, submit

STUB = "def double(x):\n    return ..."
SOLVED = STUB.replace("...", "x + x")
WRONG = STUB.replace("...", "x + 1")
FIRST = {
    "imports": "import numpy as np\nfrom lecture_lib import Exercise\nX = np.array([1, 2])",
    "exercise": "def twice(x):\n    return 2 * x\n\nexercise = Exercise(twice, lambda _: [(3,)], ['Add x.'])",
    "task": f"{STUB}\n\n\ndouble = exercise.use(double)",
    "edited": "print('first', X)",
    "removed": "print('soon gone')",
    "far": "print('far', X.sum(), double.__name__)",
}
SECOND = {name: code for name, code in FIRST.items() if name != "removed"} | {
    "exercise": FIRST["exercise"].replace("2 * x", "3 * x"),
    "edited": "print('corrected', X)",
}
FILLER = "Some text.\n\n" * 80


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    root = tmp_path_factory.mktemp("work")
    for name, codes in ("first", FIRST), ("second", SECOND):
        *near, far = (new_code_cell(code, id=key) for key, code in codes.items())
        cells = [new_markdown_cell("# Mine"), *near, new_markdown_cell(FILLER), far]
        export_without_pyodide(root / "course", root / name, cells)
    return root


@pytest.fixture
def host(exports, watched, page):
    with hosting_with_python(exports / "first") as host:
        page.goto(f"{host.address}/mine.html")
        page.locator(".pce-line").first.wait_for()
        yield host
        assert not watched.problems


def cell(page, name):
    return page.locator(f"[data-item='cell mine {name} 0']")


def editor(page, name="task"):
    return cell(page, name).get_by_role("textbox")


def earlier(page, name="task"):
    return cell(page, name).locator(".earlier pre")


def open_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_a_space_in_a_second_tab_loses_nothing(host, page):
    other = open_tab(page, page.url)
    expect(submit(cell(page, "task"), SOLVED)).to_contain_text("correct")
    expect(editor(other)).to_have_value(SOLVED)
    editor(other).press("Control+End")
    editor(other).press("Space")
    expect(editor(page)).to_have_value(f"{SOLVED} ")
    expect(earlier(page)).to_have_text([SOLVED])


def test_a_tab_that_missed_a_change_keeps_the_other_tab_s_code(host, page):
    other = page.context.new_page()
    other.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    other.goto(page.url)
    editor(page).fill(WRONG)
    until(lambda: "x + 1" in other.evaluate("Object.values(localStorage).join()"))
    editor(other).fill(f"{STUB} ")
    page.reload()
    expect(editor(page)).to_have_value(f"{STUB} ")
    expect(earlier(page)).to_have_text([WRONG])


def test_replaced_code_can_be_brought_back_after_a_reload(host, page):
    editor(page).fill(WRONG)
    editor(page).fill("x")  # as after "select all" and one key
    cell(page, "task").get_by_role("button", name="Restore the original code").click()
    page.reload()
    expect(editor(page)).to_have_value(STUB)
    expect(earlier(page)).to_have_text(["x", WRONG])
    page.get_by_text("Your earlier code (2)").click()
    assert not accessibility_faults(page)
    page.get_by_role("button", name="Bring this code back").last.click()
    expect(editor(page)).to_have_value(WRONG)


def test_undo_does_not_apply_an_earlier_edit_to_the_restored_code(host, page):
    for code in WRONG, SOLVED:
        editor(page).press("Control+a")
        page.keyboard.insert_text(code)
    cell(page, "task").get_by_role("button", name="Restore the original code").click()
    editor(page).press("Control+z")
    expect(editor(page)).to_have_value(STUB)


def test_undo_changes_only_the_editor_that_has_the_focus(host, page):
    cell(page, "edited").get_by_role("button", name="Edit").click()
    page.keyboard.type("# mine")
    typed = editor(page, "edited").input_value()
    editor(page).press("Control+z")
    expect(editor(page, "edited")).to_have_value(typed)
    editor(page, "edited").press("Control+z")
    expect(editor(page, "edited")).not_to_have_value(typed)


def test_a_typing_error_in_a_cell_above_takes_no_verdict_away(host, page):
    submit(cell(page, "task"), SOLVED)
    cell(page, "imports").locator(".source > summary").click()
    submit(cell(page, "imports"), "1O")
    expect(cell(page, "task").locator(".outputs")).to_contain_text("a cell above it has failed")
    page.goto(f"{host.address}/index.html")
    expect(page.locator(".done")).to_have_text("You have solved 1 of 1 programming task.")


def test_a_tab_of_the_earlier_release_can_go_on_saving(host, page):
    key = "svm-lecture progress /"
    names = page.evaluate("JSON.parse(document.getElementById('page-data').text).editors")[1]["names"]

    def type_in_that_tab(code):
        record = {"names": names, "code": f"{code}\n\n\ndouble = exercise.use(double)"}
        text = json.dumps({"format": "svm-lecture progress", "version": 1, "records": [record]})
        assert page.evaluate("key => localStorage.getItem(key)", key) is None  # it can read no other version
        page.evaluate("entry => localStorage.setItem(...entry)", [key, text])
        page.reload()

    for code in f"{WRONG}0", WRONG:
        type_in_that_tab(code)
        expect(editor(page)).to_have_value(code)
    editor(page).fill(SOLVED)
    type_in_that_tab(f"{WRONG}1")
    expect(editor(page)).to_have_value(SOLVED)  # what was written in this release stays active
    expect(earlier(page)).to_have_text([f"{WRONG}1", f"{WRONG}0"])


def test_a_verdict_stands_only_under_the_code_that_earned_it(host, page):
    verdict = submit(cell(page, "task"), SOLVED).get_by_text("Your function is correct")
    contents = open_tab(page, f"{host.address}/index.html")
    expect(contents.locator(".done")).to_have_text("You have solved 1 of 1 programming task.")
    editor(page).fill(WRONG)
    expect(verdict).to_be_hidden()
    expect(contents.locator(".done")).to_contain_text("Press Check again in 1 task")
    page.reload()
    expect(verdict).to_have_count(1, timeout=30_000)  # the code that passed has run again
    expect(verdict).to_be_hidden()
    expect(page.get_by_text("This code has not been checked")).to_be_visible()
    editor(page).fill(SOLVED)
    expect(verdict).to_be_visible()
    submit(cell(page, "task"), WRONG)
    expect(contents.locator(".done")).to_have_text("")


def test_a_cell_shows_its_own_error_although_a_cell_above_has_failed(host, page):
    submit(cell(page, "edited"), "Y = 1 / 0")
    expect(submit(cell(page, "removed"), "X[9]").locator("pre")).to_have_text([re.compile("^IndexError")])
    expect(submit(cell(page, "removed"), "Y")).to_contain_text(
        re.compile("NameError.*a cell above it has failed", re.DOTALL)
    )
    submit(cell(page, "edited"), "del X\n1 / 0")
    unedited = scroll_to(cell(page, "far")).locator(".outputs")
    expect(unedited).to_have_text(re.compile("^This cell cannot run, because a cell above it has failed"))


def test_a_new_export_keeps_the_code_and_says_what_has_changed(host, exports, page):
    submit(cell(page, "task"), SOLVED)
    submit(cell(page, "edited"), "print('my own', X)")
    submit(cell(page, "removed"), "print('<b>keep me</b>')")
    host.folder = exports / "second"
    page.goto(f"{host.address}/index.html")
    expect(page.locator(".done")).not_to_contain_text("solved")
    expect(page.locator("#without-cell pre")).to_have_text("print('<b>keep me</b>')")

    page.goto(f"{host.address}/mine.html")
    expect(editor(page)).to_have_value(SOLVED)
    expect(cell(page, "task")).to_contain_text("expected: 9", timeout=30_000)
    editor(page, "edited").fill("print('my own', X) ")
    page.reload()
    expect(page.locator(".notice:visible")).to_have_count(1)
    cell(page, "edited").get_by_role("button", name="Restore the original code").click()
    expect(cell(page, "edited").locator(".outputs")).to_have_text("corrected [1 2]", timeout=30_000)
    expect(page.locator(".notice:visible")).to_have_count(0)
    expect(earlier(page, "edited")).to_have_text(["print('my own', X) "])


@pytest.mark.parametrize("newer", ["file", "browser"])
def test_of_a_file_and_the_browser_the_newer_code_stays_active(host, page, newer):
    editor(page).fill(WRONG)
    old = page.evaluate("Object.entries(localStorage)[0]")
    editor(page).fill(SOLVED)
    new = page.evaluate("Object.entries(localStorage)[0]")
    in_file, in_browser = (new, old) if newer == "file" else (old, new)
    page.goto(f"{host.address}/index.html")
    page.evaluate("entry => localStorage.setItem(...entry)", in_browser)
    for _ in range(2):
        expect(restore(page, in_file[1].encode())).to_contain_text("was added")
    page.goto(f"{host.address}/mine.html")
    expect(editor(page)).to_have_value(SOLVED)
    expect(earlier(page)).to_have_text([WRONG])


def test_a_damaged_file_is_refused_and_damaged_storage_can_be_reset(host, page):
    editor(page).fill(WRONG)
    key, text = page.evaluate("Object.entries(localStorage)[0]")
    good = json.loads(text)
    page.goto(f"{host.address}/index.html")
    first_version = {"format": good["format"], "version": 1, "records": []}
    for damaged in (
        good | {"place": {"address": 1}},
        first_version | {"place": {"address": 1}},
        first_version | {"records": [{"names": [1], "answer": {}}]},
        good | {"cells": [good["cells"][0] | {"earlier": [None]}]},
        good | {"answers": [None]},
        good | {"version": 3},
        None,
    ):
        expect(restore(page, json.dumps(damaged).encode())).to_contain_text("nothing was changed")
    assert page.evaluate("key => localStorage[key]", key) == text

    store = "entry => localStorage.setItem(...entry)"
    page.evaluate(store, [key, json.dumps(good | {"place": {"address": 1}})])
    page.goto(f"{host.address}/mine.html")
    expect(editor(page)).to_have_value(WRONG)  # only the place is left out

    page.evaluate(store, [key, text[:-9]])
    page.reload()
    editor(page).fill(SOLVED)
    page.get_by_role("alert").get_by_role("link", name="Reset").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Reset my progress").click()
    assert download.value.path().read_text() == text[:-9]
    expect(restore(page, text.encode())).to_contain_text("was added")


@pytest.mark.parametrize("how", ["button", "keys"])
def test_a_print_has_no_result_from_before_a_change(host, page, how):
    page.evaluate("() => { print = () => (window.printed = document.querySelector('main').innerText) }")
    submit(cell(page, "edited"), "X *= 10")
    page.emulate_media(media="print")  # as from the browser's menu
    expect(cell(page, "far").get_by_text("far 3 twice")).to_be_hidden()
    page.emulate_media(media="screen")
    if how == "button":
        page.locator("#print").dispatch_event("click")
    else:
        page.keyboard.press("Control+p")
    assert "far 30 twice" in until(lambda: page.evaluate("window.printed"))

    cell(page, "edited").get_by_role("button", name="Restore the original code").click()
    expect(scroll_to(cell(page, "far"))).to_contain_text("far 3 twice")


def test_a_download_that_stalls_can_be_tried_again(host, page):
    page.clock.install()
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"), times=1)
    editor(page).fill(SOLVED)
    cell(page, "task").get_by_role("button", name="Check").click()
    page.clock.fast_forward(21_000)
    expect(page.locator("#python")).to_contain_text("no progress")
    page.get_by_role("button", name="Try again").click()
    expect(cell(page, "task")).to_contain_text("Your function is correct", timeout=30_000)


def test_the_editor_closes_brackets_indents_and_comments_and_lets_the_keyboard_leave(host, page):
    editor(page).fill("")
    page.keyboard.type("def double(x):\ny = abs(x")
    expect(editor(page)).to_have_value("def double(x):\n    y = abs(x)")
    code = "first_long_name = 1\nsecond_long_name = 2"
    editor(page).fill(code)
    kept = earlier(page).count()
    editor(page).press("Control+a")
    for key, start in ("Tab", "    "), ("Control+/", "    # "), ("Control+z", "    "), ("Shift+Tab", ""):
        page.keyboard.press(key)
        expect(editor(page)).to_have_value(indent(code, start))
    page.set_viewport_size({"width": 390, "height": 800})
    for name, start in ("Comment", "# "), ("Indent", "    # "), ("Unindent", "# "):
        cell(page, "task").get_by_role("button", name=name, exact=True).click()
        expect(editor(page)).to_have_value(indent(code, start))
    assert earlier(page).count() == kept

    page.keyboard.press("Escape")
    expect(editor(page)).to_be_focused()
    for key in "Tab", "Shift+Tab", "Tab":  # the last one only passes through
        page.keyboard.press(key)
    expect(cell(page, "task").get_by_role("button", name="Indent", exact=True)).to_be_focused()
    editor(page).press("Control+z")
    page.reload()
    expect(editor(page)).to_have_value(indent(code, "    # "))


def test_what_is_typed_before_the_library_arrives_stays(host, page):
    held = []
    page.route("**/layout.css", lambda route: held.append(route))
    page.reload(wait_until="commit")
    editor(page).fill("def double(x):")
    page.keyboard.type("\nreturn x x")
    page.keyboard.press("ArrowLeft")
    held[0].continue_()
    expect(page.locator(".pce-line")).to_have_count(2)
    page.keyboard.type("+ ")
    expect(editor(page)).to_have_value(SOLVED)


def test_a_failing_line_is_marked_and_the_scratch_cell_has_the_wrong_function(host, page):
    failing = page.locator(".failing")
    broken = "def half(x):\n    return x.half  # <b>\n\ndef double(x):\n    return 4 * half(x)"
    expect(submit(cell(page, "task"), broken)).to_contain_text("line 5: return 4 * half(x)")
    expect(failing).to_have_text(["return x.half  # <b>"])
    assert not accessibility_faults(page)
    editor(page).fill(WRONG)
    expect(failing).to_have_count(0)

    cell(page, "task").get_by_role("button", name="Scratch cell").click()
    scratch = page.get_by_role("group", name="Scratch cell")
    expect(scratch.get_by_role("textbox")).to_be_focused()
    code = "import matplotlib.pyplot as plt\nX *= 10\nprint(double(X))\nplt.plot(X)\ndouble('<i>')"
    outputs = submit(scratch, code)
    expect(outputs).to_contain_text(re.compile(r"\[11 21\].*in another cell: return x \+ 1", re.DOTALL))
    expect(outputs.locator("img")).to_be_visible()
    expect(failing).to_have_text(["double('<i>')"])
    assert not accessibility_faults(page)
    expect(submit(cell(page, "edited"))).to_have_text("first [1 2]")

    page.reload()
    page.get_by_role("button", name="Scratch cell").last.click()
    expect(scratch.get_by_role("textbox")).to_have_value(code)
    expect(submit(scratch)).to_contain_text("[20 40]")  # at the end of the lesson, the worked solution
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").first.click()
    assert nbformat.read(download.value.path(), 4).cells[-1].source == code
