"""The shape of each committed notebook. nbval runs them."""

import re

import nbformat
import pytest

from lecture_lib.course.notebooks import ORIGINALS, WIDGET, listed


@pytest.fixture(params=listed(ORIGINALS), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def cells(path):
    return nbformat.read(path, 4).cells


def slide_type(cell):
    return cell.metadata["slideshow"]["slide_type"]


def is_live(cell):
    alts = [
        output.get("metadata", {}).get("image/png", {}).get("alt", "") for output in cell.get("outputs", [])
    ]
    return any(alt.startswith("Still:") for alt in alts)


def test_saved_with_stills_and_without_widgets(path, cells):
    assert "widgets" not in nbformat.read(path, 4).metadata
    assert path.stat().st_size < 1_000_000
    assert any(map(is_live, cells))
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET not in output.get("data", {})


def test_cells_are_short(cells):
    for cell in cells:
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 20, cell.source
        else:
            assert len(cell.source.split()) <= 200, cell.source


def test_every_panel_on_a_slide_has_speaker_notes(cells):
    for cell, following in zip(cells, cells[1:], strict=False):
        if is_live(cell) and slide_type(cell) != "skip":
            assert slide_type(following) == "notes", cell.source


def test_links_lead_to_files(path, cells):
    for cell in cells:
        for target in re.findall(r"\]\(([^)#]+\.\w+)\)", cell.source if cell.cell_type == "markdown" else ""):
            assert (path.parent / target).exists(), target


def test_lessons_have_their_practice(path, cells):
    tags = [tag for cell in cells if cell.cell_type == "code" for tag in cell.metadata.get("tags", [])]
    is_lesson = path.name[:2] not in ("00", "09")
    assert (tags.count("quiz") >= 3 and tags.count("exercise") >= 2) == is_lesson
    assert any("Worked answer" in cell.source for cell in cells) == is_lesson
