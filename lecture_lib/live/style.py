"""The look of every picture. The colours are told apart by colour-blind readers too."""

from typing import Any

from cycler import cycler

BLUE, ORANGE = "#0072B2", "#E07B00"  # the classes +1 and −1, and nothing else
INK, GREEN, PURPLE = "#1F2933", "#00875F", "#A8478C"  # the SVM, logistic regression, a third model
GREY, PALE = "#6B7785", "#E6EAEF"

WIDTH, HEIGHT, DPI = 11.0, 4.2, 100  # inches: with its controls, this fills a 16:9 slide

RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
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
