import re
from pathlib import Path

import lecture_lib

ROOT = Path(__file__).parents[1]
LIBRARY = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


def test_the_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", LIBRARY, re.DOTALL):
        exec(example, names)
    assert int(names["panel"].render(C=0.01).readout["support vectors"]) > 30
    assert names["exercise"].check(lambda ys: 1 - ys).message == "A loss stops at 0."


def test_every_public_name_imports_and_is_documented():
    for name in lecture_lib.__all__:
        assert getattr(lecture_lib, name).__name__ == name
        assert name in LIBRARY


def test_links_lead_to_files():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
