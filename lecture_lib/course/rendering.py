"""Notebooks as HTML, through nbconvert. The decks and the static site share this."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, Template, pass_context, select_autoescape
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter
from traitlets.config import Config

from ..mime import FRAMES, WIDGET
from .attachments import embed_attachments

SHARED = Path(__file__).with_name("templates")
# An output is shown in the first of these forms that it has.
FORMS = [
    *("text/html", "text/markdown", "image/svg+xml", "text/latex"),
    *("image/png", "image/jpeg", "image/gif", "image/webp", "text/plain"),
]


class Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        """Embed the images once the whole cell is HTML.

        nbconvert's own `embed_images` parses each piece of HTML by itself. That closes a <details>
        before the Markdown inside it, so an answer would stand below its empty fold.
        """
        html = super().markdown2html(context, embed_attachments(source, context.get("cell", {})))
        folder = context.get("resources", {}).get("metadata", {}).get("path", "")
        return IPythonRenderer(escape=False, embed_images=True, path=folder).block_html(html)


class Templates:
    """The folder of templates beside a module. In a template, `contents_of(name)` reads another file."""

    def __init__(self, module_file: str) -> None:
        self._folder = Path(module_file).with_name("templates")
        self._globals = {"WIDGET": WIDGET, "FRAMES": FRAMES, "contents_of": self._read}

    def exporter(self, name: str) -> HTMLExporter:
        """For a template that extends `cells.html.j2`."""
        folders = [str(self._folder), str(SHARED)]
        writer = Exporter(
            template_name="basic",
            template_file=name,
            extra_template_paths=folders,
            exclude_anchor_links=True,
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


def title_of(notebook: Any, fallback: str) -> str:
    """The text of the first top-level heading."""
    markdown = MarkdownWithMath(IPythonRenderer(escape=False, exclude_anchor_links=True))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            with suppress(InvalidNotebook):  # a missing attachment is reported when the cell is shown
                html = markdown.render(embed_attachments(cell.source, cell))
                heading = BeautifulSoup(f"<div>{html}</div>", "html.parser").h1
                if heading and heading.text.strip():
                    return " ".join(heading.text.split())
    return fallback
