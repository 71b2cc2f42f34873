"""The real data of the course: the breast-cancer data that scikit-learn includes."""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .table import Table

CANCER_FILE = "sklearn/datasets/data/breast_cancer.csv"
COPY_FOR_THE_BROWSER = Path(__file__).resolve().with_name("breast_cancer.csv")  # only a live site has it
PROPERTIES = (
    "radius",
    "texture",
    "perimeter",
    "area",
    "smoothness",
    "compactness",
    "concavity",
    "concave points",
    "symmetry",
    "fractal dimension",
)
FEATURES = [form.format(name) for form in ("mean {}", "{} error", "worst {}") for name in PROPERTIES]


def cancer_file() -> Path:
    """It is found without importing scikit-learn, which a browser would first have to download."""
    for path in (COPY_FOR_THE_BROWSER, *(Path(folder, CANCER_FILE) for folder in sys.path)):
        if path.is_file():
            return path
    raise FileNotFoundError("The breast-cancer data comes with scikit-learn. Install that package.")


def _patients() -> tuple[Array, Array]:
    rows = np.loadtxt(cancer_file(), delimiter=",", skiprows=1)
    y = np.where(rows[:, -1] == 0, 1, -1)  # scikit-learn's class 0 is malignant
    return np.ascontiguousarray(rows[:, :-1]), y


def breast_cancer() -> Table:
    """The Wisconsin diagnostic data that ships with scikit-learn, with malignant as +1."""
    X, y = _patients()
    notes = ["This is the bundled example, not a file of yours."]
    return Table(X, y, FEATURES, ("benign", "malignant"), "Breast cancer", notes)


class TwoFeatures(NamedTuple):
    X: Array
    y: Array
    X_test: Array
    y_test: Array
    patient: Array  # one row


def two_cancer_features() -> TwoFeatures:
    """The mean radius and the mean texture of the cell nuclei, with malignant as +1.

    Every fourth patient is in the training set, and the others are in the test set. Both features are
    standardized with the mean and the standard deviation of the training set. `patient` is an invented
    new patient, with a radius of 15 and a texture of 22 before the standardization.
    """
    features, labels = _patients()
    measured = features[:, :2]
    y = labels.astype(float)
    train = np.arange(len(y)) % 4 == 0

    mean = measured[train].mean(axis=0)
    deviation = measured[train].std(axis=0)
    X = (measured - mean) / deviation
    patient = (np.array([[15.0, 22.0]]) - mean) / deviation
    return TwoFeatures(X[train], y[train], X[~train], y[~train], patient)
