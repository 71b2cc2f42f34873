"""An instructor's Markdown looks the same on a page and on a slide as in the real JupyterLab."""

import subprocess
import sys

import pytest
from nbformat.v4 import new_markdown_cell

from tests.browser.decks import deck_url
from tests.browser.driving import Watched, open_deck, until

CELLS = [
    '<div class="alert alert-warning">\nA point with $0<a_n<C$ lies on the margin. Remember this.\n</div>',
    "| Loss | Formula |\n| --- | --- |\n| logistic | $-\\ln P(y|x)$ |",
    "| C | error | note |\n|---|---|---|\n| 1 | 0.2 |\n| 10 | 0.1 | best |",
    r"$s \coloneqq \textcolor{red}{w} + \cancel{b}$ and $\text{max\_iter}$",
    r"$\set{a} \eqqcolon \lparen \mathup{b} \mathbfit{c} \mathnormal{d} \textup{e} \textnormal{f} \rparen$",
    r"$a_1 * b_1$ and $a_2 * b_2$, **$x$ is bold**, \\(y_1\\), and $\text{95\% if $z$}$",
    "\\begin{align}\na &= 1 \\\\\n- b &< 2\n\\end{align}\n\n$$\nc\n+ d\n$$",
    "It costs $5.\n\nThat costs $6. `$a` and `$b` are names, and @@0@@ is none.",
    "1. Code:\n   ```python\n   print('$a_1$ < 2')\n   ```\n2. More\n   - inner",
    "- [x] done\n- [ ] ~~open~~ at https://example.org/a_b_c.\n\nA term\n: is no list here",
    "<details><summary>Why $a<b$?</summary>\n\nBecause *this* holds.\n\n</details>",
    "<div><b>Not closed <!-- a comment --><style>p { display: none }</style>",
    "Closed twice</div></div> and the last cell: $x$",
]
# The elements and the text of a cell. A formula gives its symbols, from the MathML for screen readers.
OUTLINE = """cells => cells.map(function outline(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!node.matches?.(":not(script, .anchor, .jp-InternalAnchorLink, button)")) return "";
    if (node.matches("mjx-container, .MathJax")) {
        const math = node.querySelector("math");
        const fault = math.querySelector("merror, mtext[mathcolor=red]") ? "FAULT " : "";
        return `[${fault}${math.textContent.replace(/[\\s\\u2061]/g, "")}]`;
    }
    if (node.matches("pre")) return `<pre>${node.textContent.trim()}</pre>`;
    const inside = [...node.childNodes].map(outline).join("");
    const tag = node.localName.replace(/^s$/, "del");
    return node.matches("div, span") ? inside : `<${tag}>${inside}</${tag}>`;
}).map(text => text.replace(/\\s+/g, " ").replace(/ ?(<[^<> ]+>) ?/g, "$1").trim())"""


def outlines(page, cells, formula):
    """Once the formula of the last cell is drawn."""
    until(lambda: page.locator(cells).count() == len(CELLS))
    page.locator(cells).last.locator(f"{formula} math").wait_for(state="attached")
    return page.locator(cells).evaluate_all(OUTLINE)


@pytest.fixture(scope="module")
def in_jupyterlab(browser, server):
    server.write("markdown.ipynb", *map(new_markdown_cell, CELLS))
    watched = Watched(
        browser, viewport={"width": 1280, "height": 200 * len(CELLS)}
    )  # it draws only what fits
    watched.page.goto(server.url("lab/tree/markdown.ipynb"))
    shown = outlines(watched.page, ".jp-MarkdownCell .jp-RenderedMarkdown", "mjx-container")
    watched.context.close()
    assert shown[0] == "A point with [0<an<C] lies on the margin. Remember this."
    assert "FAULT" not in "".join(shown)
    return shown


def test_a_page(in_jupyterlab, server, watched, page, tmp_path):
    words = ["export", tmp_path / "site", server.folder / "markdown.ipynb"]
    subprocess.run([sys.executable, "-m", "svm_lecture.cli", *words], check=True)
    page.goto((tmp_path / "site" / "markdown.html").as_uri())
    assert outlines(page, "main > .prose", ".MathJax") == in_jupyterlab
    assert "95% if" in "".join(page.locator("mtext").all_text_contents())
    assert not watched.problems


def test_a_deck(in_jupyterlab, server, page):
    open_deck(page, deck_url(server, "markdown.ipynb"))
    assert outlines(page, ".slides > section:not(.last) .prose", "mjx-container") == in_jupyterlab
