import re
from pathlib import Path

import nbformat
from pytest import approx

import lecture_lib
from lecture_lib.course.folder import KEYS, read_course
from lecture_lib.course.notebooks import ORIGINALS, find
from svm_lecture.slides.arranging import slides_with
from tests.catalogue import Page, all_panels
from tests.drawn import Drawn

ROOT = Path(__file__).parents[1]
LIBRARY = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
INSTRUCTORS = (ROOT / "docs" / "instructors.md").read_text(encoding="utf-8")


def test_the_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", LIBRARY, re.DOTALL):
        exec(example, names)
    assert Drawn(names["rents"]).number("slope") == approx(10)


def test_the_examples_for_instructors_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "make-it-yours.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    opening = Page(names["panel"]).opening
    assert (opening["title"], opening["controls"][0]["label"]) == ("The cost of a margin violation", "cost C")
    assert (tmp_path / "margin.pdf").read_bytes().startswith(b"%PDF")
    assert nbformat.read(tmp_path / "week9.ipynb", 4).cells[0].source.startswith("# ")
    (tmp_path / "course.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert read_course(tmp_path).files == ("measurements.csv", "helpers.py")


def test_every_public_name_imports_and_is_documented():
    code = re.findall(r"`([^`\n]+)`", LIBRARY) + re.findall(
        r"^from lecture_lib import (.*)", LIBRARY, re.MULTILINE
    )
    documented = set(re.findall(r"\w+", " ".join(code)))
    for name in lecture_lib.__all__:
        assert getattr(lecture_lib, name).__name__ == name
        assert name in documented


def test_the_panels_that_are_offered_as_examples_import_only_public_names():
    files = re.findall(r"\]\(\.\./(lecture_lib/panels/[^)]+)\)", LIBRARY)
    assert files
    for file in files:
        source = (ROOT / file).read_text(encoding="utf-8")
        assert not re.search(r"(from|import) (lecture_lib)?\.", source), file
        names = {}
        exec(source, names)
        assert names[Path(file).stem]().render().picture


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_files_and_headings():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors_of(target), (page.name, file, anchor)


def test_every_key_of_the_settings_is_documented():
    page = (ROOT / "docs" / "make-it-yours.md").read_text(encoding="utf-8")
    assert set(KEYS) <= set(re.findall(r"`\[?(\w+)\]?`", page))


def cells_of(number):
    return nbformat.read(find(number, ORIGINALS), 4).cells


def test_the_map_of_the_sources_cites_headings_that_exist():
    section = INSTRUCTORS.split("## Where the sources are taught")[1].split("\n## ")[0]
    rows = re.findall(r"\| (\d\d) \|(.+)\|", section)
    assert rows
    for number, headings in rows:
        text = "\n".join(cell.source for cell in cells_of(number))
        for heading in headings.strip().split("; "):
            assert f"## {heading}" in text, number


def test_the_gallery_has_a_picture_and_the_call_of_every_panel():
    page = (ROOT / "docs" / "panels.md").read_text(encoding="utf-8")
    assert re.findall(r"`(\w+\.\w+)\(\)`", page) == list(all_panels())
    assert {path.stem for path in ROOT.glob("docs/panels/*")} == set(all_panels())


def test_the_example_of_a_short_deck_chooses_two_slides(tmp_path):
    (tmp_path / "course.toml").write_text(re.search(r"```toml\n(.*?)```", INSTRUCTORS, re.DOTALL)[1])
    ((name, headings),) = read_course(tmp_path).short.items()
    assert len(slides_with(cells_of(name), headings)) == 2


def test_slides_of_two_lessons_can_be_combined_as_the_docs_say():
    names = {}
    shown = []
    for number, call in (("01", "errors_against_C"), ("03", "fit_by_hand"), ("01", "errors_against_C")):
        code = [cell.source for cell in cells_of(number) if cell.cell_type == "code"]
        exec(code[0], names)
        if number == "03":  # its panel uses another variable, the scores
            exec(next(source for source in code if "\ns = " in source), names)
        shown.append(eval(next(source for source in code if source.startswith(f"panels.{call}(")), names))
    assert len(shown[0].X) == 30 and shown[0].render(C=1).readout == shown[2].render(C=1).readout
    assert "minimum log-loss" in shown[1].render().readout
