"""From Markdown to HTML, in JupyterLab's dialect: GitHub's, without footnotes and alerts."""

from contextlib import suppress

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from .formulas import put_back, take_out

DIAGRAM = "pre > code.language-mermaid"
NO_DIAGRAM = (
    "Only JupyterLab can draw a Mermaid diagram. Save it as a picture, and show that picture instead."
)
# JupyterLab ignores these tags in a cell. On a page they would act on the other cells, or hide them.
WITHOUT_CONTENT = "script, style"
WITHOUT_TAG = "html, head, body, main, base, link, meta, title, template, noscript, plaintext, xmp, dialog"


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """The default refuses a pasted SVG, and a path on this computer, which the export must report."""
        return not url.strip().lower().startswith("javascript:")


PARSER = _Parser("commonmark", {"tasklists": True, "strikethrough_single_tilde": True, "maxNesting": 100})
PARSER.enable(["table", "strikethrough"]).use(gfm_autolink_plugin)


def parse(source: str) -> BeautifulSoup:
    """Every element is closed, so a forgotten </div> does not reach the next cell. Formulas stay as text."""
    text, formulas = take_out(source.replace("\r\n", "\n"))
    html = put_back(PARSER.render(text), formulas)
    fragment = BeautifulSoup("", "html.parser")
    fragment.extend(
        BeautifulSoup(f"<body>{html}</body>", "html.parser")
    )  # a bare address would give a warning
    for element in fragment.select(WITHOUT_CONTENT):
        element.extract()
    for element in fragment.select(WITHOUT_TAG):
        if not element.find_parent("svg"):
            element.unwrap()
    return fragment


def draw_code(fragment: BeautifulSoup) -> None:
    """Colour each block of code that names its language."""
    for diagram in fragment.select(DIAGRAM):
        _block_of(diagram).replace_with(fragment.new_tag("p", attrs={"class": "failed"}, string=NO_DIAGRAM))
    for code in fragment.select("pre > code[class^=language-]"):
        with suppress(ClassNotFound):
            lexer = get_lexer_by_name(code["class"][0].removeprefix("language-"))
            coloured = highlight(code.text, lexer, HtmlFormatter())
            _block_of(code).replace_with(BeautifulSoup(coloured, "html.parser"))


def _block_of(code: Tag) -> Tag:
    return code.parent or code
