"""Notebooks as HTML, through nbconvert. The decks and the static site share this."""

from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, Template, pass_context, select_autoescape
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from lecture_lib.mime import DESCRIPTION, WIDGET

from .attachments import embed_attachments, embed_pictures
from .markdown.parsing import draw_code, parse

SHARED = Path(__file__).with_name("templates")
# An output is shown in the first of these forms that it has.
FORMS = [
    *("text/html", "text/markdown", "image/svg+xml", "text/latex"),
    *("image/png", "image/jpeg", "image/gif", "image/webp", "text/plain"),
]


@pass_context
def _from_markdown(context: Any, source: str) -> str:
    fragment = parse(embed_attachments(source, context.get("cell", {})))
    draw_code(fragment)
    embed_pictures(fragment, Path(context["resources"]["metadata"].get("path", "")))
    return str(fragment)


class Templates:
    """The folder of templates beside a module. In a template, `contents_of(name)` reads another file."""

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).with_name("templates")
        self._globals = {"WIDGET": WIDGET, "DESCRIPTION": DESCRIPTION, "contents_of": self._read}

    def exporter(self, name: str) -> HTMLExporter:
        """For a template that extends `cells.html.j2`."""
        folders = [str(self._folder), str(SHARED)]
        writer = HTMLExporter(
            template_name="basic",
            template_file=name,
            extra_template_paths=folders,
            filters={"from_markdown": _from_markdown},
            config=Config({"NbConvertBase": {"display_data_priority": FORMS}}),
        )
        writer.environment.globals.update(self._globals)
        return writer

    def plain(self, name: str) -> Template:
        """For a file that is not made from a notebook."""
        loader = FileSystemLoader(self._folder)
        jinja = Environment(
            loader=loader, autoescape=select_autoescape(["html.j2"]), keep_trailing_newline=True
        )
        return jinja.get_template(name, globals=self._globals)

    def stylesheet(self, name: str) -> str:
        """One of our stylesheets, after the rules that slides and site share."""
        code = HtmlFormatter(style="default").get_style_defs(".highlight")
        return "\n".join([code, (SHARED / "prose.css").read_text(encoding="utf-8"), self._read(name)])

    def _read(self, name: str) -> str:
        return (self._folder / name).read_text(encoding="utf-8")


def plain_text(html: str) -> str:
    """A text of a question on one line, with its formulas as in x^2."""
    content = BeautifulSoup(f"<span>{html.replace('<br>', ' ')}</span>", "html.parser")
    return " ".join(content.text.split())


def title_of(notebook: Any, fallback: str) -> str:
    """The text of the first top-level heading."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            heading = parse(cell.source).h1
            if heading and heading.text.strip():
                return " ".join(heading.text.split())
    return fallback
