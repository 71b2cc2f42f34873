"""The three simulated tables of notebook 09. Each has another kind of data leak."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...data.clinic import clinic
from .hunt import Columns, LeakyTable, Mask

ROWS = 1000
FRESH_ROWS = 2000
MEMORY = 0.95  # the correlation of a sensor with its value one hour earlier
NEAR = 5  # hours
PUMP_SENSORS = 5


def repeated_patients(seed: int = 0) -> LeakyTable:
    """The rows of `clinic`, in which each patient has five visits."""
    rng = np.random.default_rng(seed)
    visits = clinic(seed=seed)
    new = clinic(FRESH_ROWS, visits=1, seed=seed + 1000)
    numbers = 1000 + rng.permutation(9000)
    columns = {"patient": numbers[visits.groups], "day": rng.integers(1, 366, ROWS)}
    columns |= _numbered("m", visits.X) | {"ill": visits.y}
    fresh = _numbered("m", new.X) | {"ill": new.y}
    return LeakyTable(_shuffled(columns, rng), fresh, _shares_patients, 5)


def late_feature(seed: int = 0) -> LeakyTable:
    """The tablets are prescribed after the diagnosis, so a patient who arrives has none."""
    rng = np.random.default_rng(seed)
    columns = {"patient": 1000 + rng.permutation(9000)[:ROWS], "day": rng.integers(1, 366, ROWS)}
    columns |= _hospital(rng, ROWS)
    fresh = _hospital(rng, FRESH_ROWS) | {"tablets": np.zeros(FRESH_ROWS, dtype=int)}
    return LeakyTable(columns, fresh, lambda _, features, __: "tablets" in features, 1)


def time_order(seed: int = 0) -> LeakyTable:
    """The state of a pump and its sensors change slowly. Only the first sensor depends on that state."""
    rng = np.random.default_rng(seed)
    slow = rng.normal(size=(ROWS + FRESH_ROWS, 1 + PUMP_SENSORS))
    for hour in range(1, len(slow)):
        slow[hour] = MEMORY * slow[hour - 1] + np.sqrt(1 - MEMORY**2) * slow[hour]
    state, X = slow[:, 0], slow[:, 1:]
    X[:, 0] += state
    y = np.where(state > 0, 1, -1)
    columns = {"hour": np.arange(1, ROWS + 1), "worker": rng.integers(1, 21, ROWS)}
    columns |= _numbered("s", X[:ROWS]) | {"fault": y[:ROWS]}
    fresh = _numbered("s", X[ROWS:]) | {"fault": y[ROWS:]}
    return LeakyTable(_shuffled(columns, rng), fresh, _has_close_hours, 10, _advice_on_hours)


def _hospital(rng: np.random.Generator, rows: int) -> dict[str, np.ndarray]:
    ill = rng.random(rows) < 0.4
    return {
        "age": rng.integers(20, 90, rows),
        "pulse": rng.normal(75 + 12 * ill, 10).round().astype(int),
        "tablets": rng.poisson(np.where(ill, 20, 2)),
        "temperature": rng.normal(37 + 0.6 * ill, 0.5),
        "ill": np.where(ill, 1, -1),
    }


def _shares_patients(columns: Columns, features: Sequence[str], in_test: Mask) -> bool:
    return bool(np.isin(columns["patient"][in_test], columns["patient"][~in_test]).any())


def _has_close_hours(columns: Columns, features: Sequence[str], in_test: Mask) -> bool:
    """Any split into long periods is a repair. Only the few rows at the end of a period then leak."""
    distances = np.abs(columns["hour"][in_test, None] - columns["hour"][~in_test]).min(axis=1)
    return bool(np.mean(distances <= NEAR) > 0.15)


def _advice_on_hours(columns: Columns, in_test: Mask) -> str:
    if columns["hour"][in_test].min() > columns["hour"][~in_test].max():
        return ""
    return "But some of your training rows are later than test rows. It is safer to test on the latest rows."


def _numbered(letter: str, X: Array) -> dict[str, np.ndarray]:
    return {f"{letter}{k}": column for k, column in enumerate(X.T, start=1)}


def _shuffled(columns: Columns, rng: np.random.Generator) -> Columns:
    order = rng.permutation(ROWS)
    return {name: column[order] for name, column in columns.items()}


table_a = repeated_patients()
table_b = late_feature()
table_c = time_order()
