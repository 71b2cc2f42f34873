"""Whatever an `update` changes, the frame shows what Matplotlib would draw."""

from types import SimpleNamespace

import numpy as np
import pytest

from lecture_lib import Choice, Panel

FLAT = {
    "text of a legend": lambda parts: parts.legend.get_texts()[0].set_text("another text"),
    "sample of a legend": lambda parts: parts.legend.get_lines()[0].set_color("red"),
    "title of a legend": lambda parts: parts.legend.get_title().set_text("Another title"),
    "text of the figure's legend": lambda parts: parts.outer_legend.get_texts()[0].set_text("other"),
    "axis off": lambda parts: parts.ax.set_axis_off(),
    "frame off": lambda parts: parts.ax.set_frame_on(False),
    "hidden axes": lambda parts: parts.ax.set_visible(False),
    "aspect": lambda parts: parts.ax.set_aspect(1),
    "box aspect": lambda parts: parts.ax.set_box_aspect(1),
    "position": lambda parts: parts.ax.set_position((0.2, 0.2, 0.5, 0.5)),
    "grid": lambda parts: parts.ax.grid(True, color="red"),
    "tick label": lambda parts: parts.tick_label.set_color("red"),
    "axis label": lambda parts: parts.ax.xaxis.label.set_text("another label"),
    "tip of an arrow": lambda parts: setattr(parts.note, "xy", (0.1, 0.7)),
    "colour of an arrow": lambda parts: parts.note.arrow_patch.set_color("red"),
    "box of a text": lambda parts: parts.note.get_bbox_patch().set_facecolor("red"),
    "cell of a table": lambda parts: parts.table[0, 0].get_text().set_text("other"),
    "line of an inset": lambda parts: parts.inset.lines[0].set_ydata([1, 0]),
    "axis of an inset": lambda parts: parts.inset.set_axis_off(),
}
CURVED = {
    "view": ("3d", lambda ax: ax.view_init(10, 80)),
    "axis off": ("3d", lambda ax: ax.set_axis_off()),
    "limits of z": ("3d", lambda ax: ax.set_zlim(-3, 3)),
    "new points": ("3d", lambda ax: ax.scatter([0.5], [0.2], [0.8], s=400)),
    "direction of the angle": ("polar", lambda ax: ax.set_theta_direction(-1)),
}


def assert_follows(make, change):
    """`make(figure)` draws, and `change` receives its result in the third frame."""

    def draw(figure):
        made = make(figure)
        return lambda when: None if when == "before" or change(made) else None

    painter = Panel("Changes", draw, when=Choice(["before", "after"])).painter
    frames = []
    for when in ("before", "before", "after"):
        with painter.painted({"when": when}, 100) as (image, _):
            frames.append(np.array(image, dtype=int))
    with painter.updated({"when": "before"}):
        painter.figure.canvas.draw()
    assert np.abs(frames[2] - frames[1]).max() > 50
    assert np.abs(frames[2] - np.asarray(painter.figure.canvas.buffer_rgba())).max() <= 8


def many_parts(figure):
    ax = figure.subplots()
    ax.plot([0.1, 0.9], [0.1, 0.9], label="a line")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="a label")
    inset = ax.inset_axes((0.75, 0.2, 0.2, 0.3))
    inset.plot([0, 1], [0, 1])
    return SimpleNamespace(
        ax=ax,
        inset=inset,
        legend=ax.legend(loc="upper center", title="A title"),
        outer_legend=figure.legend(loc="outside right center"),
        tick_label=ax.get_xticklabels()[1],
        note=ax.annotate("A note", (0.5, 0.5), (0.2, 0.4), arrowprops={}, bbox={"facecolor": "white"}),
        table=ax.table([["a cell"]], bbox=(0.4, 0.1, 0.2, 0.2)),
    )


@pytest.mark.parametrize("name", FLAT)
def test_the_picture_follows_a_change_that_gives_no_artist_new_data(name):
    assert_follows(many_parts, FLAT[name])


@pytest.mark.parametrize("name", CURVED)
def test_the_picture_follows_a_change_in_3d_or_polar_axes(name):
    projection, change = CURVED[name]

    def make(figure):
        ax = figure.add_subplot(projection=projection)
        ax.plot([0, 1], [0, 1])
        return ax

    assert_follows(make, change)


def test_new_data_alone_does_not_paint_the_background_again():
    backgrounds = []

    def draw(figure):
        line = many_parts(figure).ax.lines[0]
        figure.canvas.mpl_connect("draw_event", backgrounds.append)
        return lambda height: line.set_ydata([0.1, float(height)])

    panel = Panel("Fast", draw, height=Choice(["0.2", "0.5", "0.8"]))
    for height in panel.controls["height"].options:
        panel.render(height=height)
    assert len(backgrounds) == 1
