"""Record the README's pictures from the real deck and the real site: `python -m docs.animate`."""

import tempfile
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from lecture_lib.course.notebooks import ORIGINALS, listed
from tests.browser.driving import Watched, find_dot, launch, open_deck, serving
from tests.course.exporting import export


def record(page: Page) -> list[Image.Image]:
    page.evaluate("""location.hash = "#/" + ([...document.querySelectorAll("section")]
        .findIndex(slide => slide.querySelector(".lecture-title")?.textContent.startsWith("Slack")) + 1)""")
    page.wait_for_timeout(4000)
    panel, frames = page.locator("section.present .lecture-panel"), []

    def drag(start: np.ndarray, *stops: tuple[float, float]) -> None:
        page.mouse.move(*start)
        page.mouse.down()
        corners = start + np.array([(0, 0), *stops])
        for x, y in np.concatenate(np.linspace(corners[:-1], corners[1:], 16, axis=1)):
            page.mouse.move(x, y)
            page.wait_for_timeout(250)
            frame = Image.open(BytesIO(page.screenshot())).convert("RGB")
            arrow = [(x + 4, y + 4), (x + 4, y + 34), (x + 13, y + 26), (x + 25, y + 26)]
            ImageDraw.Draw(frame).polygon(arrow, "black", "white", 2)
            frames.append(frame.crop((30, 10, 1250, 690)).resize((854, 476), Image.Resampling.LANCZOS))
        page.mouse.up()

    box = panel.get_by_role("slider").first.bounding_box()
    assert box
    drag(np.array([box["x"] + box["width"] / 3, box["y"] + box["height"] / 2]), (140, 0), (60, 0))
    drag(np.array(find_dot(panel)), (150, 10), (10, 130), (0, 0))
    return frames


def photograph_lesson(page: Page, site: Path) -> Image.Image:
    export(site, listed(ORIGINALS))
    page.set_viewport_size({"width": 1400, "height": 780})
    page.goto((site / "02_hinge_vs_logistic.html").as_uri())
    page.locator("body.typeset").wait_for(state="attached")
    panel = page.locator("figure.panel", has_text="Three loss functions")
    panel.evaluate("panel => scrollBy(0, panel.getBoundingClientRect().top - 170)")
    page.wait_for_timeout(1000)
    return Image.open(BytesIO(page.screenshot()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        page = Watched(launch(playwright)).page
        with serving(Path(scratch), "present", "01") as server:
            open_deck(page, server.printed_url)
            frames = record(page)
        photograph_lesson(page, Path(scratch, "site")).save(Path(__file__).with_name("page.webp"), quality=85)
    palette = frames[0].quantize(64, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(Path(__file__).with_name("panel.gif"), save_all=True, append_images=rest, duration=90, loop=0)
