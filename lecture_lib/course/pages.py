"""Notebooks as HTML, through nbconvert. The decks and the static site share this."""

from pathlib import Path
from typing import Any

from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

TEMPLATES = Path(__file__).with_name("templates")


def exporter(template: str) -> HTMLExporter:
    return HTMLExporter(
        template_name="basic",
        template_file=template,
        extra_template_paths=[str(TEMPLATES)],
        exclude_anchor_links=True,
        embed_images=True,
    )


def stylesheet(name: str) -> str:
    """One of our stylesheets, after the rules that both share."""
    own = [(TEMPLATES / file).read_text(encoding="utf-8") for file in ("prose.css", name)]
    return "\n".join([HtmlFormatter(style="friendly").get_style_defs(".highlight"), *own])


def title_of(notebook: Any, fallback: str) -> str:
    """The first top-level heading."""
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next((line[2:].strip() for line in prose.splitlines() if line.startswith("# ")), fallback)


def slide_type(cell: Any) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type") or "-"
