"""The look of every picture.

A test simulates colour vision deficiencies on these colours. Still, never rely on colour alone: give
curves different line styles, or label them where they run.
"""

from typing import Any

from cycler import cycler

BLUE = "#0072B2"  # the class +1, and nothing else
ORANGE = "#DD7700"  # the class −1, and nothing else
INK = "#1F2933"  # the SVM, and text
GREEN = "#1F7F2A"  # logistic regression
PURPLE = "#9333D6"  # a third model, or what a picture emphasizes
GREY = "#6B7785"
PALE = "#E6EAEF"

FONT = "DejaVu Sans"
LARGE = 18  # the size of the words in a picture that shares its slide with a formula, and is therefore small
WIDTH, HEIGHT = 11.0, 4.2  # inches. With its controls, this fills a 16:9 slide
DPI = 100

RC: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": 14,
    "text.color": INK,
    "axes.titlesize": 15,
    "axes.titlelocation": "left",
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=[INK, GREEN, PURPLE, GREY]),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 13,
    "ytick.labelsize": 13,
    "xtick.minor.size": 0,
    "ytick.minor.size": 0,
    "lines.linewidth": 2.5,
    "legend.frameon": False,
    "figure.facecolor": "white",
}
