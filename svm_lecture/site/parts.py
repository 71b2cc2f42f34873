"""The parts of a lesson page that look different from its text: the tasks, and the optional sections."""

import re
from itertools import takewhile
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag

OPTIONAL = re.compile(r"^(going further|further exercises)$|^optional(:|$)|\(optional\)$", re.IGNORECASE)
TASK = re.compile(r"\b(task|exercise)\b", re.IGNORECASE)
HEADINGS = "main > .prose > :is(h1, h2, h3)"


def mark_parts(page: BeautifulSoup) -> None:
    """Call it last, because the other steps expect each cell directly in <main>."""
    for heading in page.select(HEADINGS):
        is_optional = heading.name != "h1" and OPTIONAL.search(heading.text.strip())
        if is_optional and not heading.find_parent(class_="optional"):
            _fold_section(page, heading)
    for task in page.select(".cell.task"):
        _frame_task(page, task)


def _fold_section(page: BeautifulSoup, heading: Tag) -> None:
    """Each subsection gets a fold, so that the reader sees the topics. Otherwise the section is one fold."""
    section = _gather(_blocks_of(heading), page.new_tag("section", attrs={"class": "optional"}))
    topics = section.select(":scope > .prose > h3") or [heading]
    for each in heading, *topics:
        if listed := page.find("a", href=f"#{quote(str(each['id']))}", class_="to-section"):
            listed["class"] = "to-section to-optional"
    for topic in topics:
        blocks = _blocks_of(topic)
        fold = _gather(blocks, page.new_tag("details", attrs={"class": "topic"}))
        for anchor in topic.select(".anchor"):  # a link cannot be inside a control
            anchor.decompose()
        fold.insert(0, topic.wrap(page.new_tag("summary")))
        if not blocks[0].find(True) and not blocks[0].text.strip():
            blocks[0].decompose()


def _frame_task(page: BeautifulSoup, task: Tag) -> None:
    """The frame begins at the heading above the cell, if that heading names a task."""
    above = takewhile(lambda block: not block.css.match(".task-frame, .optional"), _blocks_before(task))
    headings = [heading for block in above for heading in block.select(":scope.prose > [data-title]")[::-1]]
    frame = page.new_tag("div", attrs={"class": "task-frame"})
    if headings and headings[0].name != "h1" and TASK.search(headings[0].text):
        first = _begin_block(headings[0])
        _gather([first, *takewhile(lambda block: block is not task, _blocks_after(first)), task], frame)
        headings[0]["class"] = "task-title"
    else:
        name = "Exercise" if task.find_parent(class_="optional") else "Task"
        title = page.new_tag("p", attrs={"class": "task-title"}, string=name)
        _gather([task], frame).insert(0, title)


def _blocks_before(block: Tag) -> list[Tag]:
    return block.find_previous_siblings(True)


def _blocks_after(block: Tag) -> list[Tag]:
    return block.find_next_siblings(True)


def _blocks_of(heading: Tag) -> list[Tag]:
    """The blocks from this heading to the next one of the same or a higher level."""
    first = _begin_block(heading)
    levels = ", ".join(f":scope.prose > h{level}" for level in range(1, int(heading.name[1]) + 1))
    ends = [end for block in (first, *_blocks_after(first)) for end in block.select(levels)]
    following = _begin_block(ends[1]) if len(ends) > 1 else None
    return [first, *takewhile(lambda block: block is not following, _blocks_after(first))]


def _begin_block(heading: Tag) -> Tag:
    """The block that begins with this heading. A cell that has it in the middle is divided there."""
    block = heading.parent
    assert block
    if not heading.find_previous_sibling(True):
        return block
    rest = block.copy_self()
    rest.extend([heading, *heading.next_siblings])
    block.insert_after(rest)
    return rest


def _gather(blocks: list[Tag], container: Tag) -> Tag:
    blocks[0].insert_before(container)
    container.extend(blocks)
    return container
