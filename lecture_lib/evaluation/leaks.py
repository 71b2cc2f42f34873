"""Signs of data leakage in a table: a column that gives the label away, and rows made from other rows."""

import numpy as np
from scipy.spatial.distance import cdist

from ..arrays import Array, Indices
from ..data.table import Table
from ..wording import quoted, quoted_listing

SUSPICIOUS_ERROR = 0.05  # the best single feature of the breast-cancer data has about 0.08
UNLIKELY = 0.001  # the probability that any flag of a table occurs in only one class by chance
MOST_CODES = 20  # a column of numbers with more values is not taken for codes of categories
QUESTION = (
    "Is this known before the label is known? If it is not, the results are too good, "
    "and you must leave out each such column with drop=."
)
INTERPOLATED = (
    "WARNING: Many rows of the class {} lie exactly between two other rows, as after oversampling. "
    "A test row that was made from training rows makes the results too good. "
    "Use the table from before the oversampling."
)
MOST_ROWS = 5000  # of each class, among which we look for the neighbours of the probes
MOST_MEASUREMENTS = 30
PROBES = 100
NEIGHBOURS = 30
STRAIGHT = -0.9999  # the cosine of the angle at a row that lies between two others


def lowest_balanced_error(feature: Array, y: Array) -> float:
    """The error of the best threshold on one feature. Both classes count equally, even if one is rare."""
    positives, negatives = _shares(np.unique(feature, return_inverse=True)[1], y)
    return float(1 - np.abs(positives.cumsum() - negatives.cumsum()).max()) / 2


def findings_on_columns(table: Table) -> list[str]:
    y = table.y.astype(float)
    errors = {name: _error_of_column(table.X[:, features], y) for name, features in table._columns().items()}
    suspects = [name for name in sorted(errors, key=errors.__getitem__) if errors[name] <= SUSPICIOUS_ERROR]
    findings = []
    if suspects:
        subject = "The column" if len(suspects) == 1 else "Each of the columns"
        almost = "" if np.isclose(errors[suspects[-1]], 0) else "almost "
        findings.append(f"{subject} {quoted_listing(suspects)} alone {almost}separates the classes.")
    if flags := [
        name for name in _one_sided_flags(table) if table._column_of.get(name, name) not in suspects
    ]:
        subject = "The 0/1 feature" if len(flags) == 1 else "Each of the 0/1 features"
        findings.append(f"{subject} {quoted_listing(flags)} has a value that occurs in only one class.")
    if not findings:
        return ["No single column separates the classes, and no 0/1 feature occurs in only one class."]
    return [f"WARNING: {finding} {QUESTION}" for finding in findings]


def findings_on_interpolation(table: Table) -> list[str]:
    """Chance puts few rows on a line, and equally few in both classes."""
    negative, positive = (_share_between_neighbours(table.X[table.y == sign]) for sign in (-1, 1))
    comparisons = zip(table.class_names, (negative, positive), (positive, negative), strict=True)
    return [INTERPOLATED.format(quoted(name)) for name, own, other in comparisons if own > 0.25 + 5 * other]


def _shares(values: Indices, y: Array) -> tuple[Array, Array]:
    """For each of the values 0, 1, 2, …, its share of the positive rows and of the negative rows."""
    return np.bincount(values, weights=y > 0) / np.sum(y > 0), np.bincount(values, weights=y < 0) / np.sum(
        y < 0
    )


def _error_of_column(features: Array, y: Array) -> float:
    """Each category may predict a class of its own. A column of categories has several 0/1 features."""
    is_number = features.shape[1] == 1
    column = features[:, 0] if is_number else features @ np.arange(1.0, features.shape[1] + 1)
    different, values = np.unique(column, return_inverse=True)
    if is_number and len(different) > min(MOST_CODES, len(y) / 10):
        return lowest_balanced_error(column, y)
    return float(np.minimum(*_shares(values, y)).sum()) / 2


def _one_sided_flags(table: Table) -> list[str]:
    """The features with two values, of which one occurs in only one class, and too often for chance."""
    X = table.X
    extremes = [np.equal(X, X.min(axis=0)), np.equal(X, X.max(axis=0))]
    is_flag = np.all(extremes[0] ^ extremes[1], axis=0)
    is_suspect = np.full(len(is_flag), False)
    for has_value in extremes:
        for in_class in table.y > 0, table.y < 0:
            by_chance = in_class.mean() ** has_value.sum(axis=0)
            is_suspect |= ~has_value[~in_class].any(axis=0) & (by_chance * is_flag.sum() < UNLIKELY)
    return [table.feature_names[k] for k in np.flatnonzero(is_flag & is_suspect)]


def _share_between_neighbours(X: Array) -> float:
    """On a grid or in a plane, many rows are on a line by chance. So several measurements must differ."""
    sample = np.random.default_rng(0).permutation(len(X))[:MOST_ROWS]
    different = 1 + np.count_nonzero(np.diff(np.sort(X[sample], axis=0), axis=0), axis=0)
    rows = X[sample][:, different > MOST_CODES][:, :MOST_MEASUREMENTS]
    rows = rows / rows.std(axis=0)
    is_between = []
    for probe, distances in zip(rows, cdist(rows[:PROBES], rows), strict=False):
        steps = rows[np.argsort(distances)[:NEIGHBOURS]] - probe
        steps = steps[np.count_nonzero(steps, axis=1) >= 3]
        directions = steps / np.linalg.norm(steps, axis=1, keepdims=True)
        is_between.append(np.any(directions @ directions.T < STRAIGHT))
    return float(np.mean(is_between))
