"""The data sets and the slider that the panels of notebook 01 share."""

from ...live import LogSlider

DATA_SETS = ("outlier", "clouds", "separable", "overlapping", "imbalanced")
C_RANGE = 1e-3, 1e3


def C_and_lambda(C: float) -> LogSlider:
    return LogSlider(C, *C_RANGE, twin=("λ = 1/(2C)", 0.5))
