"""Which rows train, validate and evaluate a model."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...live import Panel
from ...marks import label
from ...style import GREEN, GREY, INK, PALE, PURPLE

FOLDS = 3  # each fold has the width 1
TEST_WIDTH = 2
FINAL_ROW = 3.3  # the rounds are in the rows 0, 1 and 2
FONT_SIZE = 17


def where_the_rows_go() -> Panel:
    """Three-fold cross-validation and the final fit, neither of which uses the test set."""
    alt = (
        "In each of three rounds, a model is trained on two folds and validated on the third. "
        "The test set is used only to evaluate the final model."
    )
    return Panel("Three-fold cross-validation", _draw, alt=alt)


def _draw(figure: Figure) -> None:
    ax = figure.subplots()
    ax.set(xlim=(0, FOLDS + TEST_WIDTH), ylim=(3.85, -0.95), xticks=[])
    row_names = ["round 1", "round 2", "round 3", "final model"]
    ax.set_yticks([*range(FOLDS), FINAL_ROW], row_names, size=FONT_SIZE, color=INK)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)

    for row in range(FOLDS):
        for fold in range(FOLDS):
            if fold == row:
                _draw_block(ax, "validate", GREEN, row, left=fold, width=1)
            else:
                _draw_block(ax, "train", PALE, row, left=fold, width=1)
    _draw_block(ax, "train with the chosen hyperparameters", PALE, FINAL_ROW, left=0, width=FOLDS)
    _draw_block(ax, "evaluate once", PURPLE, FINAL_ROW, left=FOLDS, width=TEST_WIDTH)

    training_middle = FOLDS / 2
    test_middle = FOLDS + TEST_WIDTH / 2
    label(
        ax, training_middle, -0.6, "training set, in three folds", size=FONT_SIZE, weight="bold", ha="center"
    )
    label(ax, test_middle, -0.6, "test set", size=FONT_SIZE, weight="bold", ha="center")
    label(ax, test_middle, 1, "not used", GREY, size=FONT_SIZE, ha="center", va="center")


def _draw_block(ax: Axes, text: str, fill: str, row: float, left: float, width: float) -> None:
    text_color = INK if fill == PALE else "white"
    ax.barh(row, width, height=0.85, left=left, color=fill, edgecolor="white", lw=3, gid=text)
    ax.text(left + width / 2, row, text, color=text_color, size=FONT_SIZE, ha="center", va="center")
