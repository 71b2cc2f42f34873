"""The report's intervals contain the truth, known exactly or from fresh rows. `-s` shows the coverage."""

from collections import Counter

import numpy as np
import pytest
from scipy.special import expit, logit, ndtr
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import Table, report, split_table
from lecture_lib.practice.own_data.solutions import costs, interval
from tests.evaluation import populations
from tests.evaluation.reading import estimates

REPEATS = 300
COST = 5
NOISE = 0.2  # between the rows of one person
# The number of people, the most rows of one person, the base rate, and the distance between the classes.
POPULATIONS = {
    "many errors": (400, 1, 0.4, 1.0),
    "few errors": (569, 1, 0.37, 2.8),
    "small table": (60, 1, 0.4, 1.0),
    "groups": (200, 8, 0.4, 1.0),
    "rare class": (20_000, 1, 0.008, 2.0),
}


def drawn(rng, people, most_rows, base_rate, distance):
    y = np.where(rng.random(people) < base_rate, 1, -1)
    centers = rng.normal(size=(people, 2)) + distance * (y > 0)[:, None]
    person = np.repeat(np.arange(people), rng.integers(1, most_rows + 1, people))
    X = centers[person] + rng.normal(scale=NOISE, size=(len(person), 2))
    return Table(X, y[person], "ab", ("no", "yes"), groups=person)


def linear_models(split):
    """(w, b) on both features, on the first feature only, and on none."""
    models = {"baseline": (np.zeros(2), logit(np.mean(split.train.y > 0)))}
    for name, features in ("both", 2), ("one", 1):
        model = LinearDiscriminantAnalysis().fit(split.train.X[:, :features], split.train.y)
        models[name] = np.pad(model.coef_[0], (0, 2 - features)), model.intercept_[0]
    return models


def true_results(models, shift, base_rate, distance):
    """The score of a linear model is normally distributed within each class."""

    def rates(name, c):
        w, b = models[name]
        deviation = max(np.linalg.norm(w) * np.hypot(1, NOISE), 1e-12)
        excess = b + shift + np.log(c)
        return ndtr(-(excess + distance * w.sum()) / deviation), ndtr(excess / deviation)

    def cost(name, c):
        missed, false_alarms = rates(name, c)
        return c * base_rate * missed + (1 - base_rate) * false_alarms

    return {
        "Error rate": cost("both", 1),
        "Minus the baseline": cost("both", 1) - cost("baseline", 1),
        "Minus one": cost("both", 1) - cost("one", 1),
        "Positive rows that are missed": rates("both", COST)[0],
        "Negative rows that are predicted positive": rates("both", COST)[1],
        "Mean cost": cost("both", COST),
        "Minus the baseline (cost)": cost("both", COST) - cost("baseline", COST),
        "Minus one (cost)": cost("both", COST) - cost("one", COST),
    }


@pytest.mark.parametrize("name", POPULATIONS)
@pytest.mark.integration
def test_each_interval_covers_the_truth_at_least_about_95_times_in_100(name):
    people, most_rows, base_rate, distance = POPULATIONS[name]
    rng = np.random.default_rng(0)
    covered = Counter()
    for seed in range(REPEATS):
        split = split_table(drawn(rng, people, most_rows, base_rate, distance), seed)
        models = linear_models(split)
        g = {key: split.corrected(expit(split.test.X @ w + b)) for key, (w, b) in models.items()}
        del g["baseline"]  # the report makes its own
        results = estimates(report(split, g, "both", {}, COST, costs, interval))
        for key, truth in true_results(models, split.shift, base_rate, distance).items():
            covered[key] += results[key].low <= truth <= results[key].high
    coverage = {key: round(float(hits) / REPEATS, 3) for key, hits in covered.items()}
    print(name, coverage)
    assert min(coverage.values()) >= 0.92  # 300 repeats measure 95% with a standard error of 1.3%
    if name in ("many errors", "groups"):
        assert coverage["Error rate"] < 0.99  # so the intervals are not uselessly long


@pytest.mark.parametrize("population", populations.POPULATIONS, ids=lambda kind: kind.__name__)
@pytest.mark.integration
def test_the_error_of_a_model_that_can_memorize_agrees_with_fresh_rows(population):
    rng = np.random.default_rng(0)
    results = []
    for seed in range(100):
        table, fresh = population(rng)
        split = split_table(table, seed)
        model = KNeighborsClassifier(3).fit(split.train.X, split.train.y)
        g, g_fresh = (split.corrected(model.predict_proba(rows.X)[:, 1]) for rows in (split.test, fresh))
        text = report(split, {"model": g}, "model", {}, COST, costs, interval)
        error = estimates(text)["Error rate"]
        truth = costs(g_fresh, fresh.y, 1).mean()
        results.append((error.mean, truth, error.low <= truth <= error.high, "significantly" in text))
    reported, truth, coverage, claims = np.mean(results, axis=0)
    print(f"{population.__name__}: reported {reported:.1%}, fresh {truth:.1%}, coverage {coverage:.0%}")
    assert reported == pytest.approx(truth, abs=0.025)
    # Drifting sensors have no true error rate, and the error of their next days varies too.
    assert coverage >= (0.8 if population is populations.drifting_sensors else 0.9)
    assert claims == 0 or population.__name__ in ("independent_rows", "discrete_features", "copies")
