"""The shape of each committed notebook. nbval runs them."""

import re

import nbformat
import pytest

from lecture_lib.course.notebooks import ORIGINALS, listed
from lecture_lib.mime import WIDGET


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


def forms(slide, mime_type):
    outputs = [output for cell in slide for output in cell.get("outputs", [])]
    return [output.data[mime_type] for output in outputs if mime_type in output.get("data", {})]


def is_vote(slide):
    return any(text.startswith("<Prediction") for text in forms(slide, "text/plain"))


def tags(cell):
    return cell.metadata.get("tags", [])


def is_lesson(path):
    """Notebooks 01 to 08 have a quiz and exercises."""
    return 1 <= int(path.name[:2]) <= 8


def slides_of(cells):
    """The cells of each slide, including its notes."""
    slides = []
    for cell in cells:
        if slide_type(cell) == "slide":
            slides.append([])
        if slide_type(cell) != "skip":
            slides[-1].append(cell)
    return slides


def test_saved_with_stills_and_without_widgets(path, cells):
    assert "widgets" not in nbformat.read(path, 4).metadata
    assert path.stat().st_size < 1_000_000
    assert any(map(is_live, cells)) or path.stem in ("10_glossary", "12_review")
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert WIDGET not in output.get("data", {})


def test_a_slide_with_a_panel_has_an_instruction_or_a_prediction_and_speaker_notes(cells):
    for slide in slides_of(cells):
        if is_vote(slide):
            assert any(map(is_live, slide)) and "notes" in map(slide_type, slide), slide[0].source
        elif any(map(is_live, slide)):
            assert [slide_type(cell) for cell in slide] == ["slide", "-", "notes"], slide[0].source


def test_a_slide_with_no_panel_does_not_ask_the_reader_to_use_one(cells):
    instruction = re.compile(r"(^|[.:*] )\**(Drag|Move the slider|Press|Now drag)\b", re.MULTILINE)
    for slide in slides_of(cells):
        if not any(map(is_live, slide)):
            for cell in slide:
                assert slide_type(cell) == "notes" or not instruction.search(cell.source), cell.source


def test_each_prediction_has_a_folded_answer_in_the_same_deck(path, cells):
    marked = [cell for cell in cells if {"prediction", "answer"} & set(tags(cell))]
    assert len(marked) >= 4 or not is_lesson(path)
    for question, answer in zip(marked[::2], marked[1::2], strict=True):
        assert "prediction" in tags(question) and "answer" in tags(answer)
        assert answer.source.startswith("<details><summary>Answer") and answer.source.endswith("</details>")
        assert slide_type(answer) == "fragment" or ("core" in tags(question)) == ("core" in tags(answer))


def test_the_tag_core_is_on_the_first_cell_of_a_slide(cells):
    assert all(slide_type(cell) == "slide" for cell in cells if "core" in tags(cell))


def test_links_lead_to_files(path, cells):
    for cell in cells:
        for target in re.findall(r"\]\(([^)#]+\.\w+)\)", cell.source if cell.cell_type == "markdown" else ""):
            assert (path.parent / target).exists(), target


def test_lessons_have_their_practice(path, cells):
    used = [tag for cell in cells if cell.cell_type == "code" for tag in tags(cell)]
    if is_lesson(path):
        assert used.count("quiz") >= 3 and "exercise" in used
        worked = [cell.source for cell in cells if "<summary>Worked answer" in cell.source]
        assert any(text.startswith("<Problem") for text in forms(cells, "text/plain"))
        assert any(text.startswith("### Derivation") for text in worked)


def short_deck(path):
    return [slide for slide in slides_of(nbformat.read(path, 4).cells) if "core" in tags(slide[0])]


def words_on(slide):
    shown = [
        cell.source for cell in slide if cell.cell_type == "markdown" and slide_type(cell) in ("slide", "-")
    ]
    text = " ".join(
        shown + [re.sub(r"Your prediction is.*?panel|<.*?>", " ", html) for html in questions(slide)]
    )
    return len(re.findall(r"[A-Za-z][A-Za-z'-]+", re.sub(r"\$+[^$]*\$+|\]\(.*?\)", "", text)))


def questions(slide):
    return forms(slide, "text/html") if is_vote(slide) else []


def test_the_short_decks_of_01_to_05_are_one_lecture():
    decks = [short_deck(path) for path in listed(ORIGINALS)[1:6]]
    slides = [slide for deck in decks for slide in deck]
    assert 30 <= len(slides) <= 40
    assert 2 * sum(bool(forms(slide, "image/png")) for slide in slides) >= len(slides)
    for deck in decks:
        assert sum(map(is_vote, deck)) == 1
        assert forms(deck[-1], "text/plain") == ["<Panel: The map of the lecture>"]
        assert any(cell.source.startswith("**Next:**") for cell in deck[-1]) == (deck is not decks[-1])


@pytest.mark.parametrize("path", listed(ORIGINALS)[6:10], ids=lambda path: path.stem)
def test_half_of_the_slides_of_a_later_short_deck_have_a_picture(path):
    slides = short_deck(path)
    assert 2 * sum(bool(forms(slide, "image/png")) for slide in slides) >= len(slides)


@pytest.mark.parametrize("path", listed(ORIGINALS)[:10], ids=lambda path: path.stem)
def test_the_reader_never_reads_for_long_with_nothing_to_do(path):
    words = 0
    for cell in nbformat.read(path, 4).cells:
        if cell.source.startswith(("## Further exercises", "## Going further")):
            break
        if is_live(cell) or cell.source.startswith("practice.") or "task" in tags(cell):
            words = 0
        elif cell.cell_type == "markdown" and slide_type(cell) != "notes":
            prose = re.sub(
                r"<details.*</details>|```.*```|\$+[^$]*\$+|\]\(.*?\)", "", cell.source, flags=re.DOTALL
            )
            words += len(re.findall(r"[A-Za-z][A-Za-z'-]*", prose))
        assert words <= 550, cell.source


@pytest.mark.parametrize("path", listed(ORIGINALS)[1:10], ids=lambda path: path.stem)
def test_a_slide_of_a_short_deck_has_few_words(path):
    counts = [words_on(slide) for slide in short_deck(path)]
    assert max(counts) <= 60 and sum(counts) <= 40 * len(counts), counts
