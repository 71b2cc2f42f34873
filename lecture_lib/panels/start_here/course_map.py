"""The map of the lecture, as far as it is known after a notebook."""

from functools import partial

from matplotlib.figure import Figure

from ...live import Panel
from .._map import draw_map, draw_platt_arrow, write_in_box

# For each model: the notebook after which it is known, and the text of its box.
MODELS = {
    "SVM": (1, "SVM\ngives a class"),
    "logistic regression": (2, "logistic regression\ngives a probability"),
    "kernel SVM": (3, "kernel SVM\ngives a class"),
    "kernel logistic regression": (5, "kernel logistic regression\ngives a probability"),
}
PLATT_NOTEBOOK = 3
TEXT_SIZE = 18


def course_map(after: int = 5) -> Panel:
    """The four models of the lecture. Those that come later than the notebook `after` are question marks."""
    known = [model for model, (notebook, _) in MODELS.items() if notebook <= after]
    alt = (
        "A table of four models. Its columns are the hinge loss and the logistic loss, and its rows are "
        f"linear and kernel. The models so far are: {', '.join(known) or 'none'}."
    )
    if after >= PLATT_NOTEBOOK:
        alt += " Below the kernel SVM, Platt scaling is a second stage that gives a probability."
    return Panel("The map of the lecture", partial(_draw, after=after), alt=alt)


def _draw(figure: Figure, after: int) -> None:
    ax = figure.subplots()
    draw_map(ax, TEXT_SIZE)
    for model, (notebook, text) in MODELS.items():
        write_in_box(ax, model, text if notebook <= after else f"?\nlesson {notebook:02}", TEXT_SIZE)
    if after >= PLATT_NOTEBOOK:
        draw_platt_arrow(ax, TEXT_SIZE)
