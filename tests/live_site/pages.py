"""Driving a live lesson page."""

import re

from playwright.sync_api import expect

STARTING = 240_000  # milliseconds


def open_topics(page):
    for heading in page.locator(".topic > summary").all():
        heading.click()


def scroll_to(element):
    element.evaluate("element => element.scrollIntoView({block: 'center'})")
    return element


def wait_until_live(panel):
    """Python's pictures are part of its messages, and the recorded ones are files."""
    expect(scroll_to(panel).locator("img").first).to_have_attribute(
        "src", re.compile("^data:"), timeout=STARTING
    )
    return panel


def submit(cell, code=None):
    """Press the cell's button, and return its outputs once they are new."""
    if (edit := cell.get_by_role("button", name="Edit")).count():
        edit.click()
    if code is not None:
        cell.get_by_role("textbox", name="Python code").fill(code)
    cell.locator("button.run").click()
    expect(cell.locator(".outputs.outdated")).to_have_count(0, timeout=STARTING)
    return cell.locator(".outputs")


def restore(page, content):
    """Restore a progress file on the contents page, and return the page's reply."""
    reply = page.locator("#restored")
    reply.evaluate("element => element.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restore it from a file").click()
    chooser.value.set_files({"name": "mine.json", "mimeType": "application/json", "buffer": content})
    return reply
