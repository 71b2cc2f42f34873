"""The real data that notebook 09 runs on until it is given a file."""

import numpy as np
from sklearn.datasets import load_breast_cancer

from .table import Table


def breast_cancer() -> Table:
    """The Wisconsin diagnostic data that ships with scikit-learn, with malignant as +1."""
    data = load_breast_cancer()
    y = np.where(data.target_names[data.target] == "malignant", 1, -1)  # scikit-learn calls it class 0
    notes = ["This is the bundled example, not a file of yours."]
    return Table(data.data, y, data.feature_names, ("benign", "malignant"), "Breast cancer", notes)
