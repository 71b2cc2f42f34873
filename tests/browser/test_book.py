"""Finding things on the site, and the student's progress. None of this needs Python in the browser."""

import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.driving import Watched, accessibility_faults, until
from tests.browser.live_site import hosting
from tests.live_site.pages import restore, scroll_to

FILLER = "Some text.\n\n" * 40
GLOSSARY = """# Glossary

## Terms

- **Bias.** The constant $b$. (Notebook [1](one.ipynb))
- **Selection bias.** The luck of the best model. (Notebook [1](one.ipynb))

## Notation

- **Some text.** This is not a term."""


WORDS = r"""# Words

## Part C

Can a classifier compute this picture? It must, with $a \cdot b$.

## The penalty

We choose the **hyperparameter** $C > 0$ of the regularization.

## More on $C$ and $\pi$

A Gram matrix has a minimum.

## The step

It has the size $\delta$, and the limit $\tau$."""
OPTIONAL = f"""## Going further

This section is optional.

### A first topic

An obscure remark.

{FILLER}

### Größe & more

A second remark.

#### A detail

<details><summary>Answer</summary>

A folded answer.

</details>"""


def quiz(name, question, three="Wrong", four="Right"):
    options = f'l.{three}("Three", "It is odd."), l.{four}("Four", "It is even.")'
    return new_code_cell(f"import lecture_lib as l\nl.Quiz({question!r}, {options})", id=name)


def publish(root, *quizzes):
    lesson = [
        new_markdown_cell(
            f"# One\n\nSelection bias is a mistake. The formula $bias$ is no link.\n\n{FILLER}"
        ),
        new_markdown_cell(
            f"## The offset $b$\n\nWe call it the **bias**, and $\\lambda$ is its weight.\n\n{FILLER}"
        ),
        new_markdown_cell(
            "## Questions\n\n支持向量机\n\n<details><summary>Answer</summary>\n\nA spoiler.\n\n</details>"
        ),
        *quizzes,
        new_markdown_cell(f"## Questions\n\n[Back](one.ipynb#The-offset-b)\n\n{FILLER}"),
        new_markdown_cell(OPTIONAL),
        new_markdown_cell(f"## The end\n\nSee [a detail](#A-detail).\n\n{FILLER}"),
    ]
    nbformat.write(new_notebook(cells=lesson), root / "course" / "one.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell(GLOSSARY)]), root / "course" / "glossary.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell(WORDS)]), root / "course" / "words.ipynb")
    names = ["one.ipynb", "glossary.ipynb", "words.ipynb"]
    words = ["export", root / "host" / "first", *names, "--dir", root / "course"]
    subprocess.run([sys.executable, "-m", "svm_lecture.cli", *words], check=True)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    (root / "course").mkdir()
    questions = {"a": "$2 + 2$", "b": "$2^2$", "c": "$8/2$", "d": "$6/2$", "e": "$5 - 1$"}
    publish(root, *(quiz(name, f"What is {question}?") for name, question in questions.items()))
    shutil.copytree(root / "host" / "first", root / "host" / "second")
    return root


@pytest.fixture(scope="module")
def host(root):
    with hosting(root / "host") as host:
        yield host.address


def answer(page, number, option):
    page.locator(".lecture-quiz").nth(number).get_by_text(option).click()


def review(page, site):
    page.goto(f"{site}/index-review.html")
    expect(page.get_by_role("status")).to_contain_text("to review")
    return page.locator(".lecture-quiz")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_list_of_sections_follows_the_reader(host, watched, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{host}/second/one.html")
    page.get_by_role("link", name="Back").click()
    expect(page.locator("[aria-current=location]")).to_have_attribute("href", "#The-offset-b")
    if width == 390:
        page.get_by_text("Section: The offset b").click()
    page.locator(".sections").get_by_role("link", name="Questions").last.click()
    expect(page.locator("#Questions-2")).to_be_in_viewport()
    expect(page.locator("[aria-current=location]")).to_have_attribute("href", "#Questions-2")

    page.goto(f"{host}/second/index.html")
    page.get_by_role("link", name="One: Questions").click()
    expect(page.locator("#Questions-2")).to_be_in_viewport()
    assert not watched.problems


def test_the_place_is_where_the_student_worked_and_not_where_they_scrolled_past(host, page):
    page.clock.install()
    page.goto(f"{host}/second/one.html")
    contents = page.context.new_page()
    contents.goto(f"{host}/second/index.html")
    answer(page, 0, "Four")
    for milliseconds, section in (1000, "One: Questions"), (5000, "One: The offset b"):
        page.evaluate(
            "document.getElementById('The-offset-b').scrollIntoView(); scrollBy(0, Math.random() * 99)"
        )
        page.wait_for_timeout(100)
        page.clock.fast_forward(milliseconds)
        expect(contents.locator("#continue a")).to_have_text(section)


@pytest.mark.parametrize("how", ["reload", "back"])
def test_the_reader_returns_to_the_same_text_although_its_height_has_changed(host, page, how):
    page.goto(f"{host}/second/one.html#The-offset-b")
    expect(page.locator("body.typeset")).to_be_attached()
    page.locator("h1").evaluate("heading => heading.style.height = '1700px'")  # as if folds were open
    question = scroll_to(page.locator(".lecture-quiz").nth(2))
    page.wait_for_timeout(500)
    before = question.bounding_box()["y"]
    if how == "reload":
        page.reload()
    else:
        page.goto(f"{host}/second/glossary.html")
        page.go_back()
    expect(page.locator("body.typeset")).to_be_attached()
    assert question.bounding_box()["y"] == pytest.approx(before, abs=3)


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_late_formulas_keep_the_reader_where_they_are(host, page, has_moved_on):
    held = []
    page.route("**/mathjax/config/*", lambda route: held.append(route))
    page.goto(f"{host}/second/one.html#The-offset-b", wait_until="domcontentloaded")
    heading = page.locator("#The-offset-b")
    expect(heading).to_be_in_viewport()
    until(lambda: page.evaluate("true") and held)
    if has_moved_on:
        page.mouse.wheel(0, 1000)
    else:
        page.evaluate("scrollBy(0, -1000)")  # as if the text above had grown
    expect(heading).not_to_be_in_viewport()

    held[0].continue_()
    page.evaluate("new Promise(done => MathJax.Hub.Register.StartupHook('End', () => setTimeout(done, 200)))")
    assert (0 < heading.bounding_box()["y"] < 200) != has_moved_on


def test_formulas_that_are_replaced_while_they_are_drawn_spoil_no_others(host, page):
    page.goto(f"{host}/second/words.html")
    expect(page.locator("body.typeset")).to_be_attached()
    page.evaluate(r"""() => new Promise(done => {
        const main = document.querySelector("main");
        main.innerHTML = `<div><p>${"$x^2$ ".repeat(120)}</p></div><p>${"$y^2$ ".repeat(5)}</p>`;
        const replace = () => setTimeout(() => main.firstChild.replaceChildren());
        MathJax.Hub.Register.MessageHook("New Math", replace);
        MathJax.Hub.Queue(["Typeset", MathJax.Hub, main], done);
    })""")
    expect(page.locator(".MathJax_Error")).to_have_count(0)
    expect(page.locator("main .MathJax:visible")).to_have_count(5)


def test_a_term_links_to_its_definition_and_the_definition_to_its_section(host, page):
    page.goto(f"{host}/second/one.html")
    expect(page.locator("a.term")).to_have_text(["Selection bias", "bias"])
    page.locator("strong a.term").click()
    expect(page.locator(":target")).to_contain_text("Bias. The constant")
    page.locator(":target").get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text("The offset")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("BIAS", "^Bias$"),
        ("weights λ", "The offset"),
        ("向量", "Questions"),
        ("spoiler", ""),
        ("<b>(", "offset"),
    ],
)
def test_the_search_works_from_disk(root, watched, page, query, first):
    page.goto((root / "host" / "second" / "index.html").as_uri())
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    if first:
        expect(page.locator(".results a", has_text=re.compile(first))).to_have_count(1)
    else:
        expect(page.get_by_role("status")).to_have_text("No section contains all of these words.")
    assert not watched.problems


def test_the_search_finds_symbols_plurals_and_other_spellings(host, page):
    for query, sections in {
        "δ": ["The-step"],
        "tau": ["The-step"],
        "τ": ["The-step"],
        "pi": ["More-on-C-and-%5Cpi"],
        "matrices minima": ["More-on-C-and-%5Cpi"],
        "regularisation": ["The-penalty"],
        "C": ["The-penalty", "More-on-C-and-%5Cpi"],
        "c": ["More-on-C-and-%5Cpi", "The-penalty"],
    }.items():
        page.goto(f"{host}/second/index-search.html?q={query}")
        expect(page.get_by_role("status")).to_contain_text("The search found")
        found = page.locator(".results a").evaluate_all("links => links.map(link => link.hash.slice(1))")
        assert found == sections, query


def test_an_optional_topic_is_folded_until_a_link_leads_into_it(host, watched, page):
    page.goto(f"{host}/second/one.html")
    expect(page.get_by_text("This section is optional.")).to_be_visible()
    expect(page.locator(".topic > summary")).to_have_text(["A first topic", "Größe & more"])
    expect(page.get_by_text("remark.").locator("visible=true")).to_have_count(0)
    for _ in range(2):  # the second time, the address is already that of the link
        page.locator("main").get_by_role("link", name="a detail").click()
        expect(page.locator("#A-detail")).to_be_in_viewport()
        page.locator(".topic > summary").last.click()
        expect(page.locator("#A-detail")).to_be_hidden()
    page.locator(".sections").get_by_role("link", name="A first topic").click()
    expect(page.get_by_text("An obscure remark.")).to_be_in_viewport()

    page.goto(f"{host}/second/index-search.html?q=second remark")
    page.locator(".results a").click()
    expect(page.get_by_text("A second remark.")).to_be_in_viewport()
    assert not watched.problems


def test_the_student_returns_into_the_topic_that_they_opened(host, page):
    page.goto(f"{host}/second/one.html")
    expect(page.locator("body.typeset")).to_be_attached()
    page.locator(".topic > summary").first.click()
    text = scroll_to(page.locator(".topic p").nth(20))
    page.wait_for_timeout(500)
    before = text.bounding_box()["y"]
    page.reload()
    expect(page.locator("body.typeset")).to_be_attached()
    assert text.bounding_box()["y"] == pytest.approx(before, abs=3)

    page.get_by_role("link", name="Contents").click()
    page.get_by_role("link", name="One: A first topic").click()
    expect(page.get_by_text("An obscure remark.")).to_be_in_viewport()


def test_a_print_has_the_optional_topics_without_their_answers(host, page):
    page.goto(f"{host}/second/one.html")
    expect(page.locator("body.typeset")).to_be_attached()
    page.evaluate("onbeforeprint = () => (window.printed = document.querySelector('main').innerText)")
    page.pdf()
    printed = page.evaluate("printed")
    assert "An obscure remark." in printed and "A folded answer." not in printed
    expect(page.locator(".topic[open]")).to_have_count(0)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_contents_and_the_review_are_one_tap_away_and_the_progress_is_current(host, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{host}/second/one.html")
    answer(page, 3, "Three")
    answer(page, 4, "Four")
    expect(page.locator("[data-tally=one]")).to_have_text("2/5")
    expect(page.locator(".sections div > ol > li > a")).to_contain_text(["One", "Glossary", "Words"])
    for name in "Contents", "Review 1":
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Review 1").click()
    expect(page.locator(".lecture-quiz")).to_have_count(1)
    page.get_by_role("link", name="Contents").click()
    expect(page.get_by_role("link", name="Review 1")).to_be_in_viewport()


def test_an_answer_counts_only_for_its_own_question_after_a_new_export(root, host, watched, page):
    page.goto(f"{host}/first/one.html")
    for number, option in (0, "Three"), (0, "Four"), (1, "Four"), (2, "Three"), (3, "Three"), (4, "Three"):
        answer(page, number, option)
    page.reload()
    answer(page, 0, "Four")  # only the first answer counts
    expect(page.locator(".lecture-quiz").first).to_contain_text("Your first answer was wrong.")
    expect(review(page, f"{host}/second")).to_have_count(0)

    moved = quiz("new", "What is $8/2$?")
    replaced = quiz("a", "What is $1 + 3$?")
    corrected = quiz("d", "What is $6/2$?", three="Right", four="Wrong")
    publish(root, moved, quiz("b", "What is $2^2$?"), replaced, corrected, quiz("e", "What is $5 - 1$?"))
    page.goto(f"{host}/first/index.html")
    expect(page.locator(".done").first).to_have_text(
        "You have answered 3 of 5 questions. You have 2 to review."
    )
    expect(review(page, f"{host}/first")).to_have_text([re.compile("8/2"), re.compile("5.1")])
    assert not accessibility_faults(page)
    for number, option in (0, "Four"), (1, "Three"), (1, "Four"):
        answer(page, number, option)
    expect(review(page, f"{host}/first")).to_have_text([re.compile("5.1")])
    assert not watched.problems


def test_progress_moves_to_another_browser_and_adds_to_what_is_there(browser, host, page, tmp_path):
    page.goto(f"{host}/second/one.html")
    answer(page, 0, "Three")
    page.goto(f"{host}/second/index.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my progress").click()
    saved = download.value.path().read_bytes()
    assert json.loads(saved)["version"] == 2

    other = Watched(browser).page
    other.goto(f"{host}/second/one.html")
    answer(other, 0, "Four")
    answer(other, 1, "Three")
    other.goto(f"{host}/second/index.html")
    for content, message in (b'{"cells": []}', "nothing was changed"), (b"\xef\xbb\xbf" + saved, "was added"):
        expect(restore(other, content)).to_contain_text(message)
    expect(other.locator(".done").first).to_have_text(
        "You have answered 2 of 5 questions. You have 2 to review."
    )
    other.context.close()


def test_a_browser_that_saves_nothing_says_so(host, page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(f"{host}/second/one.html")
    answer(page, 0, "Four")
    expect(page.get_by_role("alert")).to_contain_text("does not let the page save")


def test_a_print_can_include_the_answers_and_records_none(host, page):
    page.add_init_script("window.print = () => { window.printed = document.querySelector('main').innerText }")
    page.goto(f"{host}/second/one.html")
    page.get_by_role("button", name="Print with the answers").click()
    printed = page.evaluate("printed")
    assert "A spoiler." in printed and "It is even." in printed and "It is odd." not in printed
    assert "A folded answer." in printed
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator("main details[open]")).to_have_count(0)
    assert "answer" not in page.evaluate("JSON.stringify(localStorage)")


def test_an_old_browser_gets_a_sentence(host, page):
    page.add_init_script("delete HTMLScriptElement.supports")
    page.goto(f"{host}/second/one.html")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
