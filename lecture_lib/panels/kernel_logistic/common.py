"""The data sets, the sliders and the log-odds that the panels of lesson 05 share."""

from ...live import LogSlider
from ...marks import Grid

DATA_SETS = ("moons", "screening", "rings", "overlapping", "outlier", "imbalanced")
LAMBDA_RANGE = 1e-3, 100
RESOLUTION = 48


def gamma_slider() -> LogSlider:
    return LogSlider(1, 0.1, 30, label="γ")


def platt_log_odds(scores: Grid, A: float, B: float) -> Grid:
    return scores.with_values(A * scores.values + B)
